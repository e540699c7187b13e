//! Making boards whose answer is known.

use fastrand::Rng;

use super::breadth_first::Census;
use super::commutators::construct;
use super::ida_star::{Advance, IdaStar};
use crate::games::tile_loop::rules::{Axis, Board, Move, Puzzle, Shape, append, inverse};
use crate::input::{self, Invalid};
use crate::search::{Budget, Stopped};

/// The nodes that a proof may take before its board is dropped for another.
const PROOF_NODES: u64 = 100_000;
/// Up to this limit a proof is far within those nodes, so tables would not repay their building.
const MOST_MOVES_WITHOUT_TABLES: usize = 8;
/// After so many boards, an odd permutation will do where that cannot be solved.
const ATTEMPTS_BEFORE_PARITY: usize = 24;

/// What kind of puzzle to generate.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) shape: Shape,
    pub(crate) max_moves: Option<u32>,
    solvable: Option<bool>,
}

impl Recipe {
    /// A puzzle with no limit, drawn uniformly from the boards that can be solved.
    ///
    /// # Errors
    ///
    /// Unless both sides are from 2 to 50.
    pub fn new(height: usize, width: usize) -> Result<Self, Invalid> {
        input::within(height, Shape::SIDES, "/height")?;
        input::within(width, Shape::SIDES, "/width")?;
        let shape = Shape::new(height, width).expect("the sides were checked");
        Ok(Self { shape, max_moves: None, solvable: None })
    }

    /// Gives the puzzle a limit. Unless it is to be unsolvable, the board is a scramble of at most
    /// that many moves, and comes with a solution.
    #[must_use]
    pub fn with_max_moves(self, max_moves: impl Into<Option<u32>>) -> Self {
        Self { max_moves: max_moves.into(), ..self }
    }

    /// With `true`, the puzzle comes with a solution. With `false` it is proved to have none within
    /// its limit or, if it has no limit, none at all.
    #[must_use]
    pub fn with_solvable(self, solvable: bool) -> Self {
        Self { solvable: Some(solvable), ..self }
    }
}

/// A puzzle that was made to a [`Recipe`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    puzzle: Puzzle,
    moves: Option<Vec<Move>>,
}

impl Generated {
    /// The puzzle, with the recipe's limit.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A solution within the limit, if the recipe asked for one. It need not be the shortest.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }
}

/// A proof that no puzzle fits a [`Recipe`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("every board of this size can be solved within the limit")]
#[non_exhaustive]
pub struct NoSuchPuzzle;

/// Makes a puzzle; the same seed gives the same one.
///
/// # Errors
///
/// If the budget ends first. Only an unsolvable puzzle with a limit needs a search.
pub fn generate(
    recipe: &Recipe,
    seed: u64,
    budget: &Budget,
) -> Result<Result<Generated, NoSuchPuzzle>, Stopped> {
    let shape = recipe.shape;
    let rng = &mut Rng::with_seed(seed);
    let made = |board: Board, moves: Option<Vec<Move>>| {
        if let Some(moves) = &moves {
            assert!(board.after(moves).is_solved(), "the generator gave wrong moves");
        }
        Generated { puzzle: Puzzle::of(board).with_max_moves(recipe.max_moves), moves }
    };
    let generated = match (recipe.solvable, recipe.max_moves) {
        (Some(false), Some(limit)) => {
            beyond(shape, limit as usize, rng, budget)?.map(|board| made(board, None))
        }
        (Some(false), None) => unsolvable(shape, rng).map(|board| made(board, None)),
        (Some(true) | None, Some(limit)) => {
            let (board, moves) = within(shape, limit as usize, rng);
            Some(made(board, Some(moves)))
        }
        (Some(true), None) => {
            let board = Board::random(shape, rng);
            let moves = construct(&board);
            Some(made(board, Some(moves)))
        }
        (None, None) => Some(made(Board::random(shape, rng), None)),
    };
    Ok(generated.ok_or(NoSuchPuzzle))
}

/// Uniform over the solvable boards, less the solved one, which a tiny board's shuffle may give.
pub(crate) fn shuffled(shape: Shape, seed: u64) -> Puzzle {
    let mut rng = Rng::with_seed(seed);
    loop {
        let board = Board::random(shape, &mut rng);
        if !board.is_solved() {
            return Puzzle::of(board);
        }
    }
}

/// Random moves, none of which cancel.
pub(super) fn scramble(shape: Shape, length: usize, rng: &mut Rng) -> Vec<Move> {
    let all = shape.moves();
    let mut moves = Vec::with_capacity(length);
    while moves.len() < length {
        append(shape, &mut moves, all[rng.usize(..all.len())]);
    }
    moves
}

