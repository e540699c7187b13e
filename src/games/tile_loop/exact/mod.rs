//! Searches that prove: a solution that they find is a shortest one.

mod census;
mod colouring;
mod deepening;
mod four;
mod tables;
mod travel;

pub(super) use census::Census;
use deepening::Deepening;
use tables::Tables;

use super::rules::{Board, Move};
use crate::search::{Budget, Stopped};

/// A search for a solvable board's shortest solution, which can be run a little at a time.
pub(super) struct Exact<'a> {
    board: &'a Board,
    general: Deepening,
    /// What the search with tables has proved, and the nodes that it took.
    four: four::Proof,
}

impl<'a> Exact<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, general: Deepening::new(board), four: four::Proof::default() }
    }

    /// No solution is shorter.
    pub fn lower_bound(&self) -> usize {
        self.general.bound().max(self.four.bound)
    }

    pub fn nodes(&self) -> u64 {
        self.general.nodes() + self.four.nodes
    }

    /// Builds the tables for boards of this shape, if there are any; `advance` then uses them.
    pub fn prepare(&self, budget: &Budget) -> Result<(), Stopped> {
        if four::fits(self.board) {
            Tables::shared(budget)?;
        }
        Ok(())
    }

    /// Whether `advance` uses tables.
    pub fn has_tables(&self) -> bool {
        self.tables().is_some()
    }

    fn tables(&self) -> Option<&'static Tables> {
        Tables::if_built().filter(|_| four::fits(self.board))
    }

    /// A shortest solution, or `None` if all are longer than `most`. After `Stopped`, which also
    /// comes when `nodes` more have been searched, a later call carries on. The search with tables
    /// ignores `nodes`, and starts its current length again.
    pub fn advance(
        &mut self,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        match self.tables() {
            Some(tables) => {
                self.four.bound = self.lower_bound();
                four::shortest(tables, self.board, most, &mut self.four, budget)
            }
            None => self.general.advance(most, nodes, budget),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::generator::scramble;
    use super::super::rules::Shape;
    use super::*;

    fn forever() -> Budget {
        Budget::new(Duration::MAX)
    }

    #[test]
    fn lengths_match_breadth_first_search_even_with_pauses() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
            let shape = Shape::new(height, width).unwrap();
            let census = Census::take(shape, &forever()).unwrap();
            for _ in 0..60 {
                let board = Board::random(shape, &mut rng);
                let mut search = Exact::new(&board);
                let mut tries = std::iter::repeat_with(|| search.advance(99, 7, &forever()));
                let moves = tries.find_map(Result::ok).flatten().unwrap();
                assert!(board.after(&moves).is_solved());
                assert_eq!(Some(moves.len()), census.distance(&board), "{board:?}");
                assert_eq!(search.lower_bound(), moves.len());
            }
        }
    }

    #[test]
    fn a_scramble_of_any_shape_is_undone_in_no_more_moves() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..400 {
            let shape = Shape::new(rng.usize(2..14), rng.usize(2..14)).unwrap();
            let scramble = scramble(shape, rng.usize(..8), &mut rng);
            let board = Board::solved(shape).after(&scramble);
            let found = Deepening::new(&board).advance(scramble.len(), u64::MAX, &forever());
            assert!(board.after(&found.unwrap().unwrap()).is_solved());
        }
    }

    #[test]
    fn the_tables_change_no_length() {
        let (shape, mut rng) = (Shape::new(4, 4).unwrap(), fastrand::Rng::with_seed(4));
        for round in 0..130 {
            let board = Board::solved(shape).after(&scramble(shape, round % 13, &mut rng));
            let plain = Deepening::new(&board).advance(99, u64::MAX, &forever()).unwrap().unwrap();
            let mut search = Exact::new(&board);
            search.prepare(&forever()).unwrap();
            let moves = search.advance(99, 0, &forever()).unwrap().unwrap();
            assert!(board.after(&moves).is_solved());
            assert_eq!(moves.len(), plain.len(), "{board:?}");
        }
    }
}
