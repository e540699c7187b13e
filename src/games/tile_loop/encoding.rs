//! "Can this board be solved in at most T moves?" as a formula for a SAT solver.
//!
//! Each tile has a variable for every row and every column, at every time. Keeping the two apart
//! makes a step cost n³ clauses on an n × n board, where a variable for every cell would cost n⁴.

use std::fmt::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::rules::{Axis, Board, Move, Shape, gap};
use crate::input::Invalid;
use crate::search::sat::{Literal, Sat};
use crate::search::{Budget, Stopped};

const MOST_CLAUSES: u64 = 2_000_000;
/// CaDiCaL's memory for a clause, with room for those that it learns.
const BYTES_PER_CLAUSE: usize = 256;
const BETWEEN_CHECKS: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub(crate) struct Formula {
    board: Board,
    moves: Vec<Move>,
    /// The limit, less one if parity rules out a solution of just that length.
    steps: usize,
    /// Parity rules out every solution.
    hopeless: bool,
}

type Sink<'a> = &'a mut dyn FnMut(&[Literal]);

impl Formula {
    /// Refuses a formula that would be huge.
    pub fn new(board: &Board, max_moves: usize) -> Result<Self, Invalid> {
        let per_step = clauses_per_step(board.shape());
        if per_step * max_moves as u64 > MOST_CLAUSES {
            let detail = format!(
                "the formula could pass {MOST_CLAUSES} clauses: on a {} board, SAT takes max_moves up to {}",
                board.shape().size(),
                MOST_CLAUSES / per_step,
            );
            return Err(Invalid::new("too-large", detail).at("/puzzle/max_moves"));
        }
        let wrong_parity = board.length_is_odd() == Some(max_moves.is_multiple_of(2));
        let steps = max_moves.checked_sub(wrong_parity.into()).filter(|_| board.is_solvable());
        let (board, moves) = (board.clone(), board.shape().moves());
        Ok(Self { board, moves, steps: steps.unwrap_or(0), hopeless: steps.is_none() })
    }

