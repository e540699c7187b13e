//! Alpha-beta below the root, with a capture search at the leaves.
//!
//! Pruning cannot invent a forced result: a node skips moves only once it holds a score that is
//! not a loss, and a pass or an estimate never yields more than an estimate.

use super::super::grid::{Bits, Direction, Grid};
use super::super::moves::{Moves, stop_if};
use super::super::position::{Move, Position};
use super::super::rules::Rules;
use super::Settings;
use super::eval::Evaluator;
use super::order::{Class, Frame, Listed, MAX_PLY, MoveStack};
use super::score::{self, INFINITY, MAX_ESTIMATE, STONE, Score};
use super::table::{self, Bound, Entry, Hint, Table};
use crate::search::{Budget, Stopped};

/// Nodes and listed moves between two looks at the clock: some tens of microseconds.
const WORK_BETWEEN_CHECKS: u64 = 4096;
/// This near the quiet limit, the count is part of a position's key.
const QUIET_HORIZON: u32 = 16;
/// The captures that a leaf tries.
const LEAF_CAPTURES: usize = 3;
/// What an estimate may be off by, for each ply of depth.
const MARGIN: Score = STONE / 2;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether a score is above `alpha`.
    fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    ply: u8,
    window: Window,
    may_pass: bool,
}

impl Node {
    fn child(self, reduction: i32, window: Window) -> Self {
        let depth = self.depth - 1 - reduction;
        Self { depth, ply: self.ply + 1, window: window.flipped(), may_pass: true }
    }
}

pub(super) struct Search<'a, G: Grid> {
    pub grid: G,
    pub rules: &'a Rules,
    pub table: Table,
    pub stack: MoveStack<G::Set>,
    evaluator: Evaluator<'a>,
    budget: &'a Budget,
    nodes: u64,
    max_nodes: u64,
    next_check: u64,
}

impl<'a, G: Grid> Search<'a, G> {
    pub fn new(grid: G, rules: &'a Rules, settings: &Settings<'a>, budget: &'a Budget) -> Self {
        Self {
            grid,
            rules,
            table: Table::new(settings.table_megabytes),
            stack: MoveStack::new(),
            evaluator: Evaluator::new(rules, settings),
            budget,
            nodes: 0,
            max_nodes: settings.nodes,
            next_check: 0,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn grow_table(&mut self) -> Result<(), Stopped> {
        self.table.grow(self.nodes, self.budget)
    }

    /// Counts a node, unless the search must end.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.max_nodes {
            return Err(Stopped::Time);
        }
        self.nodes += 1;
        let work = self.nodes + self.stack.work;
        if work >= self.next_check {
            self.next_check = work + WORK_BETWEEN_CHECKS;
            self.budget.check()?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn moves<'p>(&self, position: &'p Position<G::Set>) -> Moves<'p, G>
    where
        'a: 'p,
    {
        Moves { grid: self.grid, rules: self.rules, position }
    }

    pub fn list(&mut self, position: &Position<G::Set>) -> (Vec<Move<G::Set>>, bool) {
        self.stack.list(self.moves(position))
    }

    /// A score with no search, for a position one ply from the root.
    pub fn glance(&self, position: &Position<G::Set>) -> Score {
        match position.ending(self.grid, self.rules) {
            Some(ending) => score::of_result(ending.result, 1),
            None => {
                let jump = Score::from(position.prey(self.grid).any()) * 2 * STONE;
                self.evaluator.estimate(self.grid, position) + jump
            }
        }
    }

    pub fn remembered_move(&mut self, position: &Position<G::Set>) -> Option<Move<G::Set>> {
        let ongoing = position.ending(self.grid, self.rules).is_none();
        let hint = self.table.get(self.key(position)).filter(|_| ongoing)?.hint;
        self.list(position).0.into_iter().find(|played| Hint::of(played) == hint)
    }

    /// The score of a move at the root, after `tried` others.
    pub fn root_move(
        &mut self,
        position: &Position<G::Set>,
        played: Move<G::Set>,
        depth: i32,
        tried: usize,
        window: Window,
    ) -> Result<Score, Stopped> {
        let after = position.after(&played);
        let class = Class::of(self.grid, &played, &after);
        self.try_move(&after, class, tried, Node { depth, ply: 0, window, may_pass: false })
    }

    fn search(&mut self, position: &Position<G::Set>, node: Node) -> Result<Score, Stopped> {
        let Node { depth, ply, window, .. } = node;
        if depth <= 0 {
            return self.leaf(position, ply, window);
        }
        self.tick()?;
        if let Some(ending) = position.ending(self.grid, self.rules) {
            return Ok(score::of_result(ending.result, ply));
        }
        if score::win(ply + 1) <= window.alpha {
            return Ok(score::win(ply + 1));
        }
        let key = self.key(position);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| self.recall(position, entry, node)) {
            return Ok(score);
        }
        let mut worst = Class::Exposed;
        let mut floor = -INFINITY;
        if window.is_null() && window.beta.abs() < MAX_ESTIMATE && self.is_calm(position) {
            let estimate = self.evaluator.estimate(self.grid, position);
            if let Some(score) = self.stands_well(position, estimate, node)? {
                return Ok(score);
            }
            if depth <= 2 && estimate + MARGIN * depth <= window.alpha {
                (worst, floor) = (Class::Threat, estimate + MARGIN * depth);
            }
        }
        let hint = known.map(|entry| entry.hint).unwrap_or_default();
        let mut frame = self.stack.open(self.moves(position), worst, hint, ply);
        let found = self.try_moves(position, &mut frame, floor, node);
        self.stack.close(&frame);
        let (score, best) = found?;
        self.remember(position, key, score, best.unwrap_or(hint), node);
        Ok(score)
    }

