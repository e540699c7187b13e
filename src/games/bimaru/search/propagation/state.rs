//! A part-solved puzzle, and the loop that narrows it to a fixed point.
//!
//! A placed ship leaves the board, with its surroundings and its share of the clues, so what
//! remains is always a smaller puzzle of the same kind.

use multiversion::multiversion;

use super::board::{Board, Dead};
use super::ship_class::ShipClass;
use super::sum::Sum;
use super::sums::Sums;
use crate::games::bimaru::rules::{
    Axis, ByAxis, Grid, Hint, Lines, Numbering, Puzzle, Shape, Ship, plain_contradiction,
};

/// The board, and the ships that are still to be placed on it.
#[derive(Debug)]
pub(crate) struct State {
    pub board: Board,
    /// Longest first.
    pub classes: Vec<ShipClass>,
    sums: Option<Sums>,
}

/// What a search may try, and later rule out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Guess {
    Ship(Ship),
    /// The cell at this row and column is a ship cell.
    Cell(usize, usize),
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { board: self.board, classes: self.classes.clone(), sums: self.sums.clone() }
    }

    /// Keeps the allocation, which the derived version would not.
    fn clone_from(&mut self, source: &Self) {
        self.board = source.board;
        self.classes.clone_from(&source.classes);
        self.sums.clone_from(&source.sums);
    }
}

impl State {
    /// The propagated state before any choice, or `None` if that shows there is no solution.
    pub fn root(puzzle: &Puzzle) -> Option<Self> {
        if plain_contradiction(puzzle, Numbering::default()).is_some() {
            return None;
        }
        let mut state = Self::new(puzzle);
        state.propagate().ok()?;
        Some(state)
    }

    /// The puzzle must have no plain contradiction, which bounds its clues and lengths.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let board = Board::new(puzzle);
        let class = |(length, left)| {
            let down = if length == 1 { Lines::default() } else { board.free[Axis::Down] };
            ShipClass { length, left, starts: ByAxis([board.free[Axis::Across], down]), options: 0 }
        };
        let classes = puzzle.classes().map(class).collect();
        let mut state = Self { classes, board, sums: Sums::of(puzzle) };
        for &hint in puzzle.hints() {
            if hint.shape != Shape::Water {
                state.board.fill(Axis::Across, hint.row, 1 << hint.column);
            }
            state.restrict(hint);
        }
        for (row, segments) in puzzle.variants().segments.iter().flatten().enumerate() {
            for (column, &shape) in segments.iter().enumerate() {
                state.restrict(Hint { row, column, shape });
            }
        }
        for number in &puzzle.variants().numbers {
            state.restrict(Hint::new(number.row, number.column, Shape::Water));
        }
        state
    }

    /// Keeps only those placements over a cell that would show this shape in it.
    fn restrict(&mut self, Hint { row, column, shape }: Hint) {
        if shape == Shape::Water {
            return self.board.flood(Axis::Across, row, 1 << column);
        }
        for axis in Axis::BOTH {
            let (line, place) = axis.orient(row, column);
            for class in &mut self.classes {
                let first = 1 << place;
                let covering = class.covering(place);
                let last = (1u32 << place) >> (class.length - 1);
                let showing = match shape.heading() {
                    _ if shape == Shape::Ship => covering,
                    _ if class.length == 1 => u32::from(shape == Shape::Circle) << place,
                    Some((along, 1)) if along == axis => first,
                    Some((along, _)) if along == axis => last,
                    None if shape == Shape::Middle => covering & !first & !last,
                    _ => 0,
                };
                class.starts[axis][line] &= !covering | showing;
            }
        }
    }

    /// The variants' constraints, apart from the segments, which only take placements away.
    pub fn sums(&self) -> &[Sum] {
        self.sums.as_ref().map_or(&[], |sums| &sums.all)
    }

    /// Those that may have a cell left to decide.
    pub fn open_sums(&self) -> impl Iterator<Item = &Sum> {
        self.sums.iter().flat_map(Sums::open)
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
        let index = self.class_of(ship);
        let (line, start) = ship.position();
        self.classes[index].starts[ship.direction][line] &= !(1 << start);
    }

    #[inline]
    pub fn assume(&mut self, guess: Guess) {
        match guess {
            Guess::Ship(ship) => self.place(ship),
            Guess::Cell(row, column) => self.board.fill(Axis::Across, row, 1 << column),
        }
    }

    #[inline]
    pub fn rule_out(&mut self, guess: Guess) {
        match guess {
            Guess::Ship(ship) => self.forbid(ship),
            Guess::Cell(row, column) => self.board.flood(Axis::Across, row, 1 << column),
        }
    }

    fn class_of(&self, ship: Ship) -> usize {
        let index = self.classes.iter().position(|class| class.length == ship.length);
        index.expect("the ship is one of the options")
    }

    pub fn propagate(&mut self) -> Result<(), Dead> {
        propagate(self)
    }

    /// The most levels that a search from here can have: one for each guess, and its own. Cells are
    /// guessed only where there are sums.
    pub fn levels(&self) -> usize {
        let cells = if self.sums.is_some() { self.board.free.cells().count() } else { 0 };
        1 + cells + self.classes.iter().map(|class| class.left).sum::<usize>()
    }

    pub fn heap_bytes(&self) -> usize {
        let of_sums = self.sums.as_ref().map_or(0, Sums::heap_bytes);
        self.classes.capacity() * size_of::<ShipClass>() + of_sums
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn propagate(State { board, classes, sums }: &mut State) -> Result<(), Dead> {
    loop {
        board.apply_unclued_need()?;
        board.apply_clues()?;
        if let Some(sums) = sums {
            sums.apply(board, classes)?;
            // The ships' options cost more to narrow, so they wait until the sums are done.
            if board.dirty != ByAxis([0, 0]) {
                continue;
            }
        }
        let mut cover = ByAxis::default();
        let mut links = ByAxis::default();
        for class in classes.iter_mut() {
            class.narrow(board, &mut cover, &mut links)?;
        }
        board.apply_options(&cover, &links)?;
        if board.dirty == ByAxis([0, 0]) {
            return Ok(());
        }
    }
}
