//! A part-solved puzzle, and the propagation that narrows it.
//!
//! A placed ship leaves the board, with its surroundings and its share of the clues, so what
//! remains is always a smaller puzzle of the same kind.

use multiversion::multiversion;

use crate::games::bimaru::grid::{
    Axis, ByAxis, Grid, Lines, MAX_SIDE, Shape, Ship, beside, bits, flanks, run_cover, run_starts,
    span,
};
use crate::games::bimaru::puzzle::{Hint, Puzzle};
use crate::input::Size;

/// What is left cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dead;

/// The ships of one length that are still to be placed.
#[derive(Clone, Copy, Debug)]
pub(in crate::games::bimaru) struct Class {
    pub length: usize,
    pub left: usize,
    /// Where one may start. Ships of length 1 count as lying across.
    pub starts: ByAxis<Lines>,
    /// The number of bits in `starts`.
    pub options: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub size: Size,
    /// Cells that a ship still to be placed may cover.
    pub free: Grid,
    /// Cells that one must.
    pub must: Grid,
    /// The clues, less the placed ships. A line with no clue has `NO_CLUE`.
    pub need: ByAxis<[u8; MAX_SIDE]>,
    /// The placed ships' cells, by rows.
    placed: Lines,
    /// Lines that changed since their clue was last applied.
    dirty: ByAxis<u32>,
}

pub(super) const NO_CLUE: u8 = u8::MAX;

#[derive(Debug)]
pub(super) struct State {
    pub board: Board,
    /// Longest first.
    pub classes: Vec<Class>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { board: self.board, classes: self.classes.clone() }
    }

    /// Keeps the allocation, which the derived version would not.
    fn clone_from(&mut self, source: &Self) {
        self.board = source.board;
        self.classes.clone_from(&source.classes);
    }
}

