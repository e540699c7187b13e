//! IDA* on a board of any shape, with no tables.

use super::super::rules::{Axis, Board, Move, Shape, gap};
use super::travel::Travel;
use crate::search::{Budget, Stopped};

const NODES_BETWEEN_CHECKS: u64 = 256;

/// A board as the bound sees it, kept up to date in time proportional to one line.
struct Position {
    shape: Shape,
    /// For each cell and axis, how many steps forward its tile is from home.
    offsets: Vec<[u8; 2]>,
    travel: [Travel; 2],
    /// For each axis and offset, what a step backward and a step forward add to the distance.
    slopes: [[[i8; 2]; 256]; 2],
    /// Those, summed over each line.
    line_slopes: [[[i8; 2]; Shape::LONGEST_SIDE]; 2],
}

impl Position {
    fn new(board: &Board) -> Self {
        let shape = board.shape();
        let offsets: Vec<[u8; 2]> = (0..shape.cells())
            .map(|cell| Axis::BOTH.map(|axis| board.offset(axis, cell) as u8))
            .collect();
        let travel = Axis::BOTH.map(|axis| {
            Travel::new(shape.length(axis), offsets.iter().map(|pair| pair[axis as usize].into()))
        });
        let mut slopes = [[[0; 2]; 256]; 2];
        let mut line_slopes = [[[0; 2]; Shape::LONGEST_SIDE]; 2];
        for axis in Axis::BOTH {
            let (a, length) = (axis as usize, shape.length(axis));
            for (offset, slope) in slopes[a][..length].iter_mut().enumerate() {
                let after = |forward: bool| gap(shape.beside(axis, offset, !forward), length);
                *slope = [false, true].map(|way| after(way) as i8 - gap(offset, length) as i8);
            }
            for (cell, pair) in offsets.iter().enumerate() {
                add(&mut line_slopes[a][shape.point(cell)[a]], slopes[a][usize::from(pair[a])]);
            }
        }
        Self { shape, offsets, travel, slopes, line_slopes }
    }

    /// The steps still needed along a move's axis, once it is made.
    #[inline]
    fn steps_after(&self, step: Move) -> i32 {
        let slope = self.line_slopes[step.axis as usize][step.line()][usize::from(step.forward)];
        self.travel[step.axis as usize].steps + i32::from(slope)
    }

    fn play(&mut self, step: Move) {
        let (shape, axis, line) = (self.shape, step.axis, step.line());
        let (along, across) = (axis as usize, axis.other() as usize);
        self.travel[along].steps = self.steps_after(step);
        let mut place = if step.forward { 0 } else { shape.length(axis) - 1 };
        let mut carried =
            self.offsets[shape.cell(axis, line, shape.beside(axis, place, !step.forward))];
        let mut line_slope = [0; 2];
        for _ in 0..shape.length(axis) {
            let offset = shape.beside(axis, carried[along].into(), !step.forward) as u8;
            self.travel[along].recount(carried[along], offset);
            add(&mut line_slope, self.slopes[along][usize::from(offset)]);
            let mut arriving = carried;
            arriving[along] = offset;
            carried = std::mem::replace(&mut self.offsets[shape.cell(axis, line, place)], arriving);
            let [gained, lost] =
                [arriving, carried].map(|pair| self.slopes[across][usize::from(pair[across])]);
            add(&mut self.line_slopes[across][place], [gained[0] - lost[0], gained[1] - lost[1]]);
            place = shape.beside(axis, place, step.forward);
        }
        self.line_slopes[along][line] = line_slope;
    }
}

#[inline]
fn add(sum: &mut [i8; 2], term: [i8; 2]) {
    *sum = [sum[0] + term[0], sum[1] + term[1]];
}

/// A node on the path from the root.
#[derive(Clone, Copy)]
struct Frame {
    /// The index of the move that led here, and how often in a row it has been made.
    arrival: Option<(usize, usize)>,
    /// The index of the first move not yet tried.
    next: usize,
    /// The fewest row moves, and column moves, that are still needed.
    needs: [i32; 2],
    /// Whether the permutation is odd.
    odd: bool,
}

/// The stack is explicit so that the search can be paused.
pub(super) struct Deepening {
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

impl Deepening {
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

    /// See [`Exact::advance`](super::Exact::advance).
    pub fn advance(
        &mut self,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let pause = self.nodes.saturating_add(nodes);
        while self.bound <= most {
            if self.path.is_empty() {
                self.path.push(self.root);
            }
            while let Some(&frame) = self.path.last() {
                if frame.needs == [0; 2] {
                    let arrivals = self.path.iter().filter_map(|frame| frame.arrival);
                    return Ok(Some(arrivals.map(|(index, _)| self.moves[index]).collect()));
                }
                if self.nodes == pause {
                    return Err(Stopped::Time);
                }
                self.nodes += 1;
                if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
                    budget.check()?;
                }
                self.descend_or_return(frame);
            }
            self.bound += self.stride;
        }
        Ok(None)
    }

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
                self.path.push(Frame { arrival: Some((index, run)), next: 0, needs, odd });
                return;
            }
            self.position.play(step.reversed());
        }
        self.path.pop();
        if let Some((index, _)) = frame.arrival {
            self.position.play(self.moves[index].reversed());
        }
    }

    /// How often in a row a move will have been made, or `None` if another order covers it.
    /// Parallel moves commute, so they go by line.
    fn run_after(&self, frame: Frame, index: usize) -> Option<usize> {
        let Some((previous, run)) = frame.arrival else { return Some(1) };
        let (last, step) = (self.moves[previous], self.moves[index]);
        if last == step {
            return (run < self.position.shape.longest_run(step)).then_some(run + 1);
        }
        (last.axis != step.axis || last.line() < step.line()).then_some(1)
    }
}
