//! Fleets, as lists of lengths, and the room that they need.

use crate::input::{Invalid, Size};

pub(crate) const STANDARD_FLEET: [usize; 10] = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
pub(crate) const MAX_SHIPS: usize = 1024;
/// The largest clue or length. It is far past any board, so that a slip is explained as a
/// contradiction, and small enough that sums cannot overflow.
pub(super) const MAX_NUMBER: usize = 1_000_000;

pub(crate) fn standard_fleet() -> Vec<usize> {
    STANDARD_FLEET.to_vec()
}

/// Gives the fleet longest first.
pub(crate) fn check_fleet(mut fleet: Vec<usize>) -> Result<Vec<usize>, Invalid> {
    if fleet.len() > MAX_SHIPS {
        let detail = format!("a fleet may have up to {MAX_SHIPS} ships, not {}", fleet.len());
        return Err(Invalid::new("out-of-range", detail).at("/fleet"));
    }
    if let Some(index) = fleet.iter().position(|length| !(1..=MAX_NUMBER).contains(length)) {
        let detail = format!("a ship's length is from 1 to {MAX_NUMBER}, not {}", fleet[index]);
        return Err(Invalid::new("out-of-range", detail).at(format!("/fleet/{index}")));
    }
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    Ok(fleet)
}

/// The usual fleet for a board: one ship of the longest length that leaves it roomy, two of the
/// next, and so on. On 10x10 that is the standard fleet.
pub(crate) fn fleet_for(size: Size) -> Vec<usize> {
    const LONGEST: usize = 5;
    largest_triangular_fleet(LONGEST, |fleet| is_roomy(fleet, size))
}

/// As [`fleet_for`], with as many and as long ships as it takes to fill 15% to 35% of the board.
pub(crate) fn auto_fleet(size: Size) -> Vec<usize> {
    const LONGEST: usize = 8;
    /// In percent: the shares of the board that it aims to stay between.
    const LEAST: usize = 17;
    const MOST: usize = 30;
    let board = size.height * size.width;
    let filled = |fleet: &[usize]| 100 * fleet.iter().sum::<usize>();
    let suits = |fleet: &[usize]| is_roomy(fleet, size) && filled(fleet) <= MOST * board;
    let mut fleet = largest_triangular_fleet(LONGEST.min(size.height.max(size.width)), suits);
    let mut lengths = (1..=fleet[0].div_ceil(2)).rev().cycle();
    while filled(&fleet) < LEAST * board {
        fleet.extend(lengths.next());
    }
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    fleet
}

fn is_roomy(fleet: &[usize], size: Size) -> bool {
    3 * corners_taken(fleet) <= 2 * corners_of(size)
}

fn largest_triangular_fleet(longest: usize, suits: impl Fn(&[usize]) -> bool) -> Vec<usize> {
    let mut fleets = (2..=longest).rev().map(triangular_fleet);
    fleets.find(|fleet| suits(fleet)).unwrap_or_else(|| triangular_fleet(1))
}

fn triangular_fleet(longest: usize) -> Vec<usize> {
    (1..=longest).rev().flat_map(|length| [length].repeat(longest + 1 - length)).collect()
}

/// Why the fleet, which is longest first, cannot fit, if counting shows it.
pub(crate) fn fleet_too_big(fleet: &[usize], size: Size) -> Option<String> {
    let longest = *fleet.first()?;
    if longest > size.height.max(size.width) {
        return Some(format!("a ship of length {longest} is longer than the {size} board"));
    }
    // No two ships can share one of the 2x2 blocks that tile the board.
    let blocks_taken: usize = fleet.iter().map(|length| length.div_ceil(2)).sum();
    let blocks = size.height.div_ceil(2) * size.width.div_ceil(2);
    let is_crowded = corners_taken(fleet) > corners_of(size) || blocks_taken > blocks;
    is_crowded
        .then(|| format!("the {size} board is too small to keep these {} ships apart", fleet.len()))
}

/// Ships touch exactly when they share a corner of a cell, so each needs its corners to itself.
fn corners_taken(fleet: &[usize]) -> usize {
    fleet.iter().map(|length| 2 * (length + 1)).sum()
}

fn corners_of(size: Size) -> usize {
    (size.height + 1) * (size.width + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_auto_fleet_fills_its_share_of_every_board() {
        assert_eq!(auto_fleet(Size { height: 10, width: 10 }), STANDARD_FLEET);
        for (height, width) in (1..=32).flat_map(|height| (1..=32).map(move |it| (height, it))) {
            let size = Size { height, width };
            let fleet = auto_fleet(size);
            let share = fleet.iter().sum::<usize>() as f64 / (height * width) as f64;
            assert!(height * width < 3 || (0.15..=0.35).contains(&share), "{size}: {fleet:?}");
            assert_eq!(fleet_too_big(&fleet, size), None);
        }
    }
}