    /// Moves that solve the board within the limit, if there are any.
    ///
    /// With a large formula CaDiCaL is slow to stop and to free, so it works on another thread
    /// while this one only waits. That thread keeps the reservation until it has tidied up.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped> {
        let clauses = clauses_per_step(self.board.shape()) as usize * self.steps;
        let memory = budget.reserve(clauses * BYTES_PER_CLAUSE)?;
        let (formula, its_budget, (sender, answer)) =
            (self.clone(), budget.clone(), mpsc::channel());
        let work = move || {
            let (_memory, mut sat) = (memory, Sat::new(&its_budget));
            _ = sender.send(formula.solve_on(&mut sat, &its_budget));
        };
        std::thread::Builder::new()
            .name("cadical".into())
            .spawn(work)
            .map_err(|_| Stopped::Memory)?;
        loop {
            match answer.recv_timeout(BETWEEN_CHECKS) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => budget.check()?,
                Err(RecvTimeoutError::Disconnected) => panic!("the SAT solver gave no answer"),
            }
        }
    }

    fn solve_on(&self, sat: &mut Sat, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped> {
        self.write(&mut |clause| sat.add_clause(clause), || budget.check())?;
        let satisfiable = sat.solve()?;
        let played = self.plays().filter(|&(variable, ..)| sat.holds(variable));
        Ok(satisfiable.then(|| played.map(|(.., step)| step).collect()))
    }

    /// The formula in DIMACS, with a comment `c move VARIABLE STEP MOVE` for each move's variable.
    pub fn dimacs(&self) -> String {
        let (mut clauses, mut count) = (String::new(), 0);
        let mut print = |clause: &[Literal]| {
            clause.iter().for_each(|literal| _ = write!(clauses, "{literal} "));
            clauses.push_str("0\n");
            count += 1;
        };
        self.write(&mut print, || Ok(())).expect("nothing stops it");
        let mut text = format!("c tile loop, {}\n", self.board.shape().size());
        text.push_str(
            "c the lines below give a variable, a step from 0, and the move made if true\n",
        );
        for (variable, time, step) in self.plays() {
            _ = writeln!(text, "c move {variable} {time} {step}");
        }
        _ = writeln!(text, "p cnf {} {count}", self.variables());
        text + &clauses
    }

    fn plays(&self) -> impl Iterator<Item = (Literal, usize, Move)> + '_ {
        let at = move |time| {
            self.moves
                .iter()
                .zip(0..)
                .map(move |(&step, index)| (self.play(time, index), time, step))
        };
        (0..self.steps).flat_map(at)
    }

    /// The move with this index is made at `time`. One index past the last means that none is.
    fn play(&self, time: usize, index: usize) -> Literal {
        (1 + time * (self.moves.len() + 1) + index) as Literal
    }

    /// A tile's variables at one time: its columns, its rows, and the four ways that it can move.
    fn tile_variables(&self) -> usize {
        self.board.shape().height() + self.board.shape().width() + 4
    }

    fn variables(&self) -> Literal {
        self.of_tile(0, self.steps + 1, 0) - 1
    }

    fn of_tile(&self, tile: usize, time: usize, index: usize) -> Literal {
        let block = time * self.board.shape().cells() + tile;
        self.play(self.steps, 0) + (block * self.tile_variables() + index) as Literal
    }

    /// The tile is `place` cells along a line of this axis.
    fn at(&self, tile: usize, time: usize, axis: Axis, place: usize) -> Literal {
        self.of_tile(tile, time, axis as usize * self.board.shape().width() + place)
    }

    /// The move at `time` carries the tile along this axis, backward or forward.
    fn carried(&self, tile: usize, time: usize, axis: Axis) -> [Literal; 2] {
        [0, 1].map(|way| {
            self.of_tile(tile, time, self.tile_variables() - 4 + 2 * axis as usize + way)
        })
    }

    fn write(&self, add: Sink, check: impl Fn() -> Result<(), Stopped>) -> Result<(), Stopped> {
        if self.hopeless {
            add(&[1]);
            add(&[-1]);
            return Ok(());
        }
        for time in 0..self.steps {
            check()?;
            self.one_move(time, add);
            self.one_order(time, add);
        }
        for cell in 0..self.board.shape().cells() {
            for axis in Axis::BOTH {
                check()?;
                self.corridor(cell, axis, add);
                for time in 0..self.steps {
                    self.carrying(self.board.tile(cell), time, axis, add);
                    self.motion(self.board.tile(cell), time, axis, add);
                }
            }
        }
        Ok(())
    }

    /// Each step has one move or is idle.
    fn one_move(&self, time: usize, add: Sink) {
        let choices: Vec<Literal> =
            (0..=self.moves.len()).map(|index| self.play(time, index)).collect();
        add(&choices);
        for (index, first) in choices.iter().enumerate() {
            choices[..index].iter().for_each(|second| add(&[-first, -second]));
        }
    }

    /// Breaks symmetry: idle steps come last, parallel moves go by line, and no line goes both
    /// ways or the long way round.
    fn one_order(&self, time: usize, add: Sink) {
        if time + 1 == self.steps {
            return;
        }
        let idle = self.moves.len();
        add(&[-self.play(time, idle), self.play(time + 1, idle)]);
        for (index, &step) in self.moves.iter().enumerate() {
            for (later, &next) in self.moves.iter().enumerate() {
                if next.axis == step.axis && next.line() <= step.line() && next != step {
                    add(&[-self.play(time, index), -self.play(time + 1, later)]);
                }
            }
            let end = time + self.board.shape().longest_run(step);
            if end < self.steps {
                add(&(time..=end).map(|time| -self.play(time, index)).collect::<Vec<_>>());
            }
        }
    }

    /// The tile that starts in `cell` ends at home, and is never out of reach of either.
    fn corridor(&self, cell: usize, axis: Axis, add: Sink) {
        let (shape, tile) = (self.board.shape(), self.board.tile(cell));
        let [start, home] = [cell, tile].map(|cell| shape.point(cell)[axis.other() as usize]);
        add(&[self.at(tile, 0, axis, start)]);
        add(&[self.at(tile, self.steps, axis, home)]);
        for place in 0..shape.length(axis) {
            let [out, back] = [start, home].map(|end| gap(end.abs_diff(place), shape.length(axis)));
            for time in (0..=self.steps).filter(|&time| out > time || back > self.steps - time) {
                add(&[-self.at(tile, time, axis, place)]);
            }
        }
    }

    /// A tile is carried exactly when the line that it is in moves.
    fn carrying(&self, tile: usize, time: usize, axis: Axis, add: Sink) {
        let carried = self.carried(tile, time, axis);
        let mut causes = carried.map(|carried| vec![-carried]);
        for (index, step) in self.moves.iter().enumerate().filter(|(_, step)| step.axis == axis) {
            let (way, play) = (usize::from(step.forward), self.play(time, index));
            let inside = self.at(tile, time, axis.other(), step.line());
            add(&[-play, -inside, carried[way]]);
            add(&[-play, inside, -carried[way]]);
            causes[way].push(play);
        }
        causes.iter().for_each(|clause| add(clause));
    }

    /// Equivalences tie each place to the next time's, so that facts spread from both ends.
    fn motion(&self, tile: usize, time: usize, axis: Axis, add: Sink) {
        let (shape, carried) = (self.board.shape(), self.carried(tile, time, axis));
        for place in 0..shape.length(axis) {
            let [now, stays] = [time, time + 1].map(|time| self.at(tile, time, axis, place));
            add(&[carried[0], carried[1], -now, stays]);
            add(&[carried[0], carried[1], now, -stays]);
            for (carried, forward) in carried.into_iter().zip([false, true]) {
                let next = self.at(tile, time + 1, axis, shape.beside(axis, place, forward));
                add(&[-carried, -now, next]);
                add(&[-carried, now, -next]);
            }
        }
    }
}

