//! Insertions, as in fewest-moves cubing: finishing a skeleton by slipping 3-cycles into it.
//!
//! A skeleton is a sequence of moves that solves all but a few tiles.

use super::commutators::{construct, evening_move, next_cycle, three_cycle};
use crate::games::tile_loop::rules::{Board, Move, Point, Shape, append};
use crate::search::{Budget, HighWater};

/// How many of the moments when some cycle's tiles are closest are tried.
const MOMENTS: usize = 12;
/// Several cycles are weighed against each other, as long as their moments are no more than this.
const MOST_MOMENTS: usize = 20_000;

/// Completes `skeleton` by slipping cycles in between its moves. Any moment will do for a cycle, so
/// each goes where its tiles are closest together and the most moves cancel. The cycles that the
/// budget leaves no time or memory for go at the end.
pub(super) fn insert(board: &Board, mut skeleton: Vec<Move>, budget: &Budget) -> Vec<Move> {
    let shape = board.shape();
    let mut end = board.after(&skeleton);
    if let Some(step) = evening_move(&end) {
        append(shape, &mut skeleton, step);
        end.play(step);
    }
    let mut memory = HighWater::new(budget);
    let mut buffers = Buffers::default();
    while budget.check().is_ok() && !end.is_solved() {
        let choices = end.misplaced().take(MOST_MOMENTS.div_ceil(skeleton.len() + 1));
        let cycles: Vec<_> = choices.map(|cell| next_cycle(&end, cell)).collect();
        if memory.cover_unless_small(cycles.len() * skeleton.len() * size_of::<Moment>()).is_err() {
            break;
        }
        let cells = cycles[buffers.add_cheapest(shape, &mut skeleton, &cycles)];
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
    /// The index of their cycle.
    cycle: usize,
    moves_made: usize,
    points: [Point; 3],
    /// The two shorter sides of their triangle, which a 3-cycle's length follows.
    spread: usize,
}

impl Moment {
    fn new(shape: Shape, cycle: usize, moves_made: usize, points: [Point; 3]) -> Self {
        let [a, b, c] = points;
        let sides = [shape.distance(a, b), shape.distance(b, c), shape.distance(c, a)];
        let spread = sides.iter().sum::<usize>() - sides[0].max(sides[1]).max(sides[2]);
        Self { cycle, moves_made, points, spread }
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
    /// Changes `skeleton` so that the tiles that it leaves in the cells of one of `cycles` each end
    /// in the next. Gives that cycle's index.
    fn add_cheapest(
        &mut self,
        shape: Shape,
        skeleton: &mut Vec<Move>,
        cycles: &[[usize; 3]],
    ) -> usize {
        self.find_moments(shape, skeleton, cycles);
        let mut cheapest = None;
        for moment in &self.moments {
            let (before, after) = skeleton.split_at(moment.moves_made);
            let cycle = three_cycle(shape, moment.points);
            self.spliced.clear();
            self.spliced.extend_from_slice(before);
            cycle.iter().chain(after).for_each(|&step| append(shape, &mut self.spliced, step));
            if cheapest.is_none() || self.spliced.len() < self.shortest.len() {
                std::mem::swap(&mut self.spliced, &mut self.shortest);
                cheapest = Some(moment.cycle);
            }
        }
        std::mem::swap(skeleton, &mut self.shortest);
        cheapest.expect("every cycle has a moment")
    }

    /// Keeps the moments when the tiles of a cycle are closest.
    fn find_moments(&mut self, shape: Shape, skeleton: &[Move], cycles: &[[usize; 3]]) {
        let moments = &mut self.moments;
        moments.clear();
        for (cycle, cells) in cycles.iter().enumerate() {
            let mut points = cells.map(|cell| shape.point(cell));
            moments.push(Moment::new(shape, cycle, skeleton.len(), points));
            for (moves_made, step) in skeleton.iter().enumerate().rev() {
                let later = points;
                points = points.map(|point| shape.carry(point, step.reversed()));
                // Moves cancel only where they carry one of the tiles, so both sides of such a
                // move are kept, and the moments between them are not.
                if points != later {
                    moments.push(Moment::new(shape, cycle, moves_made + 1, later));
                    moments.push(Moment::new(shape, cycle, moves_made, points));
                }
            }
        }
        if moments.len() > MOMENTS {
            moments.select_nth_unstable_by_key(MOMENTS, |moment| moment.spread);
        }
        moments.truncate(MOMENTS);
    }
}
