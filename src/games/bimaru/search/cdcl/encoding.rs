//! The puzzle as clauses and counters, with a variable for each free cell and each placement.

use super::literal::Literal;
use super::search::Outcome;
use super::solver::Solver;
use crate::games::bimaru::rules::{Axis, Grid, MAX_SIDE, Ship, bits};
use crate::games::bimaru::search::found::Progress;
use crate::games::bimaru::search::propagation::{NO_CLUE, State, Sum, Term};
use crate::search::{Budget, HighWater, Stopped};

/// Twice what a 32x32 board with ships of lengths 1 to 12 needs.
const MOST_LITERALS: usize = 340_000;
/// What the encoding takes for each of those literals, and for each variable.
const BYTES_PER_LITERAL: usize = 32;
const BYTES_PER_VARIABLE: usize = 300;
/// For a node of a sum's decision diagram.
const LITERALS_PER_NODE: usize = 8;
/// How many assignments are made and taken back in the time of a plain node.
const ASSIGNMENTS_PER_NODE: u64 = 20;
/// The solver's memory is measured after so many steps.
const STEPS_BETWEEN_CLAIMS: u64 = 256;

pub(crate) struct CdclSearch {
    solver: Solver,
    /// "This is a ship cell", by row and column.
    cells: [[Literal; MAX_SIDE]; MAX_SIDE],
    free: Grid,
    steps: u64,
    memory: HighWater,
}

impl CdclSearch {
    /// `root` is propagated, and has no ship placed. `None` if it is too big for this method.
    pub fn new(root: &State, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let of_ships: usize =
            root.classes.iter().map(|class| class.options * (class.length + 2)).sum();
        let nodes: usize = root.sums().iter().map(most_nodes).sum();
        let literals = of_ships + nodes * LITERALS_PER_NODE;
        if literals > MOST_LITERALS {
            return Ok(None);
        }
        let board = &root.board;
        let options: usize = root.classes.iter().map(|class| class.options).sum();
        let variables = options + nodes + board.free.cells().count();
        let mut memory = HighWater::new(budget);
        memory.cover(literals * BYTES_PER_LITERAL + variables * BYTES_PER_VARIABLE)?;

        let cells = [[!Literal::TRUE; MAX_SIDE]; MAX_SIDE];
        let mut cdcl = Self { solver: Solver::new(), cells, free: board.free, steps: 0, memory };
        let density = |axis, line| 1.0 - 1.0 / (1.0 + board.odds(axis, line));
        for (row, column) in board.free.cells() {
            cdcl.cells[row][column] =
                cdcl.solver.variable(density(Axis::Across, row) * density(Axis::Down, column));
        }
        for cell in board.must.cells() {
            cdcl.solver.add_clause(&[cdcl.cell(cell)]);
        }
        cdcl.add_ships(root, budget)?;
        cdcl.add_clues(root);
        for sum in root.sums() {
            budget.check()?;
            let term = |term: &Term| (cdcl.cell(term.cell()), term.weight.into());
            let terms = sum.terms.iter().map(term).filter(|&(cell, _)| cell != !Literal::TRUE);
            cdcl.solver.add_sum(&terms.collect::<Vec<_>>(), sum.total);
        }
        Ok(Some(cdcl))
    }

    /// The effort so far, in plain nodes. A conflict on a large board takes many times the
    /// assignments of one on a small board.
    pub fn work(&self) -> u64 {
        self.steps + self.solver.undone / ASSIGNMENTS_PER_NODE
    }

    /// Claims what the next step may add to the learnt clauses.
    pub fn claim_memory(&mut self) -> Result<(), Stopped> {
        if !self.steps.is_multiple_of(STEPS_BETWEEN_CLAIMS) {
            return Ok(());
        }
        // The margin is for the steps until the next claim, and the gaps that clauses leave.
        let bytes = self.solver.bytes();
        self.memory.cover(bytes + bytes / 2)
    }

    /// Searches as far as the next conflict. No solution is found twice.
    pub fn step(&mut self) -> Progress {
        self.steps += 1;
        match self.solver.step() {
            Outcome::Conflict => Progress::Searching,
            Outcome::Unsatisfiable => Progress::Exhausted,
            Outcome::Satisfied => {
                let grid: Grid =
                    self.free.cells().filter(|cell| self.solver.holds(self.cell(*cell))).collect();
                // All solutions have as many ship cells, so any other one lacks one of these.
                let blocking_clause: Vec<Literal> =
                    grid.cells().map(|cell| !self.cell(cell)).collect();
                self.solver.add_clause(&blocking_clause);
                Progress::Found(grid)
            }
        }
    }

    fn cell(&self, (row, column): (usize, usize)) -> Literal {
        self.cells.get(row).and_then(|cells| cells.get(column)).copied().unwrap_or(!Literal::TRUE)
    }

    fn add_clues(&mut self, State { board, .. }: &State) {
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size) {
                let need = board.need[axis][line];
                if need != NO_CLUE {
                    let places = bits(board.free[axis][line]);
                    let cells: Vec<Literal> =
                        places.map(|place| self.cell(axis.orient(line, place))).collect();
                    self.solver.add_exactly(&cells, need.into());
                }
            }
        }
    }

    /// Each length has its number of ships, a ship cell belongs to one, and no corners meet.
    fn add_ships(&mut self, root: &State, budget: &Budget) -> Result<(), Stopped> {
        let mut covers = vec![Vec::new(); MAX_SIDE * MAX_SIDE];
        for class in &root.classes {
            budget.check()?;
            let mut options = Vec::new();
            for ship in class.ships(root.board.size) {
                let placed = self.add_ship(ship);
                ship.cells().for_each(|(row, column)| covers[row * MAX_SIDE + column].push(placed));
                options.push(placed);
            }
            self.solver.add_exactly(&options, class.left);
        }
        for (row, column) in self.free.cells() {
            let water = !self.cell((row, column));
            self.solver.add_clause(&[&[water][..], &covers[row * MAX_SIDE + column]].concat());
            for diagonal in [column.wrapping_sub(1), column + 1] {
                self.solver.add_clause(&[water, !self.cell((row + 1, diagonal))]);
            }
        }
        Ok(())
    }

    /// A variable that holds exactly when the ship's cells are filled and its ends are clear.
    fn add_ship(&mut self, ship: Ship) -> Literal {
        let placed = self.solver.variable(0.0);
        let mut facts: Vec<Literal> = ship.cells().map(|cell| self.cell(cell)).collect();
        for axis in
            Axis::BOTH.into_iter().filter(|axis| ship.length == 1 || *axis == ship.direction)
        {
            let (line, start) = axis.orient(ship.row, ship.column);
            let ends = [start.wrapping_sub(1), start + ship.length];
            facts.extend(ends.map(|place| !self.cell(axis.orient(line, place))));
        }
        for fact in &facts {
            self.solver.add_clause(&[!placed, *fact]);
        }
        let converse: Vec<Literal> = facts.iter().map(|fact| !*fact).chain([placed]).collect();
        self.solver.add_clause(&converse);
        placed
    }
}

/// A bound on its decision diagram. With all weights 1 it is a counter, and has none.
fn most_nodes(sum: &Sum) -> usize {
    let is_counter = sum.terms.iter().all(|term| term.weight == 1);
    if is_counter { 0 } else { sum.terms.len() * (sum.total + 1) }
}
