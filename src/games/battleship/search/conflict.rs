//! Finding the slip in a record that no layout fits.

use fastrand::Rng;

use super::backtracking::{self, Anything};
use super::position::Position;
use crate::games::battleship::rules::History;
use crate::search::{Budget, Stopped};

/// The index of the first shot after which no layout fits. It is `None` if some layout fits them
/// all, and if none did before the first, because of the rules or the board that the game starts
/// from.
///
/// # Errors
///
/// If the budget ends first.
pub fn conflict(history: &History, budget: &Budget) -> Result<Option<usize>, Stopped> {
    // The draws only make it quicker: the answer is the same for any seed.
    let rng = &mut Rng::with_seed(0);
    let shots = history.shots().len();
    // A binary search for the fewest shots that nothing fits, since a shot only rules layouts out.
    let mut range = 0..shots + 1;
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        let mut position = Position::new(&history.cut_to(middle));
        position.settle();
        match backtracking::find(&position, &Anything, rng, budget)? {
            Some(_) => range.start = middle + 1,
            None => range.end = middle,
        }
    }
    Ok(range.start.checked_sub(1).filter(|&index| index < shots))
}
