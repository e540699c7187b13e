//! The beam's score for a board: how far its tiles are from home, less what is easy to mend.
//!
//! The squared distances draw all tiles in together. But a move helps only where most of a line
//! wants to go one way, and a search by distance alone soon uses such lines up. So each line's net
//! pull is squared and taken off, which rewards the moves that gather like-minded tiles in a line.
//!
//! Sixteen boards are scored at once, one in each lane of a vector, so any shape is as quick.

use std::array::from_fn;

use fastrand::Rng;
use multiversion::multiversion;

use crate::games::tile_loop::rules::{Axis, Board, Move, Shape};

pub(super) const LANES: usize = 16;

/// What a tile's plain distance counts for beside its square, and what being astray at all does.
/// Both favour bringing a near tile all the way home.
const DISTANCE_WEIGHT: f32 = 0.2;
const ASTRAY_WEIGHT: f32 = 0.3;
/// The share that is taken off of what a line's own moves could gain. Variants differ from it by
/// up to half the spread.
const PULL_WEIGHT: f32 = 0.65;
const PULL_WEIGHT_SPREAD: f32 = 0.1;

type Lanes = [i16; LANES];
pub(super) type Scores = [f32; LANES];

/// A tile's way home along its row and along its column, each by the shorter way, a signed byte.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(transparent)]
pub(super) struct Offsets(i16);

impl Offsets {
    pub fn of(board: &Board, cell: usize) -> Self {
        let signed =
            |axis| wrapped(board.offset(axis, cell) as i16, board.shape().length(axis) as i16);
        Self::from_pair(Axis::BOTH.map(signed))
    }

    pub fn is_home(self) -> bool {
        self.0 == 0
    }

    /// Once a move along `axis` has carried the tile.
    #[inline(always)]
    pub fn after(self, step: Move, length: usize) -> Self {
        let mut pair = [self.along(Axis::Row), self.along(Axis::Column)];
        let offset = &mut pair[step.axis as usize];
        *offset = wrapped(*offset + if step.forward { -1 } else { 1 }, length as i16);
        Self::from_pair(pair)
    }

    #[inline(always)]
    fn from_pair([right, down]: [i16; 2]) -> Self {
        Self(down << 8 | right & 0xff)
    }

    #[inline(always)]
    fn along(self, axis: Axis) -> i16 {
        match axis {
            Axis::Row => self.0 << 8 >> 8,
            Axis::Column => self.0 >> 8,
        }
    }
}

/// The same offset on a ring, from over minus half of it up to half.
#[inline(always)]
fn wrapped(offset: i16, length: i16) -> i16 {
    let too_high = if offset > length / 2 { length } else { 0 };
    let too_low = if offset <= length / 2 - length { length } else { 0 };
    offset - too_high + too_low
}

/// Scores the children of [`LANES`] boards.
pub(super) struct Scorer {
    shape: Shape,
    pull_weight: f32,
    /// By cell.
    boards: Vec<[Offsets; LANES]>,
    /// By axis and cell: the tile's offset, but with far tiles all alike.
    pulls: [Vec<Lanes>; 2],
    /// By axis and line: the sum of those.
    net_pulls: [Vec<Lanes>; 2],
    /// By axis and line: the score after a move backward, and after one forward.
    children: [Vec<[Scores; 2]>; 2],
}

impl Scorer {
    /// Each `variant` weighs boards a little differently. Variant 0 is the best.
    pub fn new(shape: Shape, variant: usize) -> Self {
        let change = if variant == 0 { 0.0 } else { Rng::with_seed(variant as u64).f32() - 0.5 };
        Self {
            shape,
            pull_weight: PULL_WEIGHT + PULL_WEIGHT_SPREAD * change,
            boards: vec![Default::default(); shape.cells()],
            pulls: Axis::BOTH.map(|_| vec![Lanes::default(); shape.cells()]),
            net_pulls: Axis::BOTH.map(|axis| vec![Lanes::default(); shape.lines(axis)]),
            children: Axis::BOTH.map(|axis| vec![Default::default(); shape.lines(axis)]),
        }
    }

    /// Takes up to [`LANES`] boards, one after another, and gives their own scores.
    pub fn score(&mut self, boards: &[Offsets]) -> Scores {
        for (lane, board) in (0..LANES).zip(boards.chunks_exact(self.shape.cells())) {
            for (lanes, &offsets) in self.boards.iter_mut().zip(board) {
                lanes[lane] = offsets;
            }
        }
        score(self)
    }

    /// The scores of those boards after a move.
    #[inline(always)]
    pub fn after(&self, step: Move) -> &Scores {
        &self.children[step.axis as usize][step.line()][usize::from(step.forward)]
    }

