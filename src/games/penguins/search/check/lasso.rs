//! Depth-first search for a lasso: a game that leads to a state, and from there back to it.

use rustc_hash::FxHashMap;

use crate::games::penguins::rules::{Rulebook, State, Turn};
use crate::games::penguins::search::successors::{Step, successors, turns_of};
use crate::search::{Budget, HighWater, Stopped};

/// Covers an entry in the map while it is being moved to a larger table.
const BYTES_PER_STATE: usize = 4 * size_of::<(State, Mark)>();
/// Covers a turn's untried choices, or its part in the game that is given back and its JSON.
const BYTES_PER_TURN: usize = 4096;

#[derive(Clone, Copy)]
enum Mark {
    /// The game being followed was here after this many turns.
    OnPath(usize),
    /// Every play from here ends.
    Finite,
}

/// A game, and the number of turns after which it was already in its last state. `None` proves
/// that every play ends, since there are only so many states.
pub(super) fn find(
    book: &dyn Rulebook,
    budget: &Budget,
    mut note_states: impl FnMut(usize),
) -> Result<Option<(Vec<Turn>, usize)>, Stopped> {
    let mut meter = budget.meter();
    let mut memory = HighWater::new(budget);
    let start = State::start(book.rules());
    let mut marks = FxHashMap::from_iter([(start, Mark::OnPath(0))]);
    let mut path = vec![(start, successors(book, start, true))];
    let mut steps = Vec::new();
    note_states(marks.len());
    while let Some((state, untried)) = path.last_mut() {
        meter.tick()?;
        let Some((step, next)) = untried.next() else {
            marks.insert(*state, Mark::Finite);
            path.pop();
            steps.pop();
            continue;
        };
        match marks.get(&next) {
            Some(&Mark::OnPath(loop_from)) => {
                steps.push(step);
                return Ok(Some((closed_loop(&steps, loop_from), loop_from)));
            }
            None if next.is_playing(book.rules()) => {
                memory.cover(marks.len() * BYTES_PER_STATE + path.len() * BYTES_PER_TURN)?;
                marks.insert(next, Mark::OnPath(path.len()));
                path.push((next, successors(book, next, false)));
                steps.push(step);
                note_states(marks.len());
            }
            None | Some(Mark::Finite) => {}
        }
    }
    Ok(None)
}

/// The turns of `steps`, the last ending with the facings that the loop began with.
fn closed_loop(steps: &[Step], loop_from: usize) -> Vec<Turn> {
    let mut turns = turns_of(steps);
    let last = turns.last_mut().expect("a loop has a turn");
    *last = steps[loop_from].prepared_by(*last);
    turns
}