/// An upper bound on what one step adds to the formula.
fn clauses_per_step(shape: Shape) -> u64 {
    let lines = shape.height() + shape.width();
    (shape.cells() * (11 * lines + 4) + (2 * lines + 1).pow(2)) as u64
}

#[cfg(test)]
mod tests {
    use super::super::exact::Exact;
    use super::super::generator::scramble;
    use super::*;

    #[test]
    fn the_formula_agrees_with_the_exact_search() {
        let (budget, mut rng) = (Budget::new(Duration::MAX), fastrand::Rng::with_seed(8));
        for _ in 0..80 {
            let shape = Shape::new(rng.usize(2..6), rng.usize(2..6)).unwrap();
            let board = Board::solved(shape).after(&scramble(shape, rng.usize(..6), &mut rng));
            let shortest = Exact::new(&board).advance(9, u64::MAX, &budget).unwrap().unwrap().len();
            for most in shortest.saturating_sub(2)..=shortest + 1 {
                let found = Formula::new(&board, most).unwrap().solve(&budget).unwrap();
                assert_eq!(found.is_some(), most >= shortest, "{board:?} within {most}");
                assert!(
                    found
                        .is_none_or(|moves| moves.len() <= most && board.after(&moves).is_solved())
                );
            }
        }
    }

    #[test]
    fn a_stopped_solver_gives_its_memory_back() {
        let board = Board::random(Shape::new(10, 10).unwrap(), &mut fastrand::Rng::with_seed(13));
        let budget = Budget::new(Duration::from_millis(20));
        let free = budget.free_memory();
        assert_eq!(Formula::new(&board, 80).unwrap().solve(&budget), Err(Stopped::Memory));
        let mut waits = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(waits.any(|_| budget.free_memory() == free));
    }

    #[test]
    fn a_huge_formula_is_refused() {
        let board = Board::solved(Shape::new(20, 20).unwrap());
        assert!(Formula::new(&board, 10).is_ok());
        assert_eq!(Formula::new(&board, u32::MAX as usize).err().unwrap().code, "too-large");
    }
}
