//! One search that uses the tables when its board has them, and the general method otherwise.

use super::advance::Advance;
use super::any_shape::AnyShapeSearch;
use super::four_by_four;
use super::tables::Tables;
use crate::games::tile_loop::rules::Board;
use crate::search::{Budget, Stopped};

/// A search for a solvable board's shortest solution, which can be run a little at a time.
pub(crate) struct IdaStar<'a> {
    board: &'a Board,
    general: AnyShapeSearch,
    /// What the search with tables has proved, and the nodes that it took.
    with_tables: four_by_four::Proof,
}

impl<'a> IdaStar<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            general: AnyShapeSearch::new(board),
            with_tables: four_by_four::Proof::default(),
        }
    }

    /// No solution is shorter.
    pub fn lower_bound(&self) -> usize {
        self.general.bound().max(self.with_tables.bound)
    }

    pub fn nodes(&self) -> u64 {
        self.general.nodes() + self.with_tables.nodes
    }

    /// Builds the tables for boards of this shape, if there are any; `advance` then uses them.
    pub fn prepare(&self, budget: &Budget) -> Result<(), Stopped> {
        if four_by_four::fits(self.board) {
            Tables::shared(budget)?;
        }
        Ok(())
    }

    /// Whether `advance` uses tables.
    pub fn has_tables(&self) -> bool {
        self.tables().is_some()
    }

    fn tables(&self) -> Option<&'static Tables> {
        Tables::if_built().filter(|_| four_by_four::fits(self.board))
    }

    /// Looks for a solution of at most `most` moves, and pauses after `nodes` more nodes. After a
    /// pause or a stop, a later call carries on. The search with tables ignores `nodes`, and starts
    /// its current length again.
    pub fn advance(
        &mut self,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Advance, Stopped> {
        match self.tables() {
            Some(tables) => {
                self.with_tables.bound = self.lower_bound();
                four_by_four::shortest(tables, self.board, most, &mut self.with_tables, budget)
            }
            None => self.general.advance(most, nodes, budget),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::games::tile_loop::rules::Shape;
    use crate::games::tile_loop::search::breadth_first::Census;
    use crate::games::tile_loop::search::generator::scramble;

    fn forever() -> Budget {
        Budget::new(Duration::MAX)
    }

    #[test]
    fn lengths_match_breadth_first_search_even_with_pauses() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
            let shape = Shape::new(height, width).unwrap();
            let census = Census::take(shape, &forever()).unwrap();
            for threads in (1..=3).cycle().take(60) {
                let budget = forever().with_threads(threads);
                let board = Board::random(shape, &mut rng);
                let mut search = IdaStar::new(&board);
                let mut tries = std::iter::repeat_with(|| search.advance(99, 50, &budget));
                let moves = tries.find(|turn| *turn != Ok(Advance::Paused)).unwrap();
                let moves = moves.unwrap().moves().unwrap();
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
            let found = AnyShapeSearch::new(&board).advance(scramble.len(), u64::MAX, &forever());
            assert!(board.after(&found.unwrap().moves().unwrap()).is_solved());
        }
    }

    #[test]
    fn the_tables_change_no_length() {
        let shape = Shape::new(4, 4).unwrap();
        let mut rng = fastrand::Rng::with_seed(4);
        for round in 0..130 {
            let board = Board::solved(shape).after(&scramble(shape, round % 13, &mut rng));
            let plain = AnyShapeSearch::new(&board)
                .advance(99, u64::MAX, &forever())
                .unwrap()
                .moves()
                .unwrap();
            let mut search = IdaStar::new(&board);
            search.prepare(&forever()).unwrap();
            let budget = forever().with_threads(1 + round % 3);
            let moves = search.advance(99, 0, &budget).unwrap().moves().unwrap();
            assert!(board.after(&moves).is_solved());
            assert_eq!(moves.len(), plain.len(), "{board:?}");
        }
    }
}
