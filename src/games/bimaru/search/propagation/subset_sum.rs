//! A line's weights, as a subset-sum problem over its undecided cells.
//!
//! Dynamic programming finds the totals that the cells before each one can reach, and those that
//! the cells after it can complete. A cell that is in no subset is water, and one that is in all
//! of them is a ship cell.

use super::board::{Board, Dead};
use super::sum::Remainder;
use crate::games::bimaru::rules::{Axis, MAX_SIDE};

/// A set of totals, modulo 128. That is exact for up to 14 digits. Heavier lines lose only some
/// deductions, as the bounds are checked too.
type Totals = u128;

/// Gives whether the line had a cell left to decide.
#[inline(always)]
pub(super) fn apply(rest: &Remainder, board: &mut Board) -> Result<bool, Dead> {
    let open = rest.terms();
    let missing = rest.missing;
    let spare = rest.most() - missing;
    if missing < 0 || spare < 0 {
        return Err(Dead);
    }

    let mut before = [0; MAX_SIDE];
    let mut reached: Totals = 1;
    for (term, before) in open.iter().zip(&mut before) {
        *before = reached;
        reached |= reached.rotate_left(term.weight.into());
    }
    let mut wanted = Totals::rotate_left(1, missing as u32);
    if reached & wanted == 0 {
        return Err(Dead);
    }
    for (term, before) in open.iter().zip(before).rev() {
        let (row, column) = term.cell();
        let weight = i32::from(term.weight);
        let wanted_with_it = wanted.rotate_right(term.weight.into());
        if before & wanted_with_it == 0 || weight > missing {
            board.flood(Axis::Across, row, 1 << column);
        } else if before & wanted == 0 || weight > spare {
            board.fill(Axis::Across, row, 1 << column);
        }
        wanted |= wanted_with_it;
    }
    Ok(!open.is_empty())
}
