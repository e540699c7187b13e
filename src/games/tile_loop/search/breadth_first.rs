//! The distance of every board of a tiny shape, by breadth-first search.

use crate::games::tile_loop::rules::{Board, Shape};
use crate::search::{Budget, Reservation, Stopped};

const UNREACHED: u8 = u8::MAX;

/// A board's tiles, followed by cells that no move touches.
type Tiles = [u8; Census::MOST_CELLS];

/// Every solvable board of one shape, with its distance from solved.
pub(super) struct Census {
    shape: Shape,
    /// By rank.
    distances: Vec<u8>,
    /// The solvable boards, nearest first.
    boards: Vec<Tiles>,
    _memory: Reservation,
}

impl Census {
    pub const MOST_CELLS: usize = 10;

    pub fn take(shape: Shape, budget: &Budget) -> Result<Self, Stopped> {
        let count: usize = (1..=shape.cells()).product();
        let _memory = budget.reserve(count * (1 + size_of::<Tiles>()))?;
        let mut distances = vec![UNREACHED; count];
        let mut boards = Vec::with_capacity(count);
        boards.push(std::array::from_fn(|cell| cell as u8));
        distances[0] = 0;
        let moves = shape.moves();
        let mut meter = budget.meter();
        let mut next = 0;
        while let Some(&tiles) = boards.get(next) {
            meter.tick()?;
            let further = distances[rank(shape, &tiles)] + 1;
            for &step in &moves {
                let mut moved: Tiles = tiles;
                shape.shift(&mut moved, step);
                let distance = &mut distances[rank(shape, &moved)];
                if *distance == UNREACHED {
                    *distance = further;
                    boards.push(moved);
                }
            }
            next += 1;
        }
        Ok(Self { shape, distances, boards, _memory })
    }

    /// Uniform over the solvable boards that need more than `moves`, if there are any.
    pub fn beyond(&self, moves: usize, rng: &mut fastrand::Rng) -> Option<Board> {
        let near = |tiles: &Tiles| usize::from(self.distances[rank(self.shape, tiles)]) <= moves;
        let tiles = rng.choice(&self.boards[self.boards.partition_point(near)..])?;
        Some(Board::from_fn(self.shape, |cell| tiles[cell].into()))
    }

    #[cfg(test)]
    pub fn distance(&self, board: &Board) -> Option<usize> {
        let mut tiles = Tiles::default();
        board.tiles().enumerate().for_each(|(cell, tile)| tiles[cell] = tile as u8);
        let distance = self.distances[rank(self.shape, &tiles)];
        (distance != UNREACHED).then_some(distance.into())
    }
}

/// The board's place in lexicographic order, from its Lehmer code.
fn rank(shape: Shape, tiles: &Tiles) -> usize {
    let mut unused = u32::MAX;
    let mut rank = 0;
    for (cell, &tile) in tiles[..shape.cells()].iter().enumerate() {
        unused ^= 1 << tile;
        rank = rank * (shape.cells() - cell) + (unused & ((1 << tile) - 1)).count_ones() as usize;
    }
    rank
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_3x3_boards_lie_at_their_known_distances() {
        let budget = Budget::new(std::time::Duration::MAX);
        let census = Census::take(Shape::new(3, 3).unwrap(), &budget).unwrap();
        let count = |depth| census.distances.iter().filter(|&&distance| distance == depth).count();
        let counts: Vec<usize> = (0..10).map(count).collect();
        assert_eq!(counts, [1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475, 0]);
    }
}
