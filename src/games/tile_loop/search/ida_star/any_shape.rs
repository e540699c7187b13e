//! IDA* on a board of any shape, with no tables.

use parking_lot::Mutex;

use super::advance::Advance;
use super::position::Position;
use super::share::{Draw, Share};
use crate::games::tile_loop::rules::{Axis, Board, Move};
use crate::search::{Budget, Stopped, on_each_thread};

const NODES_BETWEEN_CHECKS: u64 = 256;

/// The move that led to a node.
#[derive(Clone, Copy)]
struct Arrival {
    index: usize,
    /// How often in a row it has been made.
    run: usize,
}

/// A node on the path from the root.
#[derive(Clone, Copy)]
struct Frame {
    /// `None` at the root.
    arrival: Option<Arrival>,
    /// The index of the first move not yet tried.
    next: usize,
    /// The fewest row moves, and column moves, that are still needed.
    needs: [i32; 2],
    /// Whether the permutation is odd.
    odd: bool,
}

/// A search that can be paused, and whose passes threads can share.
pub(super) struct AnyShapeSearch {
    /// One for each thread that has taken part.
    walkers: Vec<Walker>,
    draw: Draw,
    bound: usize,
    /// 2 if all solutions have lengths of one parity.
    stride: usize,
    board: Board,
}

impl AnyShapeSearch {
    pub fn new(board: &Board) -> Self {
        let mut walker = Walker::new(board);
        let mut bound = walker.root.needs.iter().sum::<i32>() as usize;
        let mut stride = 1;
        if let Some(odd) = board.length_is_odd() {
            bound += (bound + usize::from(odd)) % 2;
            stride = 2;
        }
        walker.start(bound);
        Self { walkers: vec![walker], draw: Draw::default(), bound, stride, board: board.clone() }
    }

    /// The length being tried. No solution is shorter.
    pub fn bound(&self) -> usize {
        self.bound
    }

    pub fn nodes(&self) -> u64 {
        self.walkers.iter().map(|walker| walker.nodes).sum()
    }

    /// See `IdaStar::advance`.
    pub fn advance(
        &mut self,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Advance, Stopped> {
        while self.walkers.len() < budget.threads() {
            let mut walker = Walker::new(&self.board);
            walker.start(self.bound);
            self.walkers.push(walker);
        }
        for walker in &mut self.walkers {
            walker.pause = walker.nodes.saturating_add(nodes);
        }
        while self.bound <= most {
            self.walk(budget);
            if let Some(moves) = self.walkers.iter().find_map(Walker::solution) {
                return Ok(Advance::Solved(moves));
            }
            if self.walkers.iter().any(|walker| !walker.path.is_empty()) {
                return budget.check().map(|()| Advance::Paused);
            }
            self.bound += self.stride;
            self.draw = Draw::default();
            self.walkers.iter_mut().for_each(|walker| walker.start(self.bound));
        }
        Ok(Advance::NoneWithin)
    }

    /// Goes on until the pass is over, or some walker has a solution or must pause.
    fn walk(&mut self, budget: &Budget) {
        let race = budget.race();
        let waiting = Mutex::new(self.walkers.iter_mut());
        let next = || waiting.lock().next();
        on_each_thread(&race, |_| {
            while let Some(walker) = next() {
                walker.walk(&self.draw, &race);
                if !walker.path.is_empty() {
                    return race.end_race();
                }
            }
        });
    }
}

/// One thread's depth-first search. The stack is explicit so that it can be paused.
// Walkers lie side by side, and two cores must not write to one cache line.
#[repr(align(128))]
struct Walker {
    position: Position,
    moves: Vec<Move>,
    root: Frame,
    /// Empty once its part of the pass is over.
    path: Vec<Frame>,
    bound: usize,
    share: Share,
    /// The axis whose moves are odd, if only one's are: the board fixes their number's parity.
    odd_axis: Option<Axis>,
    nodes: u64,
    /// The count of nodes at which it pauses.
    pause: u64,
}

impl Walker {
    fn new(board: &Board) -> Self {
        let shape = board.shape();
        let flips = |axis| shape.flips_parity(axis);
        let mut walker = Self {
            position: Position::new(board),
            moves: shape.moves(),
            root: Frame { arrival: None, next: 0, needs: [0; 2], odd: board.is_odd() },
            path: Vec::new(),
            bound: 0,
            share: Share::default(),
            odd_axis: Axis::BOTH.into_iter().find(|&axis| flips(axis) && !flips(axis.other())),
            nodes: 0,
            pause: 0,
        };
        walker.root.needs = Axis::BOTH.map(|axis| walker.need(axis, walker.root.odd));
        walker
    }

    fn start(&mut self, bound: usize) {
        self.bound = bound;
        self.share = Share::default();
        self.path.push(self.root);
    }

    fn solution(&self) -> Option<Vec<Move>> {
        let arrivals = self.path.iter().filter_map(|frame| frame.arrival);
        let is_solved = self.path.last()?.needs == [0; 2];
        is_solved.then(|| arrivals.map(|arrival| self.moves[arrival.index]).collect())
    }

    fn walk(&mut self, draw: &Draw, budget: &Budget) {
        while let Some(&frame) = self.path.last() {
            if frame.needs == [0; 2] || self.nodes == self.pause {
                return;
            }
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && budget.check().is_err() {
                return;
            }
            self.descend_or_return(frame, draw);
        }
    }

    /// The heuristic for one axis: the fewest moves along it that are still needed.
    fn need(&self, axis: Axis, odd: bool) -> i32 {
        let moves = self.position.travel[axis as usize].moves();
        if self.odd_axis == Some(axis) { moves + (moves + i32::from(odd)) % 2 } else { moves }
    }

    /// Goes down to the next child of `frame` that is within the bound, or else back up.
    fn descend_or_return(&mut self, frame: Frame, draw: &Draw) {
        let shape = self.position.shape;
        let left = self.bound as i32 - self.path.len() as i32;
        let spare = Axis::BOTH.map(|axis| left - frame.needs[axis.other() as usize]);
        let most_steps = Axis::BOTH.map(|axis| spare[axis as usize] * shape.length(axis) as i32);
        for index in frame.next..self.moves.len() {
            let step = self.moves[index];
            let axis = step.axis as usize;
            if self.position.steps_after(step) > most_steps[axis] {
                continue;
            }
            let Some(run) = self.run_after(frame, index) else { continue };
            self.position.play(step);
            let odd = frame.odd ^ shape.flips_parity(step.axis);
            let mut needs = frame.needs;
            needs[axis] = self.need(step.axis, odd);
            if needs[axis] <= spare[axis]
                && (self.path.len() != Share::DEPTH || self.share.takes_next(draw))
            {
                let depth = self.path.len() - 1;
                self.path[depth].next = index + 1;
                let arrival = Some(Arrival { index, run });
                self.path.push(Frame { arrival, next: 0, needs, odd });
                return;
            }
            self.position.play(step.reversed());
        }
        self.path.pop();
        if let Some(Arrival { index, .. }) = frame.arrival {
            self.position.play(self.moves[index].reversed());
        }
    }

    /// How often in a row a move will have been made, or `None` if another order covers it.
    /// Parallel moves commute, so they go by line.
    fn run_after(&self, frame: Frame, index: usize) -> Option<usize> {
        let Some(Arrival { index: previous, run }) = frame.arrival else { return Some(1) };
        let last = self.moves[previous];
        let step = self.moves[index];
        if last == step {
            return (run < self.position.shape.longest_run(step)).then_some(run + 1);
        }
        (last.axis != step.axis || last.line() < step.line()).then_some(1)
    }
}
