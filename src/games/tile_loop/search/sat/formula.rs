//! The encoding.
//!
//! Each tile has a variable for every row and every column, at every time. Keeping the two apart
//! makes a step cost n³ clauses on an n × n board, where a variable for every cell would cost n⁴.

use std::fmt::Write;

use crate::games::tile_loop::rules::{Axis, Board, Move, Puzzle, Shape, gap};
use crate::input::Invalid;
use crate::search::Stopped;
use crate::search::sat::Literal;

const MOST_CLAUSES: u64 = 2_000_000;

/// A formula in the DIMACS format that is satisfiable exactly when the puzzle can be solved within
/// its `max_moves`. A comment `c move VARIABLE STEP MOVE` names each move's variable.
///
/// # Errors
///
/// If the puzzle has no `max_moves`, or the formula could pass 2,000,000 clauses.
pub fn dimacs(puzzle: &Puzzle) -> Result<String, Invalid> {
    Ok(Formula::of(puzzle)?.dimacs())
}

/// The variable which says that `step` is made at `time`.
struct Play {
    variable: Literal,
    time: usize,
    step: Move,
}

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
                "the formula could pass {MOST_CLAUSES} clauses: \
                 on a {} board, SAT takes max_moves up to {}",
                board.shape().size(),
                MOST_CLAUSES / per_step,
            );
            return Err(Invalid::new("too-large", detail).at("/max_moves"));
        }
        let wrong_parity = board.length_is_odd() == Some(max_moves.is_multiple_of(2));
        let steps = max_moves.checked_sub(wrong_parity.into()).filter(|_| board.is_solvable());
        let moves = board.shape().moves();
        let board = board.clone();
        Ok(Self { board, moves, steps: steps.unwrap_or(0), hopeless: steps.is_none() })
    }

    /// The formula for a puzzle's own limit.
    pub fn of(puzzle: &Puzzle) -> Result<Self, Invalid> {
        let missing =
            || Invalid::new("missing-field", "a formula needs max_moves").at("/max_moves");
        Self::new(&puzzle.board(), puzzle.limit().ok_or_else(missing)?)
    }

    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// An upper bound on its clauses.
    pub(super) fn most_clauses(&self) -> usize {
        clauses_per_step(self.shape()) as usize * self.steps + self.end_clauses()
    }

    /// The clauses, of one literal each, that fix where the tiles start and end.
    fn end_clauses(&self) -> usize {
        self.shape().cells() * self.tile_variables()
    }

    /// An upper bound on the length of [`dimacs`](Self::dimacs), for a reply to be made room for.
    pub fn most_dimacs_bytes(&self) -> usize {
        const HEADING_BYTES: usize = 200;
        const PLAY_COMMENT: &str = "c move 1000000 10000 49d\n";
        // A literal has a sign, and a blank after it.
        let width = |highest: Literal| highest.ilog10() as usize + 3;
        let cells = self.shape().cells();
        let lines = self.shape().height() + self.shape().width();
        let moves = self.moves.len();

        // What a step adds. The moves' variables come first, and so are shorter.
        let play_literals = 3 * cells * moves + 3 * (moves + 1).pow(2);
        let tile_literals = cells * (21 * lines + 4 * moves + 4);
        let step_bytes = play_literals * width(self.play(self.steps, 0))
            + tile_literals * width(self.variables())
            + moves * PLAY_COMMENT.len();

        HEADING_BYTES
            + self.steps * step_bytes
            + self.end_clauses() * width(self.variables())
            + self.most_clauses() * "0\n".len()
    }

    /// The moves of a model, in which `holds` says what is true.
    pub(super) fn moves_in(&self, holds: impl Fn(Literal) -> bool) -> Vec<Move> {
        self.plays().filter(|play| holds(play.variable)).map(|play| play.step).collect()
    }

    /// The formula in DIMACS, with a comment `c move VARIABLE STEP MOVE` for each move's variable.
    pub fn dimacs(&self) -> String {
        let mut clauses = String::with_capacity(self.most_dimacs_bytes());
        let mut count = 0;
        let mut print = |clause: &[Literal]| {
            for literal in clause {
                _ = write!(clauses, "{literal} ");
            }
            clauses.push_str("0\n");
            count += 1;
        };
        self.write(&mut print, || Ok(())).expect("nothing stops it");
        let mut text = format!("c tile loop, {}\n", self.shape().size());
        text.push_str(
            "c the lines below give a variable, a step from 0, and the move made if true\n",
        );
        for Play { variable, time, step } in self.plays() {
            _ = writeln!(text, "c move {variable} {time} {step}");
        }
        _ = writeln!(text, "p cnf {} {count}", self.variables());
        // The heading needs the count, so it is slipped in afterwards, into the same buffer.
        clauses.insert_str(0, &text);
        clauses
    }

    fn plays(&self) -> impl Iterator<Item = Play> + '_ {
        (0..self.steps).flat_map(move |time| {
            let moves = self.moves.iter().enumerate();
            moves.map(move |(index, &step)| Play { variable: self.play(time, index), time, step })
        })
    }

    /// The move with this index is made at `time`. One index past the last means that none is.
    fn play(&self, time: usize, index: usize) -> Literal {
        (1 + time * (self.moves.len() + 1) + index) as Literal
    }

    /// A tile's variables at one time: its columns, its rows, and the four ways that it can move.
    fn tile_variables(&self) -> usize {
        self.shape().height() + self.shape().width() + 4
    }

    fn variables(&self) -> Literal {
        self.of_tile(0, self.steps + 1, 0) - 1
    }

    fn of_tile(&self, tile: usize, time: usize, index: usize) -> Literal {
        let block = time * self.shape().cells() + tile;
        self.play(self.steps, 0) + (block * self.tile_variables() + index) as Literal
    }

    /// The tile is `place` cells along a line of this axis.
    fn at(&self, tile: usize, time: usize, axis: Axis, place: usize) -> Literal {
        self.of_tile(tile, time, axis as usize * self.shape().width() + place)
    }

    /// The move at `time` carries the tile along this axis, backward or forward.
    fn carried(&self, tile: usize, time: usize, axis: Axis) -> [Literal; 2] {
        [0, 1].map(|way| {
            self.of_tile(tile, time, self.tile_variables() - 4 + 2 * axis as usize + way)
        })
    }

    /// Gives each clause to `add`, and asks `check` now and then whether to go on.
    pub(super) fn write(
        &self,
        add: Sink,
        check: impl Fn() -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        if self.hopeless {
            add(&[1]);
            add(&[-1]);
            return Ok(());
        }
        for time in 0..self.steps {
            check()?;
            self.one_move(time, add);
            self.break_symmetry(time, add);
        }
        for cell in 0..self.shape().cells() {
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

    /// Each step has exactly one move or is idle, in the pairwise encoding.
    fn one_move(&self, time: usize, add: Sink) {
        let choices: Vec<Literal> =
            (0..=self.moves.len()).map(|index| self.play(time, index)).collect();
        add(&choices);
        for (index, first) in choices.iter().enumerate() {
            for second in &choices[..index] {
                add(&[-first, -second]);
            }
        }
    }

    /// Symmetry breaking: idle steps come last, parallel moves go by line, and no line goes both
    /// ways or the long way round.
    fn break_symmetry(&self, time: usize, add: Sink) {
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
            let end = time + self.shape().longest_run(step);
            if end < self.steps {
                add(&(time..=end).map(|time| -self.play(time, index)).collect::<Vec<_>>());
            }
        }
    }

    /// The tile that starts in `cell` ends at home, and is never out of reach of either.
    fn corridor(&self, cell: usize, axis: Axis, add: Sink) {
        let shape = self.shape();
        let tile = self.board.tile(cell);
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
            let way = usize::from(step.forward);
            let play = self.play(time, index);
            let inside = self.at(tile, time, axis.other(), step.line());
            add(&[-play, -inside, carried[way]]);
            add(&[-play, inside, -carried[way]]);
            causes[way].push(play);
        }
        for clause in &causes {
            add(clause);
        }
    }

    /// Equivalences tie each place to the next time's, so that facts spread from both ends.
    fn motion(&self, tile: usize, time: usize, axis: Axis, add: Sink) {
        let shape = self.shape();
        let carried = self.carried(tile, time, axis);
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
