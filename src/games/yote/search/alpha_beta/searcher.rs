//! The state that the parts of the search share, and its use of the transposition table.

use std::sync::Arc;

use super::move_ordering::{MoveList, MoveStack};
use super::node::Node;
use super::settings::Settings;
use super::transposition_table::{self, Bound, Entry, MoveTag, TranspositionTable};
use crate::games::yote::rules::{BitMove, Bits, Grid, MoveGenerator, Position, Rules};
use crate::games::yote::search::endgames::{Endgames, Verdict};
use crate::games::yote::search::evaluation::{Evaluation, Evaluator};
use crate::games::yote::search::score::{self, MAX_ESTIMATE, STONE, Score};
use crate::search::{Budget, Stopped};

/// Nodes and listed moves between two looks at the clock: some tens of microseconds.
const WORK_BETWEEN_CHECKS: u64 = 4096;
/// A look-up in an endgame table may have to wait for the disk.
const WORK_OF_A_LOOK_UP: u64 = 512;
/// This near the quiet limit, the count is part of a position's key.
const QUIET_HORIZON: u32 = 16;
/// The usual worth of a jump: the stone that is jumped, and its bonus.
pub(super) const JUMP: Score = 2 * STONE;

/// Why the search must unwind.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// It has searched as many nodes as the player asked for.
    NodeLimit,
    Budget(Stopped),
}

pub(super) struct Searcher<'a, G: Grid> {
    pub grid: G,
    pub rules: &'a Rules,
    /// Shared with the helpers, if there are any.
    pub table: Arc<TranspositionTable>,
    pub stack: MoveStack<G::Set>,
    evaluator: Evaluator<'a>,
    endgames: Option<Endgames<'a>>,
    pub budget: &'a Budget,
    pub nodes: u64,
    pub max_nodes: u64,
    next_check: u64,
}

impl<'a, G: Grid> Searcher<'a, G> {
    pub fn new(grid: G, rules: &'a Rules, settings: &Settings<'a>, budget: &'a Budget) -> Self {
        let knows_endings = settings.evaluation == Evaluation::Full;
        Self {
            grid,
            rules,
            table: Arc::new(TranspositionTable::new(settings.table_megabytes)),
            stack: MoveStack::new(),
            evaluator: Evaluator::new(rules, settings.evaluation, settings.weights)
                .with_network(settings.network, settings.nodes),
            endgames: Endgames::new(rules, budget).filter(|_| knows_endings),
            budget,
            nodes: 0,
            max_nodes: settings.nodes,
            next_check: 0,
        }
    }

    /// Makes the table suit a search of `nodes`. It cannot grow while helpers share it.
    pub fn grow_table(&mut self, nodes: u64) -> Result<(), Halt> {
        let Some(table) = Arc::get_mut(&mut self.table) else { return Ok(()) };
        table.grow(nodes, self.budget).map_err(Halt::Budget)
    }

    /// Counts a node, unless the search must end.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Halt> {
        if self.nodes == self.max_nodes {
            return Err(Halt::NodeLimit);
        }
        self.nodes += 1;
        let work = self.nodes + self.stack.work;
        if work >= self.next_check {
            self.next_check = work + WORK_BETWEEN_CHECKS;
            self.budget.check().map_err(Halt::Budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn moves<'p>(&self, position: &'p Position<G::Set>) -> MoveGenerator<'p, G>
    where
        'a: 'p,
    {
        MoveGenerator { grid: self.grid, rules: self.rules, position }
    }

    pub fn list(&mut self, position: &Position<G::Set>) -> MoveList<G::Set> {
        self.stack.list(self.moves(position))
    }

    /// What the endgame tables say of a position in which the game goes on.
    #[inline(always)]
    pub fn look_up(&mut self, position: &Position<G::Set>) -> Option<Verdict> {
        let endgames = self.endgames.as_ref().filter(|_| Endgames::may_hold(position))?;
        self.stack.work += WORK_OF_A_LOOK_UP;
        endgames.probe(position)
    }

    /// The score of a position `ply` from the root, if its game is over or the tables hold it.
    #[inline(always)]
    pub fn known_score(&mut self, position: &Position<G::Set>, ply: u8) -> Option<Score> {
        if let Some(ending) = position.ending(self.grid, self.rules) {
            return Some(score::of_result(ending.result, ply));
        }
        let Verdict::Forced(forced) = self.look_up(position)? else { return Some(0) };
        let win = ply.checked_add(forced.at_most).map_or(MAX_ESTIMATE, score::win);
        Some(if forced.mover_wins { win } else { -win })
    }

    /// A score with no search, for a position one ply from the root.
    pub fn glance(&mut self, position: &Position<G::Set>) -> Score {
        self.known_score(position, 1).unwrap_or_else(|| {
            let jump = Score::from(position.prey(self.grid).any()) * JUMP;
            self.estimate(position) + jump
        })
    }

    /// The table's best move for a position, if it has a legal one.
    pub fn remembered_move(&mut self, position: &Position<G::Set>) -> Option<BitMove<G::Set>> {
        let ongoing = position.ending(self.grid, self.rules).is_none();
        let hint = self.table.get(self.key(position)).filter(|_| ongoing)?.hint;
        self.list(position).moves.into_iter().find(|played| MoveTag::of(played) == hint)
    }

    #[inline(always)]
    pub fn estimate(&mut self, position: &Position<G::Set>) -> Score {
        self.evaluator.estimate(self.grid, position)
    }

    /// Whether none of the mover's stones could be jumped.
    #[inline]
    pub fn is_calm(&self, position: &Position<G::Set>) -> bool {
        !position.threatened(self.grid).any()
    }

    #[inline(always)]
    pub fn key(&self, position: &Position<G::Set>) -> u64 {
        transposition_table::key(
            position,
            self.rules.quiet_plies_left(position.quiet).min(QUIET_HORIZON),
        )
    }

    /// Whether a score holds for every quiet count that shares this position's key. A forced
    /// result does so only if it comes before the limit can.
    fn is_shareable(&self, position: &Position<G::Set>, score: Score) -> bool {
        let left = self.rules.quiet_plies_left(position.quiet);
        left < QUIET_HORIZON || score::distance(score).is_none_or(|plies| u32::from(plies) < left)
    }

    /// An entry's score, if it was searched deeply enough and settles this node.
    #[inline(always)]
    pub fn recall(&self, position: &Position<G::Set>, entry: Entry, node: Node) -> Option<Score> {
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

    /// Stores a node's result. A forced result is counted from this node, not from the root.
    #[inline(always)]
    pub fn remember(
        &mut self,
        position: &Position<G::Set>,
        key: u64,
        score: Score,
        hint: MoveTag,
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
