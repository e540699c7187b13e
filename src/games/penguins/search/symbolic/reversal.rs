//! The phases of a turn undone: for some states, the events that lead to those before them.
//!
//! Undoing a phase could lead to penguins that no game has, such as a stunned one at full health.
//! Only those within given bounds are kept, or they would outnumber the real ones many times over.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::event::{Event, Table};
use super::level::LABELS;
use super::packing::{Kit, Spot, Spots};
use super::phases::{Phase, Phases, Solo};
use crate::games::penguins::rules::Penguin;

/// For each spot that a phase leads to, the spots that it leads there from, and the way back.
type Origins = FxHashMap<Spot, Vec<(Spot, Event)>>;

pub(super) struct Reversal {
    /// For each seat, at least all the penguins that can begin a turn.
    bounds: Vec<Vec<Penguin>>,
    solos: FxHashMap<(usize, Solo), Origins>,
    throws: FxHashMap<Event, Event>,
}

impl Reversal {
    pub fn new(bounds: &[Vec<Penguin>]) -> Self {
        Self { bounds: bounds.to_vec(), solos: FxHashMap::default(), throws: FxHashMap::default() }
    }

    /// As [`Phases::outcomes`], from after the phase to before it.
    pub fn origins(
        &mut self,
        phases: &mut Phases,
        phase: Phase,
        seat: usize,
        spots: Spots,
    ) -> Vec<(Spots, Event)> {
        if let Some(solo) = phases.solo(phase, seat, spots) {
            let origins = self.solo_origins(phases, seat, solo, spots).iter();
            return origins.map(|&(spot, event)| (spots.with(seat, spot), event)).collect();
        }
        if !self.can_follow_collisions(phases, spots) {
            return Vec::new();
        }
        let mut throws = phases.outcomes(phase, seat, spots);
        for (_, event) in &mut throws {
            *event = *self.throws.entry(*event).or_insert_with(|| phases.events.inverse(*event));
        }
        throws
    }

    /// Undoing the clean-up puts a stunned penguin on any cell, though it needs company to be there.
    fn can_follow_collisions(&mut self, phases: &mut Phases, spots: Spots) -> bool {
        (0..self.bounds.len()).all(|seat| {
            let solo = phases.solo(Phase::Collide, seat, spots).expect("it changes one penguin");
            !self.solo_origins(phases, seat, solo, spots).is_empty()
        })
    }

    fn solo_origins(
        &mut self,
        phases: &mut Phases,
        seat: usize,
        solo: Solo,
        spots: Spots,
    ) -> &[(Spot, Event)] {
        let origins = self.solos.entry((seat, solo)).or_insert_with(|| {
            let sources = sources(phases, seat, solo, &self.bounds[seat]);
            tabulate(phases, seat, solo, sources)
        });
        origins.get(&spots.all()[seat]).map_or(&[], Vec::as_slice)
    }
}

/// At least all the penguins that `solo` can be played on, if turns begin within `bounds`.
fn sources(phases: &Phases, seat: usize, solo: Solo, bounds: &[Penguin]) -> FxHashSet<Penguin> {
    match solo {
        Solo::Walk { .. } => bounds.iter().copied().collect(),
        Solo::Collide { .. } => {
            let walk = Solo::Walk { fixed_facing: None, cards: true };
            bounds.iter().flat_map(|&penguin| phases.results(walk, seat, penguin)).collect()
        }
        Solo::CleanUp => {
            let spots = Spot::all(phases.rules().board.side);
            spots.flat_map(|spot| Kit::all().map(move |kit| spot.with(kit))).collect()
        }
    }
}

fn tabulate(phases: &mut Phases, seat: usize, solo: Solo, sources: FxHashSet<Penguin>) -> Origins {
    let mut tables: BTreeMap<(Spot, Spot), Table> = BTreeMap::new();
    for before in sources {
        for after in phases.results(solo, seat, before) {
            let table = tables.entry((Spot::of(after), Spot::of(before))).or_insert([0; LABELS]);
            table[Kit::of(after).label()] |= 1 << Kit::of(before).label();
        }
    }
    let mut origins = Origins::default();
    for ((after, before), table) in tables {
        origins.entry(after).or_default().push((before, phases.kit_event(seat, table)));
    }
    origins
}
