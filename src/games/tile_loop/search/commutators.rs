//! The construction: solving any shape at once by 3-cycles, each a conjugated commutator.
//!
//! A commutator `A B A' B'` of a row shift and a column shift moves just three tiles, which form an
//! L. Setup moves before it, undone afterwards, make it move any three.

use std::iter::RepeatN;

use crate::games::tile_loop::rules::{Axis, Board, Move, Point, Shape, append, inverse};

/// Solves a solvable board. Each 3-cycle brings at least one tile home, and nearly always two.
pub(super) fn construct(board: &Board) -> Vec<Move> {
    let shape = board.shape();
    let mut board = board.clone();
    let mut moves = Vec::new();
    if let Some(step) = evening_move(&board) {
        moves.push(step);
        board.play(step);
    }
    for cell in 0..shape.cells() {
        while board.tile(cell) != cell {
            let [first, second, third] = next_cycle(&board, cell);
            let points = [first, second, third].map(|cell| shape.point(cell));
            for step in three_cycle(shape, points) {
                append(shape, &mut moves, step);
            }
            board.swap(first, second);
            board.swap(first, third);
        }
    }
    moves
}

/// 3-cycles are even permutations, so an odd board first needs one odd move.
pub(super) fn evening_move(board: &Board) -> Option<Move> {
    let axis = if board.shape().flips_parity(Axis::Row) { Axis::Row } else { Axis::Column };
    board.is_odd().then(|| Move::new(axis, 0, true))
}

/// Three cells whose tiles are better off one place on, starting with a misplaced one.
pub(super) fn next_cycle(board: &Board, cell: usize) -> [usize; 3] {
    let shape = board.shape();
    let home = board.tile(cell);
    if board.tile(home) != cell {
        return [cell, home, board.tile(home)];
    }
    let others = board.misplaced().filter(|&other| other != cell && other != home);
    let nearest = others.min_by_key(|&other| shape.distance(shape.point(cell), shape.point(other)));
    [cell, home, nearest.expect("an even permutation is more than one swap")]
}

/// Moves that take the tile at each point to the next, the last to the first, and leave all other
/// tiles where they were.
pub(super) fn three_cycle(shape: Shape, points: [Point; 3]) -> Vec<Move> {
    let best = |lead: Option<Move>| {
        let points = points.map(|point| lead.map_or(point, |step| shape.carry(point, step)));
        let corners = (0..Corner::LAYOUTS).filter_map(|layout| Corner::new(shape, points, layout));
        corners.min_by_key(Corner::length).map(|corner| (lead, corner))
    };
    // Points on one line form no corner until one of them has been moved off it.
    let leads = Axis::BOTH.map(|axis| Some(Move::new(axis, points[0][axis as usize], true)));
    let (lead, corner) =
        best(None).or_else(|| leads.into_iter().find_map(best)).expect("some lead gives a corner");
    let setup: Vec<Move> = lead.into_iter().chain(corner.setup.into_iter().flatten()).collect();
    let arms: Vec<Move> = corner.arms.clone().into_iter().flatten().collect();
    let arms_back = corner.arms.into_iter().flatten().map(Move::reversed);
    setup.iter().copied().chain(arms).chain(arms_back).chain(inverse(&setup)).collect()
}

type Run = RepeatN<Move>;

/// Three points brought into an L. Shifting one arm's end to the corner, then the other's, then
/// both back in the same order, cycles just those three.
struct Corner {
    setup: [Run; 2],
    arms: [Run; 2],
}

impl Corner {
    /// Any of the three points may be the corner, and either of the others may join its row.
    const LAYOUTS: usize = 6;

    fn new(shape: Shape, points: [Point; 3], layout: usize) -> Option<Self> {
        let [corner, mut next, mut last] = [0, 1, 2].map(|index| points[(layout + index) % 3]);
        let axis = Axis::BOTH[layout / 3];
        // Slides `point` into the corner's line of `axis`, if that leaves the corner alone.
        let join = |axis: Axis, point: &mut Point, bystander: &mut Point| {
            let slide = axis.other();
            let line = point[axis.other() as usize];
            let run = shape.run(slide, line, shape.offset(slide, *point, corner));
            point[axis as usize] = corner[axis as usize];
            *bystander = run.clone().fold(*bystander, |point, step| shape.carry(point, step));
            (line != corner[slide as usize]).then_some(run)
        };
        let setup = [join(axis, &mut next, &mut last)?, join(axis.other(), &mut last, &mut next)?];
        let arm = |axis: Axis, end| {
            shape.run(axis, corner[axis as usize], shape.offset(axis, end, corner))
        };
        Some(Self { setup, arms: [arm(axis.other(), last), arm(axis, next)] })
    }

    fn length(&self) -> usize {
        self.setup.iter().chain(&self.arms).map(Run::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_three_cells_can_be_cycled() {
        for (height, width) in [(2, 2), (2, 5), (5, 2), (3, 3), (4, 5)] {
            let shape = Shape::new(height, width).unwrap();
            let cells = shape.cells();
            for code in 0..cells.pow(3) {
                let [a, b, c] = [code % cells, code / cells % cells, code / cells / cells];
                if a == b || b == c || c == a {
                    continue;
                }
                let moves = three_cycle(shape, [a, b, c].map(|cell| shape.point(cell)));
                let board = Board::solved(shape).after(&moves);
                assert_eq!([b, c, a].map(|cell| board.tile(cell)), [a, b, c]);
                assert_eq!(board.misplaced().count(), 3);
            }
        }
    }

    #[test]
    fn every_shape_is_solved() {
        let mut rng = fastrand::Rng::with_seed(7);
        let sides = [2, 3, 4, 5, 8, 49, 50];
        for (height, width) in
            sides.into_iter().flat_map(|height| sides.map(|width| (height, width)))
        {
            let board = Board::random(Shape::new(height, width).unwrap(), &mut rng);
            assert!(board.after(&construct(&board)).is_solved(), "{height}x{width}");
        }
    }
}
