//! Growing the beam a layer at a time, as wide as the clock allows.

use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use super::potential::{LANES, Offsets, Scorer};
use super::shortlist::{Child, Link, Shortlist};
use crate::games::tile_loop::rules::{Board, Move};
use crate::games::tile_loop::search::insertion::insert;
use crate::search::{Budget, HighWater, MEGABYTE, Stopped};

const NARROWEST: usize = 8;
/// The bounds on one layer's width, as a multiple of the last's.
const MOST_WIDENING: usize = 16;
const MOST_NARROWING: f64 = 0.25;
/// More would take too long to free when the search is stopped.
const MOST_MEMORY: usize = 192 * MEGABYTE;
/// The search has stalled after so many layers with no better score.
const PATIENCE: usize = 6;
/// A layer keeps its parents' order, so two orders of the same moves meet within a short stretch of
/// it. A table that is small enough for the processor's cache is thus large enough.
const SEEN_SLOTS: usize = 1 << 14;
/// The tiles of the boards that are dealt with between two looks at the budget.
const TILES_BETWEEN_CHECKS: usize = 1 << 16;

/// The boards that a number of moves has reached.
#[derive(Default)]
struct Layer {
    offsets: Vec<Offsets>,
    scores: Vec<f32>,
    odd: Vec<bool>,
}

/// A board of the beam.
#[derive(Clone, Copy)]
struct Reached {
    /// With the cost of its moves.
    score: f32,
    depth: usize,
    index: usize,
}

/// What a beam search aims for.
pub(crate) struct Plan {
    pub time: Duration,
    /// A guess at the layers that it will take.
    pub depth: usize,
    /// The length of the shortest solution so far.
    pub to_beat: usize,
    /// It stalls once its moves gain less than this much score each.
    pub move_cost: f32,
    /// The bytes that it may count on.
    pub memory: usize,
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
    scorer: Scorer,
    layer: Layer,
    spare: Layer,
    /// For each layer after the first, how each of its boards was reached.
    links: Vec<Vec<Link>>,
    link_count: usize,
    shortlist: Shortlist,
    /// Fingerprints of boards that were met. A collision only forgets a board, or loses one.
    seen: Vec<u32>,
    nodes: u64,
    /// The greatest width so far, which the buffers keep room for.
    room: usize,
    memory: HighWater,
    budget: &'a Budget,
}

impl<'a> Beam<'a> {
    /// Each `variant` weighs boards a little differently, and so takes another way.
    pub fn new(board: &'a Board, variant: usize, budget: &'a Budget) -> Self {
        let shape = board.shape();
        let mut scorer = Scorer::new(shape, variant);
        let offsets: Vec<_> = (0..shape.cells()).map(|cell| Offsets::of(board, cell)).collect();
        let scores = vec![scorer.score(&offsets)[0]];
        let moves = shape.moves();
        let undoing = |(index, step): (usize, &Move)| {
            moves.iter().position(|&other| other == step.reversed()).unwrap_or(index)
        };
        Self {
            board,
            undoing: moves.iter().enumerate().map(undoing).collect(),
            moves,
            scorer,
            layer: Layer { offsets, scores, odd: vec![board.is_odd()] },
            spare: Layer::default(),
            links: Vec::new(),
            link_count: 0,
            shortlist: Shortlist::default(),
            seen: vec![0; SEEN_SLOTS],
            nodes: 0,
            room: 0,
            memory: HighWater::new(budget),
            budget,
        }
    }