    /// Adds the lines' part of the score to `own`, and notes what each line's own move does to it.
    #[inline(always)]
    fn weigh_lines(&mut self, axis: Axis, own: &mut Scores) {
        let shape = self.shape;
        let length = shape.length(axis) as i16;
        let strongest = (length / 4).max(2);
        let weight = self.pull_weight / f32::from(length);
        for line in 0..shape.lines(axis) {
            let [mut now, mut backward, mut forward] = [Sums::default(); 3];
            for place in 0..shape.length(axis) {
                let cell = shape.cell(axis, line, place);
                let tiles = self.boards[cell];
                let mut pulls = Lanes::default();
                for lane in 0..LANES {
                    let offset = tiles[lane].along(axis);
                    let across = tiles[lane].along(axis.other());
                    let tile =
                        |offset| Tile { offset, across, pull: pull(offset, length, strongest) };
                    pulls[lane] = tile(offset).pull;
                    now.add(lane, tile(offset));
                    backward.add(lane, tile(wrapped(offset + 1, length)));
                    forward.add(lane, tile(wrapped(offset - 1, length)));
                }
                self.pulls[axis as usize][cell] = pulls;
            }
            self.net_pulls[axis as usize][line] = now.pulls;
            let children = &mut self.children[axis as usize][line];
            for lane in 0..LANES {
                let score = now.score(lane, weight);
                // Both axes see each tile that is astray.
                own[lane] += score - ASTRAY_WEIGHT * f32::from(now.astray[lane]) / 2.0;
                children[0][lane] = backward.score(lane, weight) - score;
                children[1][lane] = forward.score(lane, weight) - score;
            }
        }
    }

    /// A move also swaps one tile of each line that it crosses, which changes that line's pull.
    #[inline(always)]
    fn weigh_crossings(&mut self, axis: Axis, own: &Scores) {
        let shape = self.shape;
        let pulls = &self.pulls[axis.other() as usize];
        let crossed = &self.net_pulls[axis.other() as usize];
        let weight = self.pull_weight / shape.lines(axis) as f32;
        for (line, children) in self.children[axis as usize].iter_mut().enumerate() {
            let [mut backward, mut forward] = [[0; LANES]; 2];
            let mut earlier = shape.length(axis) - 1;
            for later in 0..shape.length(axis) {
                let first = pulls[shape.cell(axis, line, earlier)];
                let second = pulls[shape.cell(axis, line, later)];
                for lane in 0..LANES {
                    let difference = first[lane] - second[lane];
                    backward[lane] += growth(crossed[earlier][lane], -difference);
                    forward[lane] += growth(crossed[later][lane], difference);
                }
                earlier = later;
            }
            for (child, growth) in children.iter_mut().zip([backward, forward]) {
                *child = from_fn(|lane| own[lane] + child[lane] - weight * growth[lane] as f32);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn score(scorer: &mut Scorer) -> Scores {
    let mut own = Scores::default();
    scorer.weigh_lines(Axis::Row, &mut own);
    scorer.weigh_lines(Axis::Column, &mut own);
    scorer.weigh_crossings(Axis::Row, &own);
    scorer.weigh_crossings(Axis::Column, &own);
    own
}

/// A tile that is half way round can go either way, so it pulls neither.
#[inline(always)]
fn pull(offset: i16, length: i16, strongest: i16) -> i16 {
    if 2 * offset == length { 0 } else { offset.max(-strongest).min(strongest) }
}

/// What `change` does to the square of `net`. The cap on pulls keeps it within 16 bits.
#[inline(always)]
fn growth(net: i16, change: i16) -> i32 {
    i32::from(change * (2 * net + change))
}

/// A tile as one of its lines sees it.
#[derive(Clone, Copy)]
struct Tile {
    offset: i16,
    across: i16,
    pull: i16,
}

/// The sums over one line's tiles.
#[derive(Clone, Copy, Default)]
struct Sums {
    squares: Lanes,
    distances: Lanes,
    astray: Lanes,
    pulls: Lanes,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, lane: usize, Tile { offset, across, pull }: Tile) {
        self.squares[lane] += offset * offset;
        self.distances[lane] += offset.abs();
        self.astray[lane] += i16::from(offset | across != 0);
        self.pulls[lane] += pull;
    }

    #[inline(always)]
    fn score(&self, lane: usize, pull_weight: f32) -> f32 {
        let net_pull = f32::from(self.pulls[lane]);
        f32::from(self.squares[lane])
            + DISTANCE_WEIGHT * f32::from(self.distances[lane])
            + ASTRAY_WEIGHT * f32::from(self.astray[lane])
            - pull_weight * net_pull * net_pull
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_scores_what_it_would_as_a_parent() {
        let mut rng = Rng::with_seed(1);
        for (height, width) in [(2, 2), (2, 7), (5, 5), (6, 3), (20, 13), (50, 50)] {
            let shape = Shape::new(height, width).unwrap();
            let offsets = |board: &Board| -> Vec<_> {
                (0..shape.cells()).map(|cell| Offsets::of(board, cell)).collect()
            };
            // Columns that are shifted far, by turns up and down, give the greatest pulls.
            let mut board = Board::solved(shape);
            let far =
                |column: usize| vec![Move::new(Axis::Column, column, column != 1); height / 4];
            (0..width).flat_map(far).for_each(|step| board.play(step));
            (0..9).for_each(|_| board.play(rng.choice(shape.moves()).unwrap()));
            let [mut parent, mut child] = [0; 2].map(|_| Scorer::new(shape, 0));
            parent.score(&offsets(&board));
            for step in shape.moves() {
                let mut moved = offsets(&board);
                shape
                    .shift_with(&mut moved, step, |tile| tile.after(step, shape.length(step.axis)));
                assert!(moved == offsets(&board.after(&[step])));
                let expected = child.score(&moved)[0];
                assert!(
                    (parent.after(step)[0] - expected).abs() <= 1e-5 * expected + 1e-3,
                    "{step}"
                );
            }
        }
    }
}
