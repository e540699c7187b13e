//! The phases of a turn as events on a diagram, worked out by running the rules on every kit.

use std::array;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::event::{Change, Event, Events, Table};
use super::level::LABELS;
use super::packing::{Kit, Layout, Spot, Spots};
use crate::games::penguins::rules::{
    Card, Direction, Melee, Penguin, Rulebook, Rules, SEATS, Walk,
};

/// Something that the penguins do at once, and the explorer does for one seat after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Walk { first_turn: bool },
    Collide,
    Throw,
    CleanUp,
}

/// A phase that changes one penguin only, with all that it needs to know of the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Solo {
    Walk { fixed_facing: Option<Direction> },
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
    rules: Rules,
    layout: Layout,
    pub events: Events,
    solos: FxHashMap<(usize, Spot, Solo), Vec<(Spot, Event)>>,
    throws: FxHashMap<(usize, Throw), Event>,
}

impl Phases {
    pub fn new(rules: Rules, layout: Layout) -> Self {
        Self {
            rules,
            layout,
            events: Events::default(),
            solos: FxHashMap::default(),
            throws: FxHashMap::default(),
        }
    }

    /// Each place that the penguins can be in after the phase, and what getting there does to
    /// their kits and points.
    pub fn outcomes(&mut self, phase: Phase, seat: usize, spots: Spots) -> Vec<(Spots, Event)> {
        let solo = match phase {
            Phase::Walk { first_turn } => {
                let facing = Penguin::at_start(self.rules.board, seat).facing;
                Solo::Walk { fixed_facing: first_turn.then_some(facing) }
            }
            Phase::Collide => Solo::Collide { crowd: self.melee(spots).crowd(seat) },
            Phase::CleanUp => Solo::CleanUp,
            Phase::Throw => {
                let throws = possible_throws(self.melee(spots), seat).into_iter();
                return throws.map(|throw| (spots, self.throw(seat, spots, throw))).collect();
            }
        };
        let key = (seat, spots.all()[seat], solo);
        if !self.solos.contains_key(&key) {
            let outcomes = self.tabulate(seat, key.1, solo);
            self.solos.insert(key, outcomes);
        }
        self.solos[&key].iter().map(|&(spot, event)| (spots.with(seat, spot), event)).collect()
    }

    fn melee(&self, spots: Spots) -> Melee {
        Melee { rules: self.rules, penguins: spots.all().map(|spot| spot.with(Kit::default())) }
    }

    fn tabulate(&mut self, seat: usize, spot: Spot, solo: Solo) -> Vec<(Spot, Event)> {
        let mut tables: BTreeMap<Spot, Table> = BTreeMap::new();
        for kit in Kit::all() {
            for after in solo.results(&self.rules, seat, spot.with(kit)) {
                let table = tables.entry(Spot::of(after)).or_insert_with(|| [0; LABELS]);
                table[kit.label()] |= 1 << Kit::of(after).label();
            }
        }
        let outcome = |(spot, table)| {
            let mut changes = vec![None; self.layout.levels()];
            changes[self.layout.kit(seat)] = self.kit_change(table);
            (spot, self.events.event(&changes))
        };
        tables.into_iter().map(outcome).collect()
    }

    /// The event depends on `spots` only in ways that `throw` records.
    fn throw(&mut self, seat: usize, spots: Spots, throw: Throw) -> Event {
        if let Some(&event) = self.throws.get(&(seat, throw)) {
            return event;
        }
        let rules = self.rules;
        let layout = self.layout;
        let crowd = self.melee(spots).crowd(seat);
        let mut changes = vec![None; layout.levels()];
        changes[layout.kit(seat)] = self.kit_change(kit_table(spots.all()[seat], |thrower| {
            let slung = thrower.cards.is_armed(Card::Slingshot);
            throw.possible[usize::from(slung)].then(|| rules.release(thrower, crowd))
        }));
        let mut scored = 0;
        for target in rules.seats().filter(|&target| throw.hits[target]) {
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

impl Solo {
    fn results(self, rules: &Rules, seat: usize, penguin: Penguin) -> Vec<Penguin> {
        match self {
            Self::Walk { fixed_facing } => {
                let facings =
                    fixed_facing.as_ref().map_or(&Direction::ALL[..], std::slice::from_ref);
                let walks = |&facing| {
                    Walk::all().filter_map(move |walk| rules.walk(penguin.turned(facing), walk))
                };
                facings.iter().flat_map(walks).collect()
            }
            Self::Collide { crowd } => vec![rules.collide(penguin, crowd)],
            Self::CleanUp => vec![rules.clean_up(penguin, seat)],
        }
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
