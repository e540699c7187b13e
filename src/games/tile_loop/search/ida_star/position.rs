//! The board that the general search makes its moves on, with an incremental heuristic.

use super::travel::Travel;
use crate::games::tile_loop::rules::{Axis, Board, Move, Shape, gap};

/// A board as the heuristic sees it, kept up to date in time proportional to one line.
pub(super) struct Position {
    pub shape: Shape,
    /// For each cell and axis, how many steps forward its tile is from home.
    offsets: Vec<[u8; 2]>,
    pub travel: [Travel; 2],
    /// For each axis and offset, what a step backward and a step forward add to the distance.
    slopes: [[[i8; 2]; 256]; 2],
    /// Those, summed over each line.
    line_slopes: [[[i8; 2]; Shape::LONGEST_SIDE]; 2],
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let offsets: Vec<[u8; 2]> = (0..shape.cells())
            .map(|cell| Axis::BOTH.map(|axis| board.offset(axis, cell) as u8))
            .collect();
        let travel = Axis::BOTH.map(|axis| {
            Travel::new(shape.length(axis), offsets.iter().map(|pair| pair[axis as usize].into()))
        });
        let mut slopes = [[[0; 2]; 256]; 2];
        let mut line_slopes = [[[0; 2]; Shape::LONGEST_SIDE]; 2];
        for axis in Axis::BOTH {
            let a = axis as usize;
            let length = shape.length(axis);
            for (offset, slope) in slopes[a][..length].iter_mut().enumerate() {
                let after = |forward: bool| gap(shape.beside(axis, offset, !forward), length);
                *slope = [false, true].map(|way| after(way) as i8 - gap(offset, length) as i8);
            }
            for (cell, pair) in offsets.iter().enumerate() {
                add(&mut line_slopes[a][shape.point(cell)[a]], slopes[a][usize::from(pair[a])]);
            }
        }
        Self { shape, offsets, travel, slopes, line_slopes }
    }

    /// The steps still needed along a move's axis, once it is made.
    #[inline]
    pub fn steps_after(&self, step: Move) -> i32 {
        let slope = self.line_slopes[step.axis as usize][step.line()][usize::from(step.forward)];
        self.travel[step.axis as usize].steps + i32::from(slope)
    }

    pub fn play(&mut self, step: Move) {
        let shape = self.shape;
        let axis = step.axis;
        let line = step.line();
        let along = axis as usize;
        let across = axis.other() as usize;
        self.travel[along].steps = self.steps_after(step);
        let mut place = if step.forward { 0 } else { shape.length(axis) - 1 };
        let mut carried =
            self.offsets[shape.cell(axis, line, shape.beside(axis, place, !step.forward))];
        let mut line_slope = [0; 2];
        for _ in 0..shape.length(axis) {
            let offset = shape.beside(axis, carried[along].into(), !step.forward) as u8;
            self.travel[along].recount(carried[along], offset);
            add(&mut line_slope, self.slopes[along][usize::from(offset)]);
            let mut arriving = carried;
            arriving[along] = offset;
            carried = std::mem::replace(&mut self.offsets[shape.cell(axis, line, place)], arriving);
            let [gained, lost] =
                [arriving, carried].map(|pair| self.slopes[across][usize::from(pair[across])]);
            add(&mut self.line_slopes[across][place], [gained[0] - lost[0], gained[1] - lost[1]]);
            place = shape.beside(axis, place, step.forward);
        }
        self.line_slopes[along][line] = line_slope;
    }
}

#[inline]
fn add(sum: &mut [i8; 2], term: [i8; 2]) {
    *sum = [sum[0] + term[0], sum[1] + term[1]];
}