impl State {
    /// The puzzle must have no plain contradiction, which bounds its clues and lengths.
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut board = Board {
            size,
            free: Grid::full(size),
            must: Grid::default(),
            need: ByAxis([[NO_CLUE; MAX_SIDE]; 2]),
            placed: Lines::default(),
            dirty: ByAxis([u32::MAX; 2]),
        };
        for (axis, line, clue) in puzzle.given_clues() {
            board.need[axis][line] = clue as u8;
        }
        let class = |(length, left)| {
            let down = if length == 1 { Lines::default() } else { board.free[Axis::Down] };
            Class { length, left, starts: ByAxis([board.free[Axis::Across], down]), options: 0 }
        };
        let mut state = Self { classes: puzzle.classes().map(class).collect(), board };
        for hint in puzzle.hints() {
            state.apply(*hint);
        }
        state
    }

    fn apply(&mut self, Hint { row, column, cell }: Hint) {
        if cell == Shape::Water {
            return self.board.flood(Axis::Across, row, 1 << column);
        }
        self.board.fill(Axis::Across, row, 1 << column);
        for axis in Axis::BOTH {
            let (line, place) = axis.orient(row, column);
            for class in &mut self.classes {
                let (first, covering) = (1 << place, class.covering(place));
                let last = (1u32 << place) >> (class.length - 1);
                let showing = match cell.heading() {
                    _ if cell == Shape::Ship => covering,
                    _ if class.length == 1 => u32::from(cell == Shape::Circle) << place,
                    Some((along, step)) if along == axis => {
                        if step > 0 {
                            first
                        } else {
                            last
                        }
                    }
                    None if cell == Shape::Middle => covering & !first & !last,
                    _ => 0,
                };
                class.starts[axis][line] &= !covering | showing;
            }
        }
    }

    /// Once propagation has left no ship to place, this is a solution.
    pub fn is_complete(&self) -> bool {
        self.classes.is_empty()
    }

    pub fn placed(&self) -> Grid {
        self.board.placed.into()
    }

    /// `ship` must be an option of a propagated state.
    pub fn place(&mut self, ship: Ship) {
        let index = self.class_of(ship);
        self.classes[index].left -= 1;
        if self.classes[index].left == 0 {
            self.classes.remove(index);
        }
        self.board.place(ship);
    }

    pub fn forbid(&mut self, ship: Ship) {
        let (index, (line, start)) = (self.class_of(ship), ship.position());
        self.classes[index].starts[ship.direction][line] &= !(1 << start);
    }

    fn class_of(&self, ship: Ship) -> usize {
        let index = self.classes.iter().position(|class| class.length == ship.length);
        index.expect("the ship is one of the options")
    }

    pub fn propagate(&mut self) -> Result<(), Dead> {
        propagate(self)
    }

    pub fn heap_bytes(&self) -> usize {
        self.classes.capacity() * size_of::<Class>()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn propagate(State { board, classes }: &mut State) -> Result<(), Dead> {
    loop {
        board.apply_clues()?;
        let (mut cover, mut links) = (ByAxis::default(), ByAxis::default());
        for class in classes.iter_mut() {
            class.narrow(board, &mut cover, &mut links)?;
        }
        board.apply_options(&cover, &links)?;
        if board.dirty == ByAxis([0, 0]) {
            return Ok(());
        }
    }
}

impl Class {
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

    /// Drops the starts that the board rules out. Adds the cells that the others cover to
    /// `cover`, and those of them that a ship would go on from to `links`.
    #[inline(always)]
    pub(super) fn narrow(
        &mut self,
        board: &Board,
        cover: &mut ByAxis<Lines>,
        links: &mut ByAxis<Lines>,
    ) -> Result<(), Dead> {
        let (length, mut options, mut room) = (self.length, 0, 0);
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size).min(MAX_SIDE) {
                let starts = &mut self.starts[axis][line];
                if *starts == 0 {
                    continue;
                }
                *starts = board.fitting(axis, line, length, *starts);
                options += starts.count_ones() as usize;
                let (mut open, mut need) =
                    (u64::from(*starts), usize::from(board.need[axis][line]));
                while open != 0 && need >= length && room < self.left {
                    open &= u64::MAX << (open.trailing_zeros() as usize + length + 1);
                    (need, room) = (need - length, room + 1);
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

impl Board {
    /// The odds that one of a line's undecided cells is a ship cell, in a propagated state.
    pub fn odds(&self, axis: Axis, line: usize) -> f32 {
        let need = u32::from(self.need[axis][line]);
        if need == u32::from(NO_CLUE) {
            return 0.25;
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

    fn place(&mut self, ship: Ship) {
        let (axis, (line, start)) = (ship.direction, ship.position());
        let cells = span(start, ship.length);
        self.must.remove(axis, line, cells);
        for near in [line.wrapping_sub(1), line, line + 1] {
            self.flood(axis, near, cells | beside(cells));
        }
        for (row, column) in ship.cells() {
            self.placed[row] |= 1 << column;
            for (axis, line) in [(Axis::Across, row), (Axis::Down, column)] {
                let need = &mut self.need[axis][line];
                *need -= u8::from(*need != NO_CLUE);
            }
        }
    }

    /// Floods the lines that are full, and fills those with just enough room.
    #[inline(always)]
    fn apply_clues(&mut self) -> Result<(), Dead> {
        while let Some(axis) = Axis::BOTH.into_iter().find(|axis| self.dirty[*axis] != 0) {
            for line in bits(std::mem::take(&mut self.dirty[axis])) {
                let (free, must) = (self.free[axis][line], self.must[axis][line]);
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

    /// Those of `starts` where a ship fits the free cells, touches no other and keeps to the clue.
    #[inline(always)]
    fn fitting(&self, axis: Axis, line: usize, length: usize, starts: u32) -> u32 {
        let (must, need) = (self.must[axis][line], usize::from(self.need[axis][line]));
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
    fn apply_options(&mut self, cover: &ByAxis<Lines>, links: &ByAxis<Lines>) -> Result<(), Dead> {
        for row in 0..self.size.height.min(MAX_SIDE) {
            for column in bits(self.free[Axis::Across][row] & !cover[Axis::Across][row]) {
                if cover[Axis::Down][column] >> row & 1 == 0 {
                    self.flood(Axis::Across, row, 1 << column);
                }
            }
        }
        for axis in Axis::BOTH {
            for line in 0..axis.lines(self.size).min(MAX_SIDE) {
                let (must, links) = (self.must[axis][line], links[axis][line]);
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
        let (free, need) = (self.free[axis][line], self.need[axis][line]);
        if need == NO_CLUE || 2 * u32::from(need) < free.count_ones() {
            return Ok(());
        }
        let rivals = free & free >> 1 & !links;
        // Packing greedily from either end gives the most cells; where both agree there is no choice.
        let (mut from_start, mut open) = (free, rivals);
        while open != 0 {
            let pair = open & open.wrapping_neg();
            from_start &= !(pair << 1);
            open &= !(pair | pair << 1);
        }
        if from_start.count_ones() < u32::from(need) {
            return Err(Dead);
        }
        if from_start.count_ones() == u32::from(need) {
            let (mut from_end, mut open) = (free, rivals);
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
