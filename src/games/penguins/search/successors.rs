//! The turns that can follow a state, without those that differ in name only.
//!
//! A facing matters only to the next move. So the searches store each state with the facings of
//! the start, and choose the real ones when they play on from it.

use std::array;

use crate::games::penguins::rules::{
    Choice, Direction, Penguin, Rulebook, SEATS, State, Turn, Walk,
};
use crate::search::{Budget, Stopped};

/// A turn, and the facings that the turn before must have ended with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    facings: [Direction; SEATS],
    turn: Turn,
}

/// The game that takes these steps from the start.
pub(super) fn turns_of(steps: &[Step]) -> Vec<Turn> {
    let mut turns: Vec<Turn> = steps.iter().map(|step| step.turn).collect();
    for (turn, next) in turns.iter_mut().zip(steps.iter().skip(1)) {
        *turn = next.prepared_by(*turn);
    }
    turns
}

impl Step {
    /// `earlier`, ending with the facings that this step needs.
    pub(super) fn prepared_by(&self, earlier: Turn) -> Turn {
        array::from_fn(|seat| Choice { face: self.facings[seat], ..earlier[seat] })
    }
}

/// One way for a penguin to walk, and the penguin after it, turned back to its old facing.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub facing: Direction,
    pub walk: Walk,
    pub walked: Penguin,
}

/// A way to each state that the penguin can walk into, among the facings and walks `allowed`.
pub(super) fn distinct_walks(
    book: &dyn Rulebook,
    penguin: Penguin,
    allowed: impl Fn(Direction, Walk) -> bool,
) -> Vec<Way> {
    let walks = Walk::all_with(penguin.cards);
    let all =
        Direction::ALL.into_iter().flat_map(|facing| walks.iter().map(move |&walk| (facing, walk)));
    let ways = all.filter(|&(facing, walk)| allowed(facing, walk)).filter_map(|(facing, walk)| {
        let walked = book.walk(penguin.turned(facing), walk)?.turned(penguin.facing);
        Some(Way { facing, walk, walked })
    });
    distinct(ways, |way| way.walked)
}

/// Every state that a turn can lead to, some more than once. Only the first turn of a game has
/// its facings fixed.
pub(super) fn successors(
    book: &dyn Rulebook,
    state: State,
    first_turn: bool,
) -> impl Iterator<Item = (Step, State)> {
    turns_by(book, state, ways_of_each(book, &state, first_turn))
}

/// A step between two states that a turn is known to join, as the searches store them.
pub(super) fn step_between(
    book: &dyn Rulebook,
    from: State,
    to: State,
    first_turn: bool,
    budget: &Budget,
) -> Result<Step, Stopped> {
    let mut ways = ways_of_each(book, &from, first_turn);
    for (seat, ways) in ways.iter_mut().enumerate() {
        let is_wanted = |fate: &Penguin| fate.normalised() == to.penguins[seat];
        ways.retain(|way| book.fates(way.walked, seat).iter().any(is_wanted));
    }
    let mut meter = budget.meter();
    for (step, next) in turns_by(book, from, ways) {
        if next.normalised() == to {
            return Ok(step);
        }
        meter.tick()?;
    }
    panic!("the simulator has no turn from {from:?} to {to:?}")
}

fn ways_of_each(book: &dyn Rulebook, state: &State, first_turn: bool) -> Vec<Vec<Way>> {
    let ways = |&penguin: &Penguin| {
        distinct_walks(book, penguin, |facing, _| !first_turn || facing == penguin.facing)
    };
    state.penguins[book.rules().seats()].iter().map(ways).collect()
}

/// Every turn in which each seat walks in one of its `ways`, and the state after it.
fn turns_by(
    book: &dyn Rulebook,
    state: State,
    ways: Vec<Vec<Way>>,
) -> impl Iterator<Item = (Step, State)> {
    let idle = Choice::idle_turn();
    combinations(ways).flat_map(move |ways| {
        let mut before = state;
        let mut turn = idle;
        for (seat, way) in ways.into_iter().enumerate() {
            before.penguins[seat].facing = way.facing;
            turn[seat] = turn[seat].with_walk(way.walk);
        }
        let facings = before.penguins.map(|penguin| penguin.facing);
        with_every_throw(book, &before, turn).map(move |turn| {
            (Step { facings, turn }, book.play(&before, &turn).expect("the walks are legal"))
        })
    })
}

/// `turn` with each combination of throws that differ in whom they hit.
fn with_every_throw(
    book: &dyn Rulebook,
    state: &State,
    turn: Turn,
) -> impl Iterator<Item = Turn> + use<> {
    let melee = book.melee(book.walk_all(state, &turn).expect("the walks are legal"));
    let throws = book.rules().seats().map(|seat| {
        let idle_first = [turn[seat].throw].into_iter().chain(Direction::ALL);
        distinct(idle_first, |towards| melee.hits(seat, towards))
    });
    combinations(throws.collect()).map(move |throws| {
        let mut turn = turn;
        turn.iter_mut().zip(throws).for_each(|(choice, throw)| choice.throw = throw);
        turn
    })
}

/// The first option with each effect.
fn distinct<T: Copy, E: PartialEq>(
    options: impl Iterator<Item = T>,
    effect: impl Fn(T) -> E,
) -> Vec<T> {
    let mut effects = Vec::new();
    let mut kept = Vec::new();
    for option in options {
        let effect = effect(option);
        // Options that are alike tend to come together, so the newest effects are tried first.
        if !effects.iter().rev().any(|known| *known == effect) {
            effects.push(effect);
            kept.push(option);
        }
    }
    kept
}

/// The Cartesian product: each number, read in mixed radix, picks one item from each list.
pub(super) fn combinations<T: Copy>(lists: Vec<Vec<T>>) -> impl Iterator<Item = Vec<T>> {
    (0..lists.iter().map(Vec::len).product()).map(move |mut number: usize| {
        let pick = |list: &Vec<T>| {
            let item = list[number % list.len()];
            number /= list.len();
            item
        };
        lists.iter().map(pick).collect()
    })
}
