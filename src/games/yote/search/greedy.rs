//! The `greedy` player, which takes as many stones as it can and looks no further.

use std::cmp::Reverse;

use fastrand::Rng;

use super::analysis::Analysis;
use super::random::random_move;
use crate::games::yote::rules::{BitMove, Bits, Game, stop_if};
use crate::search::Budget;

/// Ranks up to `top` moves of a game that has not ended.
pub(super) fn analyse(game: &Game, top: usize, rng: &mut Rng, budget: &Budget) -> Analysis {
    let mut meter = budget.meter();
    let mut stopped = None;
    let capture = largest_capture(game, rng, || {
        stopped = meter.tick().err();
        stopped.is_some()
    });
    let chosen = capture.unwrap_or_else(|| random_move(game, rng));
    Analysis { stopped, ..Analysis::unsearched(game, &with_runners_up(game, chosen, top)) }
}

fn with_runners_up(game: &Game, chosen: BitMove<u128>, top: usize) -> Vec<BitMove<u128>> {
    let keep_best = |others: &mut Vec<BitMove<u128>>| {
        others.sort_by_key(|other| Reverse(other.stones_taken()));
        others.truncate(top);
    };
    let mut others = Vec::new();
    if top > 1 {
        game.list_moves(|other| {
            if other != chosen && other.stones_taken() <= chosen.stones_taken() {
                others.push(other);
            }
            if others.len() == 2 * top {
                keep_best(&mut others);
            }
        });
    }
    keep_best(&mut others);
    std::iter::once(chosen).chain(others).take(top).collect()
}

/// A random one of the captures that take the most stones, of those seen before `enough` says so.
pub(super) fn largest_capture(
    game: &Game,
    rng: &mut Rng,
    mut enough: impl FnMut() -> bool,
) -> Option<BitMove<u128>> {
    let moves = game.moves();
    let enemy = game.position().waiter;
    let within_reach = enemy.stones - enemy.reserve + moves.removable_reserve();
    let mut best = None;
    let mut most = 0;
    let mut ties = 0;
    let _ = moves.chains(|chain| {
        let stones = chain.jumps + moves.bonus_counts(chain.jumps).end();
        if stones > most {
            most = stones;
            ties = 0;
        }
        // Reservoir sampling: the nth of equal chains replaces the choice one time in n.
        if stones == most {
            ties += 1;
            if rng.u64(..ties) == 0 {
                best = Some(chain);
            }
        }
        stop_if(most == within_reach || enough())
    });
    let chain = best?;
    Some(with_random_bonuses(game, chain, most - chain.jumps, rng))
}

fn with_random_bonuses(
    game: &Game,
    mut chain: BitMove<u128>,
    count: u8,
    rng: &mut Rng,
) -> BitMove<u128> {
    let on_board = (game.position().waiter.board & !chain.taken).cells().map(Some);
    let in_reserve = std::iter::repeat_n(None, game.moves().removable_reserve().into());
    for bonus in rng.choose_multiple(on_board.chain(in_reserve), count.into()) {
        chain = match bonus {
            Some(cell) => chain.removing(cell),
            None => chain.removing_from_reserve(1),
        };
    }
    chain
}
