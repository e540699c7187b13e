//! The ships of one length, and the places that they have left.

use super::board::{Board, Dead};
use crate::games::bimaru::rules::{Axis, ByAxis, Lines, MAX_SIDE, Ship, bits, run_cover, span};
use crate::input::Size;

/// The ships of one length that are still to be placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShipClass {
    pub length: usize,
    pub left: usize,
    /// Where one may start. Ships of length 1 count as lying across.
    pub starts: ByAxis<Lines>,
    /// The number of bits in `starts`.
    pub options: usize,
}

impl ShipClass {
    /// The starts from which a ship would cover `place`.
    pub fn covering(&self, place: usize) -> u32 {
        let first = (place + 1).saturating_sub(self.length);
        span(first, place + 1 - first)
    }

    /// The options that cover a cell.
    pub fn ships_over(&self, (row, column): (usize, usize)) -> impl Iterator<Item = Ship> {
        Axis::BOTH.into_iter().flat_map(move |axis| {
            let (line, place) = axis.orient(row, column);
            let starts = bits(self.starts[axis][line] & self.covering(place));
            starts.map(move |start| Ship::along(axis, line, start, self.length))
        })
    }

    pub fn ships(&self, size: Size) -> impl Iterator<Item = Ship> {
        let lines = Axis::BOTH
            .into_iter()
            .flat_map(move |axis| (0..axis.lines(size)).map(move |line| (axis, line)));
        lines.flat_map(move |(axis, line)| {
            bits(self.starts[axis][line])
                .map(move |start| Ship::along(axis, line, start, self.length))
        })
    }

    /// Drops the options that cover all of the `length` cells from `first` along an axis.
    #[inline(always)]
    pub(super) fn forbid_over_run(&mut self, axis: Axis, first: (usize, usize), length: usize) {
        let (line, place) = axis.orient(first.0, first.1);
        self.starts[axis][line] &= !(self.covering(place) & self.covering(place + length - 1));
    }

    /// Drops the starts that the board rules out. Adds the cells that the others cover to
    /// `cover`, and those of them that a ship would go on from to `links`.
    #[inline(always)]
    pub(super) fn narrow(
        &mut self,
        board: &Board,
        cover: &mut ByAxis<Lines>,
        links: &mut ByAxis<Lines>,
    ) -> Result<(), Dead> {
        let length = self.length;
        let mut options = 0;
        // How many of these ships could be packed in, if each line were taken alone.
        let mut room = 0;
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size).min(MAX_SIDE) {
                let starts = &mut self.starts[axis][line];
                if *starts == 0 {
                    continue;
                }
                *starts = board.fitting(axis, line, length, *starts);
                options += starts.count_ones() as usize;
                let mut open = u64::from(*starts);
                let mut need = usize::from(board.need[axis][line]);
                while open != 0 && need >= length && room < self.left {
                    open &= u64::MAX << (open.trailing_zeros() as usize + length + 1);
                    need -= length;
                    room += 1;
                }
                let linked = if length > 1 { run_cover(*starts, length - 1) } else { 0 };
                links[axis][line] |= linked;
                cover[axis][line] |= *starts | linked << 1;
            }
        }
        self.options = options;
        if room < self.left { Err(Dead) } else { Ok(()) }
    }
}
