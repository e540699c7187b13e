//! The quick way to choose the placement to try next: the most constrained cell first.

use super::propagation::{Board, State};
use crate::games::bimaru::rules::{Axis, ByAxis, MAX_SIDE, Ship, bits};

/// With no more options than this, all get searched soon enough in any order.
const FEW_OPTIONS: usize = 24;

/// Picks from a propagated state that is not complete: a cover for a ship cell that has few, or
/// else a place for the longest ship.
pub(super) fn choose(state: &State) -> Ship {
    let board = &state.board;
    let longest = &state.classes[0];
    // The fewest covers that a ship cell has, and that cell.
    let mut tightest = (usize::MAX, (0, 0));
    for row in 0..board.size.height {
        for column in bits(board.must[Axis::Across][row]) {
            tightest = tightest.min((count_covers(state, row, column), (row, column)));
        }
    }
    let chosen = match tightest {
        (..=2, cell) => covering_ships(state, cell).next(),
        (covers, cell) if covers <= longest.options / (2 * longest.left) => {
            likeliest(board, covering_ships(state, cell))
        }
        _ if longest.options <= FEW_OPTIONS => longest.ships(board.size).next(),
        _ => likeliest(board, longest.ships(board.size)),
    };
    chosen.expect("propagation leaves every ship and every ship cell an option")
}

fn count_covers(state: &State, row: usize, column: usize) -> usize {
    let covers = state.classes.iter().map(|class| {
        let across = class.starts[Axis::Across][row] & class.covering(column);
        let down = class.starts[Axis::Down][column] & class.covering(row);
        (u64::from(across) << 32 | u64::from(down)).count_ones() as usize
    });
    covers.sum()
}

fn covering_ships(state: &State, cell: (usize, usize)) -> impl Iterator<Item = Ship> {
    state.classes.iter().flat_map(move |class| class.ships_over(cell))
}

/// Judges a ship by the odds of its cells' rows and columns.
fn likeliest(board: &Board, ships: impl Iterator<Item = Ship>) -> Option<Ship> {
    /// The weight of a cell that is known to be a ship cell.
    const KNOWN_CELL: f32 = 16.0;
    /// Makes a line that is a quarter full weigh about 1.
    const ODDS_SCALE: f32 = 3.0;
    let mut odds = ByAxis([[0.0; MAX_SIDE]; 2]);
    for axis in Axis::BOTH {
        for line in 0..axis.lines(board.size) {
            odds[axis][line] = ODDS_SCALE * board.odds(axis, line);
        }
    }
    let promise = |ship: Ship| -> f32 {
        let cell = |(row, column)| match board.must.contains(row, column) {
            true => KNOWN_CELL,
            false => odds[Axis::Across][row] * odds[Axis::Down][column],
        };
        ship.cells().map(cell).product()
    };
    ships.map(|ship| (promise(ship), ship)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ship)| ship)
}
