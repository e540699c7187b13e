//! Growing the beam a layer at a time, as wide as the clock allows.

use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use super::effects::{BIAS, CODES, Code, Effects, ROW, kind};
use crate::games::tile_loop::rules::{Axis, Board, Move};
use crate::games::tile_loop::search::insertion::insert;
use crate::search::{Budget, HighWater, MEGABYTE, Meter, Stopped};

const NARROWEST: usize = 4;
/// The bounds on one layer's width, as a multiple of the last's.
const MOST_WIDENING: usize = 16;
const MOST_NARROWING: f64 = 0.25;
/// More would take too long to free when the search is stopped.
const MOST_MEMORY: usize = 192 * MEGABYTE;
/// The search has stalled after so many layers with no better score.
const PATIENCE: usize = 6;
/// The fewest slots for fingerprints, for each board of the width.
const SEEN_PER_BOARD: usize = 4;

/// The boards that a number of moves has reached.
#[derive(Default)]
struct Layer {
    codes: Vec<Code>,
    scores: Vec<u32>,
    odd: Vec<bool>,
}

/// A board of the beam. Of two, the lesser has the better score or, failing that, fewer moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    score: u32,
    depth: usize,
    index: usize,
}

/// How a board was reached: its parent's index, and below that a byte with its move's.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(parent: usize, move_index: usize) -> Self {
        Self((parent << 8 | move_index) as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 8
    }

    fn move_index(self) -> usize {
        self.0 as usize & 0xff
    }
}

/// Where a move's change of score is found among the sums for each line.
struct Lane {
    line: usize,
    shift: usize,
    bias: u32,
}

/// The worst score that is within the width, and how many children with it there is room for.
struct Cutoff {
    score: u32,
    ties: usize,
}

/// How a beam search ended.
pub(crate) struct BeamResult {
    /// Moves that leave a small and even permutation, unless none was met.
    pub skeleton: Option<Vec<Move>>,
    /// The shortest whole solution met on the way.
    pub solution: Option<Vec<Move>>,
    pub depth: usize,
    pub nodes: u64,
}

pub(crate) struct Beam<'a> {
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
    /// How many of them have each score, from the least that one could have.
    tally: Vec<u32>,
    /// Fingerprints of boards that were met. A collision only forgets a board, or loses one.
    seen: Vec<u32>,
    meter: Meter<'a>,
    /// The greatest width so far, which the buffers keep room for.
    room: usize,
    memory: HighWater,
    budget: &'a Budget,
}

impl<'a> Beam<'a> {
    pub fn new(board: &'a Board, budget: &'a Budget) -> Self {
        let shape = board.shape();
        let effects = Effects::new(board.shape());
        let code = |cell| board.offset(Axis::Column, cell) * ROW + board.offset(Axis::Row, cell);
        let codes: Vec<Code> = (0..shape.cells()).map(|cell| code(cell) as Code).collect();
        let scores = vec![codes.iter().map(|&code| effects.scores[usize::from(code)]).sum()];
        let moves = shape.moves();
        let undoing = |(index, step): (usize, &Move)| {
            moves.iter().position(|&other| other == step.reversed()).unwrap_or(index)
        };
        Self {
            board,
            undoing: moves.iter().enumerate().map(undoing).collect(),
            moves,
            effects,
            layer: Layer { codes, scores, odd: vec![board.is_odd()] },
            spare: Layer::default(),
            links: Vec::new(),
            link_count: 0,
            children: Vec::new(),
            tally: Vec::new(),
            seen: vec![0; 1024],
            meter: budget.meter(),
            room: 0,
            memory: HighWater::new(budget),
            budget,
        }
    }

    /// Searches until it stalls, or nothing shorter than `to_beat` can come. The width follows
    /// the clock, so that `depth` layers take about `time`; with no time it stays at its least.
    pub fn run(mut self, time: Duration, depth: usize, mut to_beat: usize) -> BeamResult {
        let began = Instant::now();
        let widest = self.widest(depth);
        let mut width = NARROWEST;
        let mut solution = None;
        let mut best = self.best_even();
        while self.links.len() + 1 < to_beat {
            let layer_began = Instant::now();
            if self.grow(width).is_err() {
                break;
            }
            let layer = self.links.len();
            best = best.into_iter().chain(self.best_even()).min();
            if let Some(moves) = self.finish().filter(|moves| moves.len() < to_beat) {
                to_beat = moves.len();
                solution = Some(moves);
            }
            if layer >= best.map_or(0, |best| best.depth) + PATIENCE {
                break;
            }
            let layers_left = depth.saturating_sub(layer).max(depth / 16 + 1);
            let share = time.saturating_sub(began.elapsed()).div_f64(layers_left as f64);
            let pace = share.div_duration_f64(layer_began.elapsed().max(Duration::from_nanos(1)));
            let most = widest.min(MOST_WIDENING * self.layer.scores.len());
            width = ((width as f64 * pace.max(MOST_NARROWING)) as usize).min(most).max(NARROWEST);
        }
        let skeleton = best.map(|best| self.path(best.depth, best.index));
        BeamResult { skeleton, solution, depth: self.links.len(), nodes: self.meter.nodes() }
    }