    /// Searches until it stalls, or nothing shorter than `to_beat` can come. The width follows
    /// the clock, so that `depth` layers take about `time`; with no time it stays at its least.
    pub fn run(mut self, plan: Plan) -> BeamResult {
        let Plan { time, depth, mut to_beat, move_cost, memory } = plan;
        let began = Instant::now();
        let widest = self.widest(depth, memory);
        let mut width = NARROWEST;
        let mut solution = None;
        let mut best = self.best_even(move_cost);
        while self.links.len() + 1 < to_beat {
            let layer_began = Instant::now();
            if self.grow(width).is_err() {
                break;
            }
            let layer = self.links.len();
            best = best
                .into_iter()
                .chain(self.best_even(move_cost))
                .min_by(|a, b| a.score.total_cmp(&b.score));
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
        BeamResult { skeleton, solution, depth: self.links.len(), nodes: self.nodes }
    }

    /// The layer's best even permutation: 3-cycles can finish no other.
    fn best_even(&self, move_cost: f32) -> Option<Reached> {
        let scored = self.layer.scores.iter().copied().zip(0..);
        let even = scored.filter(|&(_, index)| !self.layer.odd[index]);
        let (score, index) = even.min_by_key(|(score, _)| score.to_bits())?;
        let score = score + move_cost * self.links.len() as f32;
        Some(Reached { score, depth: self.links.len(), index })
    }

    /// The width that `depth` layers have room for, with a quarter to spare in case it goes deeper.
    fn widest(&self, depth: usize, memory: usize) -> usize {
        let memory = MOST_MEMORY.min(memory / 4 * 3);
        let each = self.bytes_per_board() + size_of::<Link>() * (depth + PATIENCE);
        Link::MOST_PARENTS.min(memory / each)
    }

    /// Its place in two layers and on the shortlist.
    fn bytes_per_board(&self) -> usize {
        let offsets = size_of::<Offsets>() * self.board.shape().cells();
        let in_a_layer = offsets + size_of::<f32>() + size_of::<bool>();
        2 * in_a_layer + Shortlist::BYTES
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
        for (index, tiles) in self.layer.offsets.chunks_exact(cells).enumerate() {
            let misplaced: u16 = tiles.iter().map(|tile| u16::from(!tile.is_home())).sum();
            if self.layer.odd[index] || misplaced > 3 {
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
        self.room = self.room.max(width);
        let boards = self.room * self.bytes_per_board();
        self.memory.cover(boards + size_of::<Link>() * (self.link_count + width))?;
        self.shortlist_children(width)?;

        let shape = self.board.shape();
        let cells = shape.cells();
        let mut next = std::mem::take(&mut self.spare);
        let mut links = Vec::with_capacity(width);
        next.offsets.clear();
        next.scores.clear();
        next.odd.clear();
        for children in self.shortlist.best().chunks(TILES_BETWEEN_CHECKS / cells) {
            self.budget.check()?;
            for child in children {
                let link = child.link();
                let step = self.moves[link.move_index()];
                let length = shape.length(step.axis);
                let start = next.offsets.len();
                next.offsets
                    .extend_from_slice(&self.layer.offsets[link.parent() * cells..][..cells]);
                shape.shift_with(&mut next.offsets[start..], step, |tile| tile.after(step, length));
                if is_new(&mut self.seen, &next.offsets[start..]) {
                    next.scores.push(child.score());
                    next.odd.push(self.layer.odd[link.parent()] ^ shape.flips_parity(step.axis));
                    links.push(link);
                } else {
                    next.offsets.truncate(start);
                }
            }
        }
        self.nodes += links.len() as u64;
        self.link_count += links.capacity();
        self.links.push(links);
        self.spare = std::mem::replace(&mut self.layer, next);
        Ok(())
    }

    fn shortlist_children(&mut self, width: usize) -> Result<(), Stopped> {
        let cells = self.board.shape().cells();
        let blocks_between_checks = TILES_BETWEEN_CHECKS / (LANES * cells);
        self.shortlist.restart(width);
        for (block, boards) in self.layer.offsets.chunks(LANES * cells).enumerate() {
            if block % blocks_between_checks == 0 {
                self.budget.check()?;
            }
            self.scorer.score(boards);
            let filled = (1 << (boards.len() / cells)) - 1;
            for (index, &step) in self.moves.iter().enumerate() {
                let scores = self.scorer.after(step);
                let cutoff = self.shortlist.cutoff;
                let is_hopeful = |lane: usize| u32::from(scores[lane] < cutoff) << lane;
                let mut hopeful = filled & (0..LANES).map(is_hopeful).sum::<u32>();
                while hopeful != 0 {
                    let lane = hopeful.trailing_zeros() as usize;
                    hopeful &= hopeful - 1;
                    let parent = block * LANES + lane;
                    // Undoing the last move only leads back.
                    let last = self.links.last().map(|links| links[parent].move_index());
                    if last != Some(self.undoing[index]) {
                        self.shortlist.add(Child::new(scores[lane], Link::new(parent, index)));
                    }
                }
            }
        }
        Ok(())
    }
}

fn is_new(seen: &mut [u32], tiles: &[Offsets]) -> bool {
    let hash = FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u8>(tiles));
    let slot = hash as usize % SEEN_SLOTS;
    let fingerprint = (hash >> 32) as u32;
    std::mem::replace(&mut seen[slot], fingerprint) != fingerprint
}
