//! What is known of each cell, and the rules that narrow it line by line.

use crate::games::bimaru::rules::{
    Axis, ByAxis, Grid, Lines, MAX_SIDE, Puzzle, Ship, beside, bits, flanks, run_starts, span,
};
use crate::input::Size;

/// What is left cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dead;

/// The cells and clues that are left for the ships not yet placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub size: Size,
    /// Cells that a ship still to be placed may cover.
    pub free: Grid,
    /// Cells that one must.
    pub must: Grid,
    /// The clues, less the placed ships. A line with no clue has `NO_CLUE`.
    pub need: ByAxis<[u8; MAX_SIDE]>,
    /// The lines that have no clue, and the ship cells that they still need between them.
    unclued: ByAxis<u32>,
    pub(super) unclued_need: ByAxis<i32>,
    /// The placed ships' cells, by rows.
    pub(super) placed: Lines,
    /// Lines that changed since their clue was last applied.
    pub(super) dirty: ByAxis<u32>,
}

pub(crate) const NO_CLUE: u8 = u8::MAX;
const ODDS_WITHOUT_A_CLUE: f32 = 0.25;

impl Board {
    /// With the puzzle's clues, and none of its hints.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut board = Self {
            size,
            free: Grid::full(size),
            must: Grid::default(),
            need: ByAxis([[NO_CLUE; MAX_SIDE]; 2]),
            unclued: ByAxis(Axis::BOTH.map(|axis| span(0, axis.lines(size)))),
            unclued_need: ByAxis([puzzle.fleet().iter().sum::<usize>() as i32; 2]),
            placed: Lines::default(),
            dirty: ByAxis([u32::MAX; 2]),
        };
        for (axis, line, clue) in puzzle.counting_clues() {
            board.need[axis][line] = clue as u8;
            board.unclued[axis] &= !(1 << line);
            board.unclued_need[axis] -= clue as i32;
        }
        board
    }

    /// The odds that one of a line's undecided cells is a ship cell, in a propagated state.
    pub fn odds(&self, axis: Axis, line: usize) -> f32 {
        let need = u32::from(self.need[axis][line]);
        if need == u32::from(NO_CLUE) {
            return ODDS_WITHOUT_A_CLUE;
        }
        let ships = need - self.must[axis][line].count_ones();
        let water = self.free[axis][line].count_ones() - need;
        ships as f32 / (water as f32 + 0.5)
    }

    /// Marks cells as water.
    #[inline(always)]
    pub fn flood(&mut self, axis: Axis, line: usize, mask: u32) {
        if line < MAX_SIDE {
            let changed = self.free.remove(axis, line, mask);
            self.touch(axis, line, changed);
        }
    }

    /// Marks cells as ship, and so their diagonal neighbours as water.
    #[inline(always)]
    pub fn fill(&mut self, axis: Axis, line: usize, mask: u32) {
        let changed = self.must.insert(axis, line, mask);
        self.touch(axis, line, changed);
        self.flood(axis, line.wrapping_sub(1), beside(changed));
        self.flood(axis, line + 1, beside(changed));
    }

    #[inline(always)]
    fn touch(&mut self, axis: Axis, line: usize, changed: u32) {
        self.dirty[axis] |= u32::from(changed != 0) << line;
        self.dirty[axis.other()] |= changed;
    }

    #[inline]
    pub(super) fn place(&mut self, ship: Ship) {
        let axis = ship.direction;
        let (line, start) = ship.position();
        let cells = span(start, ship.length);
        self.must.remove(axis, line, cells);
        for near in [line.wrapping_sub(1), line, line + 1] {
            self.flood(axis, near, cells | beside(cells));
        }
        for (row, column) in ship.cells() {
            self.placed[row] |= 1 << column;
            for (axis, line) in [(Axis::Across, row), (Axis::Down, column)] {
                let need = &mut self.need[axis][line];
                self.unclued_need[axis] -= i32::from(*need == NO_CLUE);
                *need -= u8::from(*need != NO_CLUE);
            }
        }
    }

    /// Floods the lines that are full, and fills those with just enough room.
    #[inline(always)]
    pub(super) fn apply_clues(&mut self) -> Result<(), Dead> {
        while let Some(axis) = Axis::BOTH.into_iter().find(|axis| self.dirty[*axis] != 0) {
            for line in bits(std::mem::take(&mut self.dirty[axis])) {
                let free = self.free[axis][line];
                let must = self.must[axis][line];
                let need = u32::from(self.need[axis][line]);
                if must & !free != 0 || must.count_ones() > need {
                    return Err(Dead);
                } else if need == u32::from(NO_CLUE) || free == must && must.count_ones() == need {
                    continue;
                } else if must.count_ones() == need {
                    self.flood(axis, line, !must);
                } else if free.count_ones() == need {
                    self.fill(axis, line, free);
                } else if free.count_ones() < need {
                    return Err(Dead);
                }
            }
        }
        Ok(())
    }

    /// The lines without a clue hold what the clues leave of the fleet, and no more.
    #[inline(always)]
    pub(super) fn apply_unclued_need(&mut self) -> Result<(), Dead> {
        for axis in Axis::BOTH {
            let lines = self.unclued[axis];
            let known: i32 =
                bits(lines).map(|line| self.must[axis][line].count_ones() as i32).sum();
            if known > self.unclued_need[axis] {
                return Err(Dead);
            } else if known == self.unclued_need[axis] {
                bits(lines).for_each(|line| self.flood(axis, line, !self.must[axis][line]));
            }
        }
        Ok(())
    }

    /// Those of `starts` where a ship fits the free cells, touches no other and keeps to the clue.
    #[inline(always)]
    pub(super) fn fitting(&self, axis: Axis, line: usize, length: usize, starts: u32) -> u32 {
        let must = self.must[axis][line];
        let need = match self.need[axis][line] {
            NO_CLUE => self.unclued_need[axis] as usize,
            need => need.into(),
        };
        if need < length {
            return 0;
        }
        let clear = self.free[axis][line] & !flanks(&self.must[axis], line);
        let ends_touch = must << 1 | (u64::from(must) >> length) as u32;
        let mut starts = starts & run_starts(clear, length) & !ends_touch;
        if need < length + must.count_ones() as usize {
            for start in bits(starts) {
                if (must | span(start, length)).count_ones() as usize > need {
                    starts &= !(1 << start);
                }
            }
        }
        starts
    }

    /// Narrows the cells by what the ships' options can still do.
    #[inline(always)]
    pub(super) fn apply_options(
        &mut self,
        cover: &ByAxis<Lines>,
        links: &ByAxis<Lines>,
    ) -> Result<(), Dead> {
        for row in 0..self.size.height.min(MAX_SIDE) {
            for column in bits(self.free[Axis::Across][row] & !cover[Axis::Across][row]) {
                if cover[Axis::Down][column] >> row & 1 == 0 {
                    self.flood(Axis::Across, row, 1 << column);
                }
            }
        }
        for axis in Axis::BOTH {
            for line in 0..axis.lines(self.size).min(MAX_SIDE) {
                let must = self.must[axis][line];
                let links = links[axis][line];
                if must != 0 {
                    self.flood(axis, line, (must & !links) << 1 | (must >> 1) & !links);
                }
                self.apply_spacing(axis, line, links)?;
            }
        }
        Ok(())
    }

    /// Neighbours that no ship links cannot both be ship cells, which limits what a line holds.
    #[inline(always)]
    fn apply_spacing(&mut self, axis: Axis, line: usize, links: u32) -> Result<(), Dead> {
        let free = self.free[axis][line];
        let need = self.need[axis][line];
        if need == NO_CLUE || 2 * u32::from(need) < free.count_ones() {
            return Ok(());
        }
        let rivals = free & free >> 1 & !links;
        // Packing greedily from either end gives the most cells. Where both agree, it is forced.
        let mut from_start = free;
        let mut open = rivals;
        while open != 0 {
            let pair = open & open.wrapping_neg();
            from_start &= !(pair << 1);
            open &= !(pair | pair << 1);
        }
        if from_start.count_ones() < u32::from(need) {
            return Err(Dead);
        }
        if from_start.count_ones() == u32::from(need) {
            let mut from_end = free;
            let mut open = rivals;
            while open != 0 {
                let pair = 1 << open.ilog2();
                from_end &= !pair;
                open &= !(pair | pair >> 1);
            }
            self.fill(axis, line, from_start & from_end);
        }
        Ok(())
    }
}
