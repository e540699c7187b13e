//! The results that need no step: those of blocked players, and of captures, which convert an
//! ending into a smaller one.

use std::cmp::Ordering;

use super::probe::{Endgames, Verdict};
use super::value::Value;
use crate::games::yote::rules::{
    Bits, GO_ON, Grid, MoveGenerator, Position, Rules, STOP, StandardGrid,
};

const RULES: &Rules = &Rules::STANDARD;

/// Which of an entry's two lengths a distance is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Metric {
    Plies,
    Quiet,
}

/// A position's value if its steps are left out. `None` if a smaller ending cannot be read.
pub(super) fn value_without_steps(
    position: &Position<u32>,
    metric: Metric,
    smaller: &Endgames,
) -> Option<Value> {
    if let Some(ending) = position.ending(StandardGrid, RULES) {
        // The quiet limit is tested first, so even a blocked player needs a ply to be left.
        let distance = u16::from(metric == Metric::Quiet);
        return Some(match ending.result {
            Ordering::Greater => Value::win(distance),
            Ordering::Equal => Value::SAFE,
            Ordering::Less => Value::loss(distance),
        });
    }
    let mut best = Value::in_danger(0);
    let moves = MoveGenerator { grid: StandardGrid, rules: RULES, position };
    let flow = moves.chains(|jump| {
        moves.bonuses(jump, |played| {
            let Some(value) = capture(&position.after(&played), metric, smaller) else {
                return STOP;
            };
            best = best.or(value);
            GO_ON
        })
    });
    let can_step =
        (StandardGrid.around(position.mover.board) & position.vacant(StandardGrid)).any();
    if best.is_in_danger() && !can_step {
        best = Value::loss(best.distance());
    }
    flow.is_continue().then_some(best)
}

/// What one capture is worth, given the position after it.
fn capture(after: &Position<u32>, metric: Metric, smaller: &Endgames) -> Option<Value> {
    let (opponent_wins, plies) = match after.ending(StandardGrid, RULES) {
        Some(ending) if ending.result.is_eq() => return Some(Value::SAFE),
        Some(ending) => (ending.result.is_gt(), 0),
        None => match smaller.probe(after)? {
            // The next capture there ends the game, so the quickest win also hurries most.
            Verdict::Forced(forced) => (forced.mover_wins, forced.at_least),
            Verdict::Drawn | Verdict::SavedByTheLimit { .. } => return Some(Value::SAFE),
        },
    };
    let distance = if metric == Metric::Plies { 1 + u16::from(plies) } else { 1 };
    Some(if opponent_wins { Value::in_danger(distance) } else { Value::win(distance) })
}
