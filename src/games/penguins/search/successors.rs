//! The turns that can follow a state, without those that differ in name only.
//!
//! A facing matters only to the next move. So the searches store each state with the facings of
//! the start, and choose the real ones when they play on from it.

use std::array;

use crate::games::penguins::rules::{
    Choice, Direction, Penguin, Rulebook, SEATS, State, Turn, Walk,
};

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

/// Every state that a turn can lead to, some more than once. Only the first turn of a game has
/// its facings fixed.
pub(super) fn successors<B: Rulebook>(
    book: &B,
    state: State,
    first_turn: bool,
) -> impl Iterator<Item = (Step, State)> {
    let idle = Choice::idle_turn();
    let walks = book.rules().seats().map(|seat| walks(book, state.penguins[seat], first_turn));
    combinations(walks.collect()).flat_map(move |walks| {
        let mut before = state;
        let mut turn = idle;
        for (seat, (facing, walk)) in walks.into_iter().enumerate() {
            before.penguins[seat].facing = facing;
            turn[seat] = turn[seat].with_walk(walk);
        }
        let facings = before.penguins.map(|penguin| penguin.facing);
        with_every_throw(book, &before, turn).map(move |turn| {
            (Step { facings, turn }, book.play(&before, &turn).expect("the walks are legal"))
        })
    })
}

/// A facing and a walk for each state that the penguin can walk into.
fn walks(book: &impl Rulebook, penguin: Penguin, first_turn: bool) -> Vec<(Direction, Walk)> {
    let facings = if first_turn { &[penguin.facing][..] } else { &Direction::ALL };
    let all = facings.iter().flat_map(|&facing| Walk::all().map(move |walk| (facing, walk)));
    distinct(all, |(facing, walk)| {
        book.walk(penguin.turned(facing), walk).map(|walked| walked.turned(penguin.facing))
    })
}

/// `turn` with each combination of throws that differ in whom they hit.
fn with_every_throw<B: Rulebook>(
    book: &B,
    state: &State,
    turn: Turn,
) -> impl Iterator<Item = Turn> + use<B> {
    let melee = book.melee(state, &turn).expect("the walks are legal");
    let throws = book.rules().seats().map(|seat| {
        let idle_first = [turn[seat].throw].into_iter().chain(Direction::ALL);
        distinct(idle_first, |towards| Some(melee.hits(seat, towards)))
    });
    combinations(throws.collect()).map(move |throws| {
        let mut turn = turn;
        turn.iter_mut().zip(throws).for_each(|(choice, throw)| choice.throw = throw);
        turn
    })
}

/// The first option with each effect, leaving out those that have none.
fn distinct<T: Copy, E: PartialEq>(
    options: impl Iterator<Item = T>,
    effect: impl Fn(T) -> Option<E>,
) -> Vec<T> {
    let mut effects = Vec::new();
    let mut kept = Vec::new();
    for option in options {
        if let Some(effect) = effect(option)
            && !effects.contains(&effect)
        {
            effects.push(effect);
            kept.push(option);
        }
    }
    kept
}

/// The Cartesian product: each number, read in mixed radix, picks one item from each list.
fn combinations<T: Copy>(lists: Vec<Vec<T>>) -> impl Iterator<Item = Vec<T>> {
    (0..lists.iter().map(Vec::len).product()).map(move |mut number: usize| {
        let pick = |list: &Vec<T>| {
            let item = list[number % list.len()];
            number /= list.len();
            item
        };
        lists.iter().map(pick).collect()
    })
}
