//! Random testing, to guess a counterexample of a given length, and shrinking, to clear one of
//! what plays no part in it.

use fastrand::Rng;

use crate::games::penguins::rules::{Choice, Invariant, Rulebook, Turn};
use crate::search::{Budget, Stopped};

const GUESSES: usize = 20_000;

/// Tries random games. Their seed is fixed, so that a check always gives the same answer.
pub(super) fn guess(
    book: &impl Rulebook,
    invariant: Invariant,
    length: usize,
    budget: &Budget,
) -> Result<Option<Vec<Turn>>, Stopped> {
    let mut rng = Rng::with_seed(length as u64);
    let mut meter = budget.meter();
    for _ in 0..GUESSES {
        meter.tick()?;
        let (turns, last) = book.random_game(length, &mut rng);
        if invariant.culprit(book.rules(), &last).is_some() {
            return Ok(Some(turns));
        }
    }
    Ok(None)
}

/// Makes each part of each choice idle wherever `still_works` allows, until nothing changes.
pub(super) fn shrink(mut turns: Vec<Turn>, still_works: impl Fn(&[Turn]) -> bool) -> Vec<Turn> {
    const RESETS: [fn(&mut Choice, Choice); 6] = [
        |choice, idle| *choice = idle,
        |choice, idle| choice.card = idle.card,
        |choice, idle| choice.distance = idle.distance,
        |choice, idle| choice.step = idle.step,
        |choice, idle| choice.throw = idle.throw,
        |choice, idle| choice.face = idle.face,
    ];
    loop {
        let before = turns.clone();
        for index in (0..turns.len()).rev() {
            for (seat, idle) in Choice::idle_turn().into_iter().enumerate() {
                for reset in RESETS {
                    let kept = turns[index][seat];
                    reset(&mut turns[index][seat], idle);
                    if !still_works(&turns) {
                        turns[index][seat] = kept;
                    }
                }
            }
        }
        if turns == before {
            return turns;
        }
    }
}
