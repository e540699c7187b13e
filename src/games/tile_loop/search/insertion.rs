//! Insertions, as in fewest-moves cubing: finishing a skeleton by slipping 3-cycles into it.
//!
//! A skeleton is a sequence of moves that solves all but a few tiles.

use super::commutators::{construct, next_cycle, three_cycle};
use crate::games::tile_loop::rules::{Board, Move, Point, Shape, append};
use crate::search::{Budget, HighWater};

/// How many of the moments when the tiles are closest are tried.
const MOMENTS: usize = 6;

/// Completes `skeleton`, which must leave an even permutation, by slipping cycles in between its
/// moves. Any moment will do for a cycle, so each goes where its tiles are closest together and
/// the most moves cancel. The cycles that the budget leaves no time or memory for go at the end.
pub(super) fn insert(board: &Board, mut skeleton: Vec<Move>, budget: &Budget) -> Vec<Move> {
    let shape = board.shape();
    let mut end = board.after(&skeleton);
    let mut memory = HighWater::new(budget);
    let mut buffers = Buffers::default();
    while budget.check().is_ok()
        && memory.cover_unless_small(skeleton.len() * size_of::<Moment>()).is_ok()
    {
        let Some(cell) = end.misplaced().next() else { break };
        let cells = next_cycle(&end, cell);
        buffers.add_cycle(shape, &mut skeleton, cells.map(|cell| shape.point(cell)));
        end.swap(cells[0], cells[1]);
        end.swap(cells[0], cells[2]);
    }
    for step in construct(&end) {
        append(shape, &mut skeleton, step);
    }
    skeleton
}

/// Where three tiles are after some of a skeleton's moves.
struct Moment {
    moves_made: usize,
    points: [Point; 3],
    /// The two shorter sides of their triangle, which a 3-cycle's length follows.
    spread: usize,
}

impl Moment {
    fn new(shape: Shape, moves_made: usize, points: [Point; 3]) -> Self {
        let [a, b, c] = points;
        let sides = [shape.distance(a, b), shape.distance(b, c), shape.distance(c, a)];
        let spread = sides.iter().sum::<usize>() - sides[0].max(sides[1]).max(sides[2]);
        Self { moves_made, points, spread }
    }
}

/// On a large board these are large, so they serve for cycle after cycle.
#[derive(Default)]
struct Buffers {
    moments: Vec<Moment>,
    spliced: Vec<Move>,
    shortest: Vec<Move>,
}

impl Buffers {
    /// Changes `skeleton` so that the tiles that it leaves at `points` each end at the next.
    fn add_cycle(&mut self, shape: Shape, skeleton: &mut Vec<Move>, points: [Point; 3]) {
        self.find_moments(shape, skeleton, points);
        for (index, moment) in self.moments.iter().enumerate() {
            let (before, after) = skeleton.split_at(moment.moves_made);
            let cycle = three_cycle(shape, moment.points);
            self.spliced.clear();
            let moves = before.iter().chain(&cycle).chain(after);
            moves.for_each(|&step| append(shape, &mut self.spliced, step));
            if index == 0 || self.spliced.len() < self.shortest.len() {
                std::mem::swap(&mut self.spliced, &mut self.shortest);
            }
        }
        std::mem::swap(skeleton, &mut self.shortest);
    }

    /// Keeps the moments when the tiles that end at `points` are closest.
    fn find_moments(&mut self, shape: Shape, skeleton: &[Move], mut points: [Point; 3]) {
        let moments = &mut self.moments;
        moments.clear();
        moments.push(Moment::new(shape, skeleton.len(), points));
        for (moves_made, step) in skeleton.iter().enumerate().rev() {
            for point in &mut points {
                *point = shape.carry(*point, step.reversed());
            }
            moments.push(Moment::new(shape, moves_made, points));
        }
        if moments.len() > MOMENTS {
            moments.select_nth_unstable_by_key(MOMENTS, |moment| moment.spread);
        }
        moments.truncate(MOMENTS);
    }
}