/// A board, and a solution of at most `max_moves`. Only a limit of 0 gives the solved board.
fn within(shape: Shape, max_moves: usize, rng: &mut Rng) -> (Board, Vec<Move>) {
    loop {
        let (board, moves) = if max_moves >= longest_construction(shape) {
            let board = Board::random(shape, rng);
            let moves = construct(&board);
            (board, moves)
        } else {
            let moves = scramble(shape, max_moves, rng);
            (Board::solved(shape).after(&moves), inverse(&moves).collect())
        };
        if max_moves == 0 || !board.is_solved() {
            return (board, moves);
        }
    }
}

/// A board that no moves solve, if the shape has any.
fn unsolvable(shape: Shape, rng: &mut Rng) -> Option<Board> {
    let mut board = Board::random(shape, rng);
    board.swap(0, 1);
    (!board.is_solvable()).then_some(board)
}

/// A board that is proved not to be solvable within `max_moves`, or `None` if every board is.
/// It prefers one that needs only a few moves more, since that is the hardest to tell.
fn beyond(
    shape: Shape,
    max_moves: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Board>, Stopped> {
    if max_moves >= longest_construction(shape) {
        return Ok(unsolvable(shape, rng));
    }
    let mut attempt = 0;
    loop {
        budget.check()?;
        if attempt == ATTEMPTS_BEFORE_PARITY {
            if shape.cells() <= Census::MOST_CELLS {
                let board = Census::take(shape, budget)?.beyond(max_moves, rng);
                return Ok(board.or_else(|| unsolvable(shape, rng)));
            }
            if let Some(board) = unsolvable(shape, rng) {
                return Ok(Some(board));
            }
        }
        let board = candidate(shape, max_moves, attempt, rng);
        let mut search = IdaStar::new(&board);
        if max_moves > MOST_MOVES_WITHOUT_TABLES {
            search.prepare(budget)?;
        }
        let nodes = PROOF_NODES * (1 + attempt / ATTEMPTS_BEFORE_PARITY).pow(2) as u64;
        if search.advance(max_moves, nodes, budget)? == Advance::NoneWithin {
            return Ok(Some(board));
        }
        attempt += 1;
    }
}

/// Ever longer scrambles, then by turns a random board and one near the board whose tiles are all
/// as far from home as can be.
fn candidate(shape: Shape, max_moves: usize, attempt: usize, rng: &mut Rng) -> Board {
    if attempt < ATTEMPTS_BEFORE_PARITY / 2 {
        let extra = 1 + (attempt * attempt * max_moves).div_ceil(64);
        return within(shape, max_moves + extra, rng).0;
    }
    if attempt.is_multiple_of(2) {
        return Board::random(shape, rng);
    }
    let half_turn = |axis| {
        let run = move |line| shape.run(axis, line, shape.length(axis) / 2);
        (0..shape.lines(axis)).flat_map(run)
    };
    let mut moves: Vec<Move> = Axis::BOTH.into_iter().flat_map(half_turn).collect();
    moves.extend(scramble(shape, rng.usize(..5), rng));
    Board::solved(shape).after(&moves)
}

/// No solvable board needs more: one move for parity, then a 3-cycle for every two tiles.
/// A 3-cycle is a lead and four runs of at most half a line, all made twice.
fn longest_construction(shape: Shape) -> usize {
    1 + shape.cells() / 2 * 2 * (1 + shape.height() + shape.width())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn boards_lie_on_the_side_of_the_limit_that_was_asked_for() {
        let budget = Budget::new(Duration::MAX);
        let mut rng = Rng::with_seed(9);
        for (height, width, farthest) in [(2, 2, 4), (2, 3, 7), (3, 3, 8)] {
            let shape = Shape::new(height, width).unwrap();
            let census = Census::take(shape, &budget).unwrap();
            for limit in (0..=farthest).chain([1000]) {
                let (board, moves) = within(shape, limit, &mut rng);
                assert!(moves.len() <= limit && board.after(&moves).is_solved());
                assert_eq!(board.is_solved(), limit == 0);
                let found = beyond(shape, limit, &mut rng, &budget).unwrap();
                match found.map(|board| census.distance(&board)) {
                    Some(Some(distance)) => assert!(distance > limit),
                    Some(None) => assert!(limit >= farthest && height == 3),
                    None => assert!(limit >= farthest && height == 2),
                }
            }
        }
    }

    #[test]
    fn the_construction_keeps_within_its_bound() {
        let mut rng = Rng::with_seed(10);
        for _ in 0..300 {
            let shape = Shape::new(rng.usize(2..7), rng.usize(2..7)).unwrap();
            let moves = construct(&Board::random(shape, &mut rng));
            assert!(moves.len() <= longest_construction(shape));
        }
    }
}
