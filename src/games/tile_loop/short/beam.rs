//! A beam search that draws the tiles towards home, by the sum of their squared distances.
//!
//! The plain distances are added in, which favours bringing a near tile all the way home.

use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use super::super::rules::{Axis, Board, Move, Shape, gap};
use super::cycles;
use crate::search::{Budget, MEGABYTE, Meter, Reservation, Stopped};

/// A tile's offsets from home: the one along its column, times [`ROW`], plus the one along its row.
type Code = u16;
const ROW: usize = Shape::LONGEST_SIDE.next_power_of_two();
const CODES: usize = ROW * ROW;
/// Added to each tile's change of score, to keep it positive.
const BIAS: u32 = 512;
const NARROWEST: usize = 4;
/// More would take too long to free when the search is stopped.
const MOST_MEMORY: usize = 192 * MEGABYTE;
/// The search has stalled after so many layers with no better score.
const PATIENCE: usize = 6;

/// What the four moves do to a tile with a given code.
struct Effects {
    scores: [u32; CODES],
    /// Four 16-bit changes of score, biased, so that one addition sums all four.
    changes: [u64; CODES],
    codes: [[Code; CODES]; 4],
}

fn kind(step: Move) -> usize {
    2 * step.axis as usize + usize::from(step.forward)
}

impl Effects {
    fn new(shape: Shape) -> Box<Self> {
        let mut effects =
            Box::new(Self { scores: [0; CODES], changes: [0; CODES], codes: [[0; CODES]; 4] });
        let code = |[down, right]: [usize; 2]| down * ROW + right;
        let score = |[down, right]: [usize; 2]| {
            let (a, b) = (gap(down, shape.height()), gap(right, shape.width()));
            (a * a + b * b + a + b) as u32
        };
        for offsets in (0..shape.cells()).map(|cell| shape.point(cell)) {
            effects.scores[code(offsets)] = score(offsets);
            for (axis, forward) in
                Axis::BOTH.into_iter().flat_map(|axis| [(axis, false), (axis, true)])
            {
                let step = Move::new(axis, offsets[axis as usize], forward);
                let moved = shape.carry(offsets, step.reversed());
                effects.codes[kind(step)][code(offsets)] = code(moved) as Code;
                let change = BIAS + score(moved) - score(offsets);
                effects.changes[code(offsets)] |= u64::from(change) << (16 * kind(step));
            }
        }
        effects
    }
}

/// The boards that a number of moves has reached.
#[derive(Default)]
struct Layer {
    codes: Vec<Code>,
    scores: Vec<u32>,
    odd: Vec<bool>,
}

impl Layer {
    /// The score and the index of the best even permutation: cycles of three can finish no other.
    fn best_even(&self) -> Option<(u32, usize)> {
        self.scores.iter().copied().zip(0..).filter(|&(_, index)| !self.odd[index]).min()
    }
}

/// How a board was reached: its parent's index, and below that a byte with its move's.
#[derive(Clone, Copy)]
struct Link(u32);

/// How a beam search ended.
pub(super) struct Outcome {
    /// Moves that leave a small and even permutation, unless none was met.
    pub skeleton: Option<Vec<Move>>,
    /// The shortest whole solution met on the way.
    pub solution: Option<Vec<Move>>,
    pub depth: usize,
    pub nodes: u64,
}

pub(super) struct Beam<'a> {
    board: &'a Board,
    moves: Vec<Move>,
    /// For each move, the index of the one that undoes it.
    undoing: Vec<usize>,
    effects: Box<Effects>,
    layer: Layer,
    spare: Layer,
    /// For each layer after the first, how each of its boards was reached.
    links: Vec<Vec<Link>>,
    link_count: usize,
    /// The scores of the layer's children, by parent and then by move.
    children: Vec<u32>,
    /// Fingerprints of boards that were met. A collision only forgets a board, or loses one.
    seen: Vec<u32>,
    meter: Meter<'a>,
    memory: Reservation,
    budget: &'a Budget,
}

