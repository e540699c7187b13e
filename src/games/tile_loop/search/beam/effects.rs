//! The beam's score for a tile, and what each move does to it, worked out in advance.

use crate::games::tile_loop::rules::{Axis, Move, Shape, gap};

/// A tile's offsets from home: the one along its column, times [`ROW`], plus the one along its row.
pub(super) type Code = u16;
pub(super) const ROW: usize = Shape::LONGEST_SIDE.next_power_of_two();
pub(super) const CODES: usize = ROW * ROW;
/// Added to each tile's change of score, to keep it positive.
pub(super) const BIAS: u32 = 512;

/// What the four moves do to a tile with a given code.
pub(super) struct Effects {
    pub scores: [u32; CODES],
    /// Four 16-bit changes of score, biased, so that one addition sums all four.
    pub changes: [u64; CODES],
    pub codes: [[Code; CODES]; 4],
}

/// Left, right, up or down, from 0 to 3.
pub(super) fn kind(step: Move) -> usize {
    2 * step.axis as usize + usize::from(step.forward)
}

impl Effects {
    pub fn new(shape: Shape) -> Box<Self> {
        let mut effects =
            Box::new(Self { scores: [0; CODES], changes: [0; CODES], codes: [[0; CODES]; 4] });
        let code = |[down, right]: [usize; 2]| down * ROW + right;
        let score = |[down, right]: [usize; 2]| {
            let a = gap(down, shape.height());
            let b = gap(right, shape.width());
            (a * a + b * b + a + b) as u32
        };
        for offsets in (0..shape.cells()).map(|cell| shape.point(cell)) {
            effects.scores[code(offsets)] = score(offsets);
            for (axis, forward) in
                Axis::BOTH.into_iter().flat_map(|axis| [(axis, false), (axis, true)])
            {
                let step = Move::new(axis, offsets[axis as usize], forward);
                let moved = shape.carry(offsets, step.reversed());
                effects.codes[kind(step)][code(offsets)] = code(moved) as Code;
                let change = BIAS + score(moved) - score(offsets);
                effects.changes[code(offsets)] |= u64::from(change) << (16 * kind(step));
            }
        }
        effects
    }
}