    fn is_calm(&self, position: &Position<G::Set>) -> bool {
        !position.threatened(self.grid).any()
    }

    /// A score of at least beta that needs no move: the estimate is far above it, or even a pass
    /// holds it. In a zugzwang a pass is the best move, so deep cuts are checked by real moves.
    fn stands_well(
        &mut self,
        position: &Position<G::Set>,
        estimate: Score,
        node: Node,
    ) -> Result<Option<Score>, Stopped> {
        let Node { depth, window, .. } = node;
        let has_spare_moves = position.mover.stones > 3 || position.mover.reserve > 0;
        if estimate < window.beta || !has_spare_moves {
            return Ok(None);
        }
        if depth <= 3 && estimate - MARGIN * depth >= window.beta {
            return Ok(Some(estimate - MARGIN * depth));
        }
        if depth < 2 || !node.may_pass {
            return Ok(None);
        }
        let reduction = 2 + depth / 4;
        let pass = Node { may_pass: false, ..node.child(reduction, window) };
        let mut score = -self.search(&position.passed(), pass)?;
        if score >= window.beta && depth >= 7 {
            let check = Node { depth: depth - reduction - 1, may_pass: false, ..node };
            score = self.search(position, check)?;
        }
        Ok((score >= window.beta).then_some(score.min(MAX_ESTIMATE)))
    }

