//! The rules as clauses, with a variable for each cell and for each place of each length.

use super::clauses::{Clauses, FALSE, Full, Literal, TRUE};
use crate::games::bimaru::rules::{Axis, Grid, Puzzle, Shape};

type Cell = (usize, usize);

pub(super) struct Encoding<'a> {
    pub puzzle: &'a Puzzle,
    pub clauses: Clauses<'a>,
}

impl Encoding<'_> {
    pub fn add_all(&mut self, excluded: &[Grid]) -> Result<(), Full> {
        self.forbid_corners_to_meet()?;
        self.add_fleet()?;
        self.add_clues()?;
        for hint in self.puzzle.hints() {
            self.require_shape(TRUE, hint.cell(), hint.shape)?;
        }
        self.add_segments_and_numbers()?;
        excluded.iter().try_for_each(|grid| self.exclude(grid))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Grid::full(self.puzzle.size()).cells()
    }

    /// "This is a ship cell". Off the board, that is false.
    fn ship_at(&self, (row, column): Cell) -> Literal {
        let is_on_board = row < self.puzzle.height() && column < self.puzzle.width();
        if is_on_board { (1 + row * self.puzzle.width() + column) as Literal } else { FALSE }
    }

    /// The same for the cell so many `steps` on.
    fn ship_beside(&self, (row, column): Cell, axis: Axis, steps: isize) -> Literal {
        let (line, place) = axis.orient(row, column);
        self.ship_at(axis.orient(line, place.wrapping_add_signed(steps)))
    }

    /// This keeps ships straight, as well as apart.
    fn forbid_corners_to_meet(&mut self) -> Result<(), Full> {
        for (row, column) in self.cells() {
            for side in [-1, 1] {
                let corner = self.ship_beside((row + 1, column), Axis::Across, side);
                self.clauses.add(&[-self.ship_at((row, column)), -corner])?;
            }
        }
        Ok(())
    }

    /// Each length has its number of ships, and each ship cell belongs to one of them.
    fn add_fleet(&mut self) -> Result<(), Full> {
        let size = self.puzzle.size();
        let mut covers = vec![vec![Vec::new(); size.width]; size.height];
        for (length, count) in self.puzzle.classes() {
            let mut places = Vec::new();
            let axes = if length == 1 { &[Axis::Across][..] } else { &Axis::BOTH };
            for &axis in axes {
                for first in self.cells() {
                    let (line, start) = axis.orient(first.0, first.1);
                    if start + length > axis.other().lines(size) {
                        continue;
                    }
                    let ship = self.define_ship(first, axis, length)?;
                    places.push((ship, 1));
                    for (row, column) in (start..start + length).map(|at| axis.orient(line, at)) {
                        covers[row][column].push(ship);
                    }
                }
            }
            self.clauses.add_sum(&places, count)?;
        }
        for (row, column) in self.cells() {
            covers[row][column].push(-self.ship_at((row, column)));
            self.clauses.add(&covers[row][column])?;
        }
        Ok(())
    }

    /// A run of ship cells, with water at both ends.
    fn define_ship(&mut self, first: Cell, axis: Axis, length: usize) -> Result<Literal, Full> {
        let along = |steps| self.ship_beside(first, axis, steps);
        let mut facts: Vec<Literal> = (0..length as isize).map(along).collect();
        facts.extend([-along(-1), -along(length as isize)]);
        if length == 1 {
            facts.extend([-1, 1].map(|side| -self.ship_beside(first, axis.other(), side)));
        }
        self.clauses.conjunction(&facts)
    }

    fn add_clues(&mut self) -> Result<(), Full> {
        for (axis, line, clue) in self.puzzle.given_clues() {
            let places = 0..axis.other().lines(self.puzzle.size());
            let term = |cell| (self.ship_at(cell), self.puzzle.variants().weight(cell));
            let terms: Vec<_> = places.map(|place| term(axis.orient(line, place))).collect();
            self.clauses.add_sum(&terms, clue)?;
        }
        Ok(())
    }

    fn add_segments_and_numbers(&mut self) -> Result<(), Full> {
        let variants = self.puzzle.variants();
        for cell in self.cells() {
            if let Some(shape) = variants.segment(cell) {
                self.require_shape(self.ship_at(cell), cell, shape)?;
            }
        }
        for number in &variants.numbers {
            self.require_shape(TRUE, number.cell(), Shape::Water)?;
            let neighbours = number.neighbours(self.puzzle.size());
            let terms: Vec<_> = neighbours.map(|cell| (self.ship_at(cell), 1)).collect();
            self.clauses.add_sum(&terms, number.count)?;
        }
        Ok(())
    }

    /// Where `condition` holds, the cell shows this shape.
    fn require_shape(&mut self, condition: Literal, cell: Cell, shape: Shape) -> Result<(), Full> {
        let here = self.ship_at(cell);
        let [left, right] = [-1, 1].map(|side| self.ship_beside(cell, Axis::Across, side));
        let [up, down] = [-1, 1].map(|side| self.ship_beside(cell, Axis::Down, side));
        let facts = match shape {
            Shape::Water => vec![-here],
            Shape::Ship => vec![here],
            Shape::Circle => vec![here, -left, -right, -up, -down],
            Shape::Top => vec![here, -up, down],
            Shape::Bottom => vec![here, up, -down],
            Shape::Left => vec![here, -left, right],
            Shape::Right => vec![here, left, -right],
            Shape::Middle => {
                let across = self.clauses.conjunction(&[left, right])?;
                let upright = self.clauses.conjunction(&[up, down])?;
                self.clauses.add(&[-condition, across, upright])?;
                vec![here]
            }
        };
        facts.into_iter().try_for_each(|fact| self.clauses.add(&[-condition, fact]))
    }

    /// Some cell differs from the grid.
    fn exclude(&mut self, grid: &Grid) -> Result<(), Full> {
        let differs = |cell: Cell| match grid.contains(cell.0, cell.1) {
            true => -self.ship_at(cell),
            false => self.ship_at(cell),
        };
        let clause: Vec<Literal> = self.cells().map(differs).collect();
        self.clauses.add(&clause)
    }
}
