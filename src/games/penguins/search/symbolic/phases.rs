//! The phases of a turn as events on a diagram, worked out by running the rules on every kit.

use std::array;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::event::{Change, Event, Events, Table};
use super::level::LABELS;
use super::packing::{Kit, Layout, Spot, Spots};
use crate::games::penguins::rules::{
    Card, Direction, Melee, Penguin, Rulebook, Rules, SEATS, Walk,
};
use crate::games::penguins::search::successors::distinct_walks;

/// Something that the penguins do at once, and a diagram does for one seat after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Walk { first_turn: bool, cards: bool },
    Collide,
    Throw { scoring: bool },
    CleanUp,
}

/// A phase that changes one penguin only, with all that it needs to know of the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Solo {
    Walk { fixed_facing: Option<Direction>, cards: bool },
    Collide { crowd: u8 },
    CleanUp,
}

/// One way for a penguin's throw to turn out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Throw {
    hits: [bool; SEATS],
    /// Whether it can happen without an armed slingshot, and with one.
    possible: [bool; 2],
    can_throw: bool,
}

pub(super) struct Phases {
    book: Arc<dyn Rulebook>,
    layout: Layout,
    pub events: Events,
    solos: FxHashMap<(usize, Spot, Solo), Vec<(Spot, Event)>>,
    throws: FxHashMap<(usize, Throw), Event>,
}

impl Phases {
    pub fn new(book: Arc<dyn Rulebook>, layout: Layout) -> Self {
        Self {
            book,
            layout,
            events: Events::default(),
            solos: FxHashMap::default(),
            throws: FxHashMap::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.book.rules()
    }

    /// Each place that the penguins can be in after the phase, and what getting there does to
    /// their kits and points.
    pub fn outcomes(&mut self, phase: Phase, seat: usize, spots: Spots) -> Vec<(Spots, Event)> {
        let Some(solo) = self.solo(phase, seat, spots) else {
            let mut throws = possible_throws(self.melee(spots), seat);
            if phase == (Phase::Throw { scoring: false }) {
                throws.retain(|throw| !throw.hits.contains(&true));
            }
            return throws
                .into_iter()
                .map(|throw| (spots, self.throw(seat, spots, throw)))
                .collect();
        };
        let key = (seat, spots.all()[seat], solo);
        if !self.solos.contains_key(&key) {
            let outcomes = self.tabulate(seat, key.1, solo);
            self.solos.insert(key, outcomes);
        }
        self.solos[&key].iter().map(|&(spot, event)| (spots.with(seat, spot), event)).collect()
    }

    /// `None` for a throw, which changes others too.
    pub fn solo(&self, phase: Phase, seat: usize, spots: Spots) -> Option<Solo> {
        Some(match phase {
            Phase::Walk { first_turn, cards } => {
                let facing = Penguin::at_start(self.rules().board, seat).facing;
                Solo::Walk { fixed_facing: first_turn.then_some(facing), cards }
            }
            Phase::Collide => Solo::Collide { crowd: self.melee(spots).crowd(seat) },
            Phase::CleanUp => Solo::CleanUp,
            Phase::Throw { .. } => return None,
        })
    }

    /// All that `solo` can make of one penguin.
    pub fn results(&self, solo: Solo, seat: usize, penguin: Penguin) -> Vec<Penguin> {
        match solo {
            Solo::Walk { fixed_facing, cards } => {
                let allowed = |facing, walk: Walk| {
                    fixed_facing.is_none_or(|fixed| facing == fixed)
                        && (cards || walk.card.is_none())
                };
                let walks = distinct_walks(&*self.book, penguin, allowed);
                walks.into_iter().map(|way| way.walked).collect()
            }
            Solo::Collide { crowd } => vec![self.book.collide(penguin, crowd)],
            Solo::CleanUp => vec![self.book.clean_up(penguin, seat)],
        }
    }

    /// The event that changes one seat's kit by `table`, and nothing else.
    pub fn kit_event(&mut self, seat: usize, table: Table) -> Event {
        let mut changes = vec![None; self.layout.levels()];
        changes[self.layout.kit(seat)] = self.kit_change(table);
        self.events.event(&changes)
    }

    fn melee(&self, spots: Spots) -> Melee {
        Melee { rules: *self.rules(), penguins: spots.all().map(|spot| spot.with(Kit::default())) }
    }

    fn tabulate(&mut self, seat: usize, spot: Spot, solo: Solo) -> Vec<(Spot, Event)> {
        let mut tables: BTreeMap<Spot, Table> = BTreeMap::new();
        for kit in Kit::all() {
            for after in self.results(solo, seat, spot.with(kit)) {
                let table = tables.entry(Spot::of(after)).or_insert_with(|| [0; LABELS]);
                table[kit.label()] |= 1 << Kit::of(after).label();
            }
        }
        tables.into_iter().map(|(spot, table)| (spot, self.kit_event(seat, table))).collect()
    }

    /// The event depends on `spots` only in ways that `throw` records.
    fn throw(&mut self, seat: usize, spots: Spots, throw: Throw) -> Event {
        if let Some(&event) = self.throws.get(&(seat, throw)) {
            return event;
        }
        let book = Arc::clone(&self.book);
        let layout = self.layout;
        let crowd = self.melee(spots).crowd(seat);
        let mut changes = vec![None; layout.levels()];
        changes[layout.kit(seat)] = self.kit_change(kit_table(spots.all()[seat], |thrower| {
            let slung = thrower.cards.is_armed(Card::Slingshot);
            throw.possible[usize::from(slung)].then(|| book.release(thrower, crowd))
        }));
        let mut scored = 0;
        for target in book.rules().seats().filter(|&target| throw.hits[target]) {
            let hurt = kit_table(spots.all()[target], |penguin| Some(penguin.hurt(1)));
            changes[layout.kit(target)] = self.kit_change(hurt);
            scored += 1;
        }
        if scored > 0 {
            let raised = array::from_fn(|points| 1 << points << scored);
            changes[layout.points(seat)] = Some(self.events.change(raised));
        }
        let event = self.events.event(&changes);
        self.throws.insert((seat, throw), event);
        event
    }

    fn kit_change(&mut self, table: Table) -> Change {
        let changes_a_kit = Kit::all().any(|kit| table[kit.label()] != 1 << kit.label());
        changes_a_kit.then(|| self.events.change(table))
    }
}

fn kit_table(spot: Spot, rule: impl Fn(Penguin) -> Option<Penguin>) -> Table {
    let mut table = [0; LABELS];
    for kit in Kit::all() {
        table[kit.label()] = rule(spot.with(kit)).map_or(0, |after| 1 << Kit::of(after).label());
    }
    table
}

fn possible_throws(mut melee: Melee, seat: usize) -> Vec<Throw> {
    let can_throw = melee.penguins[seat].can_throw(melee.crowd(seat));
    let mut throws: Vec<Throw> = Vec::new();
    for slung in [false, true] {
        if slung {
            melee.penguins[seat].cards.arm(Card::Slingshot);
        }
        for hits in Direction::ALL.map(|towards| melee.hits(seat, towards)) {
            let index = throws.iter().position(|throw| throw.hits == hits).unwrap_or_else(|| {
                throws.push(Throw { hits, possible: [false; 2], can_throw });
                throws.len() - 1
            });
            throws[index].possible[usize::from(slung)] = true;
        }
    }
    throws
}
