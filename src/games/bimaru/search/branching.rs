//! The quick way to choose the guess to try next: the most constrained cell first.

use super::propagation::{Board, Guess, State};
use crate::games::bimaru::rules::{Axis, ByAxis, MAX_SIDE, Ship, bits};

/// With no more options than this, all get searched soon enough in any order.
const FEW_OPTIONS: usize = 24;

/// With no more options than this for each, the longest ships decide more than a sum's cell does.
const SCARCE_OPTIONS: usize = 4;

/// Picks from a propagated state that is not complete: a cover for a ship cell that has few, or
/// else a place for the longest ship. A variant's sums come in between.
pub(super) fn choose(state: &State) -> Guess {
    let board = &state.board;
    let longest = &state.classes[0];
    // The fewest covers that a ship cell has, and that cell.
    let mut tightest = (usize::MAX, (0, 0));
    for row in 0..board.size.height {
        for column in bits(board.must[Axis::Across][row]) {
            tightest = tightest.min((count_covers(state, row, column), (row, column)));
        }
    }
    let follows_sums = tightest.0 > 1 && state.open_sums().next().is_some();
    if follows_sums && longest.options > SCARCE_OPTIONS * longest.left {
        return most_wanted_cell(state);
    }
    let chosen = match tightest {
        _ if follows_sums => longest.ships(board.size).next(),
        (..=2, cell) => covering_ships(state, cell).next(),
        (covers, cell) if covers <= longest.options / (2 * longest.left) => {
            likeliest(board, covering_ships(state, cell))
        }
        _ if longest.options <= FEW_OPTIONS => longest.ships(board.size).next(),
        _ => likeliest(board, longest.ships(board.size)),
    };
    Guess::Ship(chosen.expect("propagation leaves every ship and every ship cell an option"))
}

/// Each open sum votes for its undecided cells, the more so the fuller they have to be.
fn most_wanted_cell(state: &State) -> Guess {
    let mut votes = [[0.0; MAX_SIDE]; MAX_SIDE];
    let mut most = (0.0, None);
    for sum in state.open_sums() {
        let rest = sum.remainder(&state.board);
        let fullness = rest.missing as f32 / rest.most() as f32;
        for (row, column) in rest.terms().iter().map(|term| term.cell()) {
            votes[row][column] += fullness;
            if votes[row][column] > most.0 {
                most = (votes[row][column], Some(Guess::Cell(row, column)));
            }
        }
    }
    most.1.expect("in a propagated state, an open sum lacks a ship cell")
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