    /// The best score of the frame's moves and `floor`, and the move that raised alpha, if any.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &Position<G::Set>,
        frame: &mut Frame,
        floor: Score,
        mut node: Node,
    ) -> Result<(Score, Option<Hint>), Stopped> {
        let (mut top, mut best, mut tried) = (floor, None, 0);
        while let Some(Listed { played, class }) = self.stack.next(frame, self.moves(position)) {
            if top >= -MAX_ESTIMATE && is_hopeless(class, tried, node.depth) {
                break;
            }
            let score = self.try_move(&position.after(&played), class, tried, node)?;
            tried += 1;
            top = top.max(score);
            if score > node.window.alpha {
                best = Some(Hint::of(&played));
                node.window.alpha = score;
            }
            if score >= node.window.beta {
                self.stack.reward(frame, &played, node.depth);
                break;
            }
        }
        Ok((if frame.complete { top } else { score::short_of_a_loss(top) }, best))
    }

    /// Searches the first move in full, and a later one only as far as it keeps looking better.
    #[inline(always)]
    fn try_move(
        &mut self,
        after: &Position<G::Set>,
        class: Class,
        tried: usize,
        node: Node,
    ) -> Result<Score, Stopped> {
        let Window { alpha, beta } = node.window;
        if tried > 0 {
            let reduction = reduction(class, tried, node);
            let mut score = -self.search(after, node.child(reduction, Window::above(alpha)))?;
            if score > alpha && reduction > 0 {
                score = -self.search(after, node.child(0, Window::above(alpha)))?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(after, node.child(0, node.window))?)
    }

    /// Plays out captures, and threats that cannot be met, before trusting an estimate.
    fn leaf(
        &mut self,
        position: &Position<G::Set>,
        ply: u8,
        mut window: Window,
    ) -> Result<Score, Stopped> {
        self.tick()?;
        if let Some(ending) = position.ending(self.grid, self.rules) {
            return Ok(score::of_result(ending.result, ply));
        }
        let can_jump = position.prey(self.grid).any();
        let mut top = if ply >= MAX_PLY - 1 {
            return Ok(self.evaluator.estimate(self.grid, position));
        } else if self.is_calm(position) || self.can_parry(position) {
            self.evaluator.estimate(self.grid, position)
        } else if can_jump {
            self.evaluator.estimate(self.grid, position) - 2 * STONE
        } else {
            let passed = -self.leaf(&position.passed(), ply + 1, window.flipped())?;
            passed.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
        };
        if !can_jump || top >= window.beta {
            return Ok(top);
        }
        let mut frame = self.stack.open(self.moves(position), Class::Capture, Hint::default(), ply);
        for _ in 0..LEAF_CAPTURES {
            let Some(next) = self.stack.next(&mut frame, self.moves(position)) else { break };
            window.alpha = window.alpha.max(top);
            top = top.max(-self.leaf(&position.after(&next.played), ply + 1, window.flipped())?);
            if top >= window.beta {
                break;
            }
        }
        self.stack.close(&frame);
        Ok(top)
    }

    /// Whether a drop or step leaves the opponent no jump: it must move a threatened stone, or
    /// fill the cell behind one.
    fn can_parry(&self, position: &Position<G::Set>) -> bool {
        let (grid, threatened) = (self.grid, position.threatened(self.grid));
        let behind = Direction::ALL.into_iter().fold(G::Set::EMPTY, |behind, way| {
            behind | grid.shift(grid.shift(position.waiter.board, way) & threatened, way)
        });
        let parries = |played| stop_if(!position.after(&played).prey(grid).any());
        self.moves(position).plain_touching(behind, threatened, parries).is_break()
    }

    #[inline(always)]
    pub fn key(&self, position: &Position<G::Set>) -> u64 {
        table::key(position, self.rules.quiet_plies_left(position.quiet).min(QUIET_HORIZON))
    }

    /// Whether a score holds for every quiet count that shares this position's key. A forced
    /// result does so only if it comes before the limit can.
    fn is_shareable(&self, position: &Position<G::Set>, score: Score) -> bool {
        let left = self.rules.quiet_plies_left(position.quiet);
        left < QUIET_HORIZON || score::distance(score).is_none_or(|plies| u32::from(plies) < left)
    }

    #[inline(always)]
    fn recall(&self, position: &Position<G::Set>, entry: Entry, node: Node) -> Option<Score> {
        let score = score::delayed(entry.score.into(), node.ply.into());
        let decides = match entry.bound {
            Bound::AtMost => score <= node.window.alpha,
            Bound::Exact => true,
            Bound::AtLeast => score >= node.window.beta,
        };
        let usable = decides && node.window.is_null() && i32::from(entry.depth) >= node.depth;
        (usable && self.is_shareable(position, entry.score.into()) && score::fits(score))
            .then_some(score)
    }

    #[inline(always)]
    fn remember(
        &mut self,
        position: &Position<G::Set>,
        key: u64,
        score: Score,
        hint: Hint,
        node: Node,
    ) {
        let bound = match score {
            _ if score >= node.window.beta => Bound::AtLeast,
            _ if score <= node.window.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let score = score::delayed(score, -i32::from(node.ply));
        if self.is_shareable(position, score) {
            self.table.put(Entry {
                key,
                hint,
                score: score as i16,
                depth: node.depth as u8,
                bound,
            });
        }
    }
}

/// Whether a move comes too late, this near the leaves, to be worth a search.
#[inline(always)]
fn is_hopeless(class: Class, tried: usize, depth: i32) -> bool {
    match class {
        Class::Exposed => depth <= 4 && tried > 0,
        Class::Calm | Class::Capture => tried as i32 >= 3 + 2 * depth * depth,
        Class::Threat => false,
    }
}

/// How many plies less a late move is searched at first.
#[inline(always)]
fn reduction(class: Class, tried: usize, node: Node) -> i32 {
    if node.depth < 2 {
        return 0;
    }
    let late = ((node.depth as u32 + 1).ilog2() * (tried + 1).ilog2()) as i32;
    let reduction = match class {
        Class::Exposed => late / 2 + 2,
        Class::Calm => (late + 1) / 3 + i32::from(node.window.is_null()),
        Class::Threat | Class::Capture => late / 4,
    };
    reduction.min(node.depth - 1)
}