    /// The layer's best even permutation: 3-cycles can finish no other.
    fn best_even(&self) -> Option<Reached> {
        let scored = self.layer.scores.iter().copied().zip(0..);
        let (score, index) = scored.filter(|&(_, index)| !self.layer.odd[index]).min()?;
        Some(Reached { score, depth: self.links.len(), index })
    }

    /// The width that `depth` layers have memory for, with a quarter to spare in case it goes deeper.
    fn widest(&self, depth: usize) -> usize {
        let memory = MOST_MEMORY.min(self.budget.free_memory() / 4 * 3);
        memory / (self.bytes_per_board() + size_of::<Link>() * (depth + PATIENCE))
    }

    /// Its place in two layers, its children's scores, and its share of `seen`.
    fn bytes_per_board(&self) -> usize {
        let codes = size_of::<Code>() * self.board.shape().cells();
        let in_a_layer = codes + size_of::<u32>() + size_of::<bool>();
        let children = size_of::<u32>() * self.moves.len();
        // Rounding `seen` up to a power of two may double it.
        let seen = size_of::<u32>() * 2 * SEEN_PER_BOARD;
        2 * in_a_layer + children + seen
    }

    fn path(&self, layer: usize, mut index: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(layer);
        for links in self.links[..layer].iter().rev() {
            let link = links[index];
            moves.push(self.moves[link.move_index()]);
            index = link.parent();
        }
        moves.reverse();
        moves
    }

    /// The endgame: the shortest solution from the boards with at most one 3-cycle left.
    fn finish(&self) -> Option<Vec<Move>> {
        let cells = self.board.shape().cells();
        let mut shortest: Option<Vec<Move>> = None;
        for (index, codes) in self.layer.codes.chunks_exact(cells).enumerate() {
            let mut misplaced = codes.iter().filter(|&&code| code != 0);
            if self.layer.odd[index] || misplaced.nth(3).is_some() {
                continue;
            }
            if self.budget.check().is_err() {
                break;
            }
            let solution = insert(self.board, self.path(self.links.len(), index), self.budget);
            if shortest.as_ref().is_none_or(|held| solution.len() < held.len()) {
                shortest = Some(solution);
            }
        }
        shortest
    }

    /// Replaces the layer by the `width` best of its children, less those met before.
    fn grow(&mut self, width: usize) -> Result<(), Stopped> {
        self.budget.check()?;
        let shape = self.board.shape();
        let branching = self.moves.len();
        self.room = self.room.max(width);
        let boards = self.room * self.bytes_per_board();
        self.memory.cover(boards + size_of::<Link>() * (self.link_count + width))?;
        if self.seen.len() < SEEN_PER_BOARD * width {
            self.seen = vec![0; (SEEN_PER_BOARD * width).next_power_of_two()];
        }
        let Cutoff { score: cutoff, mut ties } = self.score_children(width)?;
        let mut next = std::mem::take(&mut self.spare);
        let mut links = Vec::with_capacity(width);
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
                let start = next.codes.len();
                let step = self.moves[index];
                next.codes.extend_from_slice(codes);
                let moved = &self.effects.codes[kind(step)];
                shape.shift_with(&mut next.codes[start..], step, |code| {
                    moved[usize::from(code) % CODES]
                });
                if is_new(&mut self.seen, &next.codes[start..]) {
                    next.scores.push(score);
                    next.odd.push(self.layer.odd[parent] ^ shape.flips_parity(step.axis));
                    links.push(Link::new(parent, index));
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

    /// Fills `children`, and finds the `width`th best of them from a histogram of their scores.
    fn score_children(&mut self, width: usize) -> Result<Cutoff, Stopped> {
        let shape = self.board.shape();
        let reach = BIAS * shape.height().max(shape.width()) as u32;
        let least = self.layer.scores.iter().min().map_or(0, |least| least.saturating_sub(reach));
        self.tally.clear();
        self.tally.resize(2 * reach as usize, 0);
        let tally = &mut self.tally[..];
        let lane = |&step: &Move| Lane {
            line: step.axis as usize * ROW + step.line(),
            shift: 16 * kind(step),
            bias: BIAS * shape.length(step.axis) as u32,
        };
        let lanes: Vec<Lane> = self.moves.iter().map(lane).collect();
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
            self.children.extend(lanes.iter().map(|&Lane { line, shift, bias }| {
                score + u32::from((sums[line % (2 * ROW)] >> shift) as u16) - bias
            }));
            // Undoing the last move only leads back.
            if let Some(links) = self.links.last() {
                self.children[start + self.undoing[links[parent].move_index()]] = u32::MAX;
            }
            for &child in &self.children[start..] {
                if let Some(count) = tally.get_mut((child - least) as usize) {
                    *count += 1;
                }
            }
        }
        let mut room = width;
        for (score, &count) in (least..).zip(&*tally) {
            if count as usize >= room {
                return Ok(Cutoff { score, ties: room });
            }
            room -= count as usize;
        }
        Ok(Cutoff { score: least + 2 * reach, ties: 0 })
    }
}

fn is_new(seen: &mut [u32], codes: &[Code]) -> bool {
    let hash = FxBuildHasher.hash_one(codes);
    let slot = hash as usize & (seen.len() - 1);
    let fingerprint = (hash >> 32) as u32;
    std::mem::replace(&mut seen[slot], fingerprint) != fingerprint
}