impl<'a> Beam<'a> {
    pub fn new(board: &'a Board, budget: &'a Budget) -> Result<Self, Stopped> {
        let (shape, effects) = (board.shape(), Effects::new(board.shape()));
        let code = |cell| board.offset(Axis::Column, cell) * ROW + board.offset(Axis::Row, cell);
        let codes: Vec<Code> = (0..shape.cells()).map(|cell| code(cell) as Code).collect();
        let scores = vec![codes.iter().map(|&code| effects.scores[usize::from(code)]).sum()];
        let moves = shape.moves();
        let undoing = |(index, step): (usize, &Move)| {
            moves.iter().position(|&other| other == step.reversed()).unwrap_or(index)
        };
        Ok(Self {
            board,
            undoing: moves.iter().enumerate().map(undoing).collect(),
            moves,
            effects,
            layer: Layer { codes, scores, odd: vec![board.is_odd()] },
            spare: Layer::default(),
            links: Vec::new(),
            link_count: 0,
            children: Vec::new(),
            seen: vec![0; 1024],
            meter: budget.meter(),
            memory: budget.reserve(0)?,
            budget,
        })
    }

    /// Searches until it stalls, or nothing shorter than `to_beat` can come. The width follows
    /// the clock, so that `depth` layers take about `time`; with no time it stays at its least.
    pub fn run(mut self, time: Duration, depth: usize, mut to_beat: usize) -> Outcome {
        let (began, widest) = (Instant::now(), self.widest(depth));
        let (mut width, mut solution) = (NARROWEST, None);
        let mut best = self.layer.best_even().map(|(score, index)| (score, 0, index));
        while self.links.len() + 1 < to_beat {
            let layer_began = Instant::now();
            if self.grow(width).is_err() {
                break;
            }
            let layer = self.links.len();
            let reached = self.layer.best_even().map(|(score, index)| (score, layer, index));
            best = best.into_iter().chain(reached).min();
            if let Some(moves) = self.finish().filter(|moves| moves.len() < to_beat) {
                to_beat = moves.len();
                solution = Some(moves);
            }
            if layer >= best.map_or(0, |(_, layer, _)| layer) + PATIENCE {
                break;
            }
            let layers_left = depth.saturating_sub(layer).max(depth / 16 + 1);
            let share = time.saturating_sub(began.elapsed()).div_f64(layers_left as f64);
            let pace = share.div_duration_f64(layer_began.elapsed().max(Duration::from_nanos(1)));
            let most = widest.min(16 * self.layer.scores.len());
            width = ((width as f64 * pace.max(0.25)) as usize).min(most).max(NARROWEST);
        }
        let skeleton = best.map(|(_, layer, index)| self.path(layer, index));
        Outcome { skeleton, solution, depth: self.links.len(), nodes: self.meter.nodes() }
    }

    /// The width that `depth` layers have memory for, leaving half of the pool to other jobs.
    fn widest(&self, depth: usize) -> usize {
        let memory = MOST_MEMORY.min(self.budget.free_memory() / 2);
        memory / (self.bytes_per_board() + size_of::<Link>() * (depth + PATIENCE))
    }

    /// Its place in two layers, its children's scores, and its share of `seen`.
    fn bytes_per_board(&self) -> usize {
        2 * (size_of::<Code>() * self.board.shape().cells() + 5) + 4 * self.moves.len() + 32
    }

    fn path(&self, layer: usize, mut index: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(layer);
        for links in self.links[..layer].iter().rev() {
            let Link(link) = links[index];
            moves.push(self.moves[link as usize & 0xff]);
            index = link as usize >> 8;
        }
        moves.reverse();
        moves
    }

    /// The endgame: the shortest solution from the boards with at most one cycle of three left.
    fn finish(&self) -> Option<Vec<Move>> {
        let cells = self.board.shape().cells();
        let near = |codes: &[Code]| codes.iter().filter(|&&code| code != 0).nth(3).is_none();
        (self.layer.codes.chunks_exact(cells).enumerate())
            .filter(|&(index, codes)| !self.layer.odd[index] && near(codes))
            .take_while(|_| self.budget.check().is_ok())
            .map(|(index, _)| self.path(self.links.len(), index))
            .map(|path| cycles::insert(self.board, path, self.budget))
            .min_by_key(Vec::len)
    }

