//! IDA* on a board of any shape, with no tables.

use super::advance::Advance;
use super::position::Position;
use crate::games::tile_loop::rules::{Axis, Board, Move};
use crate::search::{Budget, Stopped};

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

/// The stack is explicit so that the search can be paused.
pub(super) struct AnyShapeSearch {
    position: Position,
    moves: Vec<Move>,
    root: Frame,
    path: Vec<Frame>,
    bound: usize,
    /// 2 if all solutions have lengths of one parity.
    stride: usize,
    /// The axis whose moves are odd, if only one's are: the board fixes their number's parity.
    odd_axis: Option<Axis>,
    nodes: u64,
}

impl AnyShapeSearch {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let flips = |axis| shape.flips_parity(axis);
        let mut search = Self {
            position: Position::new(board),
            moves: shape.moves(),
            root: Frame { arrival: None, next: 0, needs: [0; 2], odd: board.is_odd() },
            path: Vec::new(),
            bound: 0,
            stride: 1,
            odd_axis: Axis::BOTH.into_iter().find(|&axis| flips(axis) && !flips(axis.other())),
            nodes: 0,
        };
        search.root.needs = Axis::BOTH.map(|axis| search.need(axis, search.root.odd));
        search.bound = search.root.needs.iter().sum::<i32>() as usize;
        if let Some(odd) = board.length_is_odd() {
            search.bound += (search.bound + usize::from(odd)) % 2;
            search.stride = 2;
        }
        search
    }

    /// The length being tried. No solution is shorter.
    pub fn bound(&self) -> usize {
        self.bound
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// See `IdaStar::advance`.
    pub fn advance(
        &mut self,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Advance, Stopped> {
        let pause = self.nodes.saturating_add(nodes);
        while self.bound <= most {
            if self.path.is_empty() {
                self.path.push(self.root);
            }
            while let Some(&frame) = self.path.last() {
                if frame.needs == [0; 2] {
                    let arrivals = self.path.iter().filter_map(|frame| frame.arrival);
                    return Ok(Advance::Solved(
                        arrivals.map(|arrival| self.moves[arrival.index]).collect(),
                    ));
                }
                if self.nodes == pause {
                    return Ok(Advance::Paused);
                }
                self.nodes += 1;
                if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
                    budget.check()?;
                }
                self.descend_or_return(frame);
            }
            self.bound += self.stride;
        }
        Ok(Advance::NoneWithin)
    }

    /// The heuristic for one axis: the fewest moves along it that are still needed.
    fn need(&self, axis: Axis, odd: bool) -> i32 {
        let moves = self.position.travel[axis as usize].moves();
        if self.odd_axis == Some(axis) { moves + (moves + i32::from(odd)) % 2 } else { moves }
    }

    /// Goes down to the next child of `frame` that is within the bound, or else back up.
    fn descend_or_return(&mut self, frame: Frame) {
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
            if needs[axis] <= spare[axis] {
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