    /// Replaces the layer by the `width` best of its children, less those met before.
    fn grow(&mut self, width: usize) -> Result<(), Stopped> {
        self.budget.check()?;
        let (shape, branching) = (self.board.shape(), self.moves.len());
        let boards = width.max(self.seen.len() / 4) * self.bytes_per_board();
        self.memory.resize(boards + size_of::<Link>() * (self.link_count + width))?;
        if self.seen.len() < 4 * width {
            self.seen = vec![0; (4 * width).next_power_of_two()];
        }
        let (cutoff, mut ties) = self.score_children(width)?;
        let (mut next, mut links) = (std::mem::take(&mut self.spare), Vec::with_capacity(width));
        next.codes.clear();
        next.scores.clear();
        next.odd.clear();
        let parents = self.layer.codes.chunks_exact(shape.cells());
        for (parent, (codes, scores)) in
            parents.zip(self.children.chunks_exact(branching)).enumerate()
        {
            for (index, &score) in scores.iter().enumerate().filter(|(_, score)| **score <= cutoff)
            {
                if score == cutoff && ties == 0 {
                    continue;
                }
                ties -= usize::from(score == cutoff);
                self.meter.tick()?;
                let (start, step) = (next.codes.len(), self.moves[index]);
                next.codes.extend_from_slice(codes);
                let moved = &self.effects.codes[kind(step)];
                shape.shift_with(&mut next.codes[start..], step, |code| {
                    moved[usize::from(code) % CODES]
                });
                if is_new(&mut self.seen, &next.codes[start..]) {
                    next.scores.push(score);
                    next.odd.push(self.layer.odd[parent] ^ shape.flips_parity(step.axis));
                    links.push(Link((parent << 8 | index) as u32));
                } else {
                    next.codes.truncate(start);
                }
            }
        }
        self.link_count += links.capacity();
        self.links.push(links);
        self.spare = std::mem::replace(&mut self.layer, next);
        Ok(())
    }

    /// Fills `children`. Gives the score of the child that is `width`th best, and how many with
    /// that score are within the width.
    fn score_children(&mut self, width: usize) -> Result<(u32, usize), Stopped> {
        let shape = self.board.shape();
        let reach = BIAS * shape.height().max(shape.width()) as u32;
        let least = self.layer.scores.iter().min().map_or(0, |least| least.saturating_sub(reach));
        let mut tally = vec![0_u32; 2 * reach as usize];
        let lanes: Vec<(usize, usize, u32)> = (self.moves.iter())
            .map(|&step| {
                let line = step.axis as usize * ROW + step.line();
                (line, 16 * kind(step), BIAS * shape.length(step.axis) as u32)
            })
            .collect();
        self.children.clear();
        let mut sums = [0_u64; 2 * ROW];
        for (parent, (codes, &score)) in
            self.layer.codes.chunks_exact(shape.cells()).zip(&self.layer.scores).enumerate()
        {
            self.meter.tick()?;
            let (rows, columns) = sums.split_at_mut(ROW);
            columns[..shape.width()].fill(0);
            for (row, codes) in rows.iter_mut().zip(codes.chunks_exact(shape.width())) {
                *row = 0;
                for (column, &code) in columns.iter_mut().zip(codes) {
                    let change = self.effects.changes[usize::from(code) % CODES];
                    *row += change;
                    *column += change;
                }
            }
            let start = self.children.len();
            self.children.extend(lanes.iter().map(|&(line, shift, bias)| {
                score + u32::from((sums[line % (2 * ROW)] >> shift) as u16) - bias
            }));
            if let Some(links) = self.links.last() {
                self.children[start + self.undoing[links[parent].0 as usize & 0xff]] = u32::MAX;
            }
            for &child in &self.children[start..] {
                if let Some(count) = tally.get_mut((child - least) as usize) {
                    *count += 1;
                }
            }
        }
        let mut room = width;
        for (score, &count) in (least..).zip(&tally) {
            if count as usize >= room {
                return Ok((score, room));
            }
            room -= count as usize;
        }
        Ok((least + 2 * reach, 0))
    }
}

fn is_new(seen: &mut [u32], codes: &[Code]) -> bool {
    let hash = FxBuildHasher.hash_one(codes);
    let (slot, fingerprint) = (hash as usize & (seen.len() - 1), (hash >> 32) as u32);
    std::mem::replace(&mut seen[slot], fingerprint) != fingerprint
}
