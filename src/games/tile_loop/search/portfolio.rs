//! The portfolio: choosing among the methods, and sharing the time between them.

use std::time::{Duration, Instant};

use serde::Deserialize;
use utoipa::ToSchema;

use super::answer::{Answer, Method};
use super::commutators::construct;
use super::ida_star::{Advance, IdaStar};
use super::sat::{self, Formula};
use super::shortening::Shortener;
use crate::games::tile_loop::rules::{Board, Move, Puzzle};
use crate::input::Invalid;
use crate::search::{Budget, Stopped};

/// The exact search goes first with this many nodes, which settle most shallow boards.
const FIRST_NODES: u64 = 20_000;
/// The nodes of each thread between two reports of progress.
const NODES_A_TURN: u64 = 100_000;
/// On a large board nodes are slow, so it is also held to this time.
const FIRST_TRY: Duration = Duration::from_millis(10);
/// The same with tables, which settle nearly every board that has them.
const FIRST_TRY_WITH_TABLES: Duration = Duration::from_millis(250);
/// A job that is short of time builds the tables only once its board has held out this long.
const WORTH_TABLES: Duration = Duration::from_millis(90);
/// With this much time left, building the tables at once cannot cost the job its answer.
const AMPLE_FOR_TABLES: Duration = Duration::from_secs(3);
const FIRST_ROUND: Duration = Duration::from_millis(2);
/// How much longer each round is than the last.
const ROUND_GROWTH: u32 = 5;
/// The last round decides the result, so it may be this much longer than planned. The others then
/// take little of the time.
const LAST_ROUND_GROWTH: u32 = 16;
/// The last round's part of the time that is left, with a margin for overrunning.
const LAST_ROUND_SHARE: f64 = 0.96;
/// After a round, the exact search gets this many times as long if it might finish,
const HOPEFUL_TURN: u32 = 8;
/// and otherwise this many times less.
const TOKEN_TURN: u32 = 16;
/// A hopeful guess at how much longer the exact search takes for each further move.
const COST_PER_MOVE: f64 = 4.0;

/// The methods that a request may ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopMethodChoice)]
#[non_exhaustive]
pub enum Strategy {
    /// Every method that helps, by turns.
    #[default]
    Auto,
    /// IDA* alone. If that is stopped, the solution is the construction's.
    Search,
    /// The SAT solver alone. If that is stopped, the solution is the construction's.
    Sat,
}

/// How [`solve_with`] searches. The default is what [`solve`] does.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    strategy: Strategy,
}

impl SolveOptions {
    /// Chooses the methods.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy }
    }
}

/// Looks for a solution within the puzzle's `max_moves` or, if it has none, for the shortest.
///
/// With no limit there is a solution from the start, and the search shortens it until it is proved
/// the shortest or the budget ends. The shortening follows the clock, so two runs may differ.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Answer {
    solve_watched(puzzle, Strategy::Auto, budget, &|_, _| {})
}

/// As [`solve`], with a choice of the methods.
///
/// # Errors
///
/// `too-large`, if the strategy is SAT and the formula for the puzzle's `max_moves` could pass
/// 2,000,000 clauses. With no limit, reaching that size ends the search with [`Stopped::Memory`].
pub fn solve_with(
    puzzle: &Puzzle,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Answer, Invalid> {
    let strategy = options.strategy;
    check_strategy(puzzle, strategy)?;
    Ok(solve_watched(puzzle, strategy, budget, &|_, _| {}))
}

/// As [`solve`], but any solution will do even if the puzzle has no limit.
pub(crate) fn find_any(puzzle: &Puzzle, budget: &Budget) -> Answer {
    let limit = puzzle.max_moves().unwrap_or(u32::MAX);
    solve(&puzzle.clone().with_max_moves(limit), budget)
}

pub(crate) fn check_strategy(puzzle: &Puzzle, strategy: Strategy) -> Result<(), Invalid> {
    if strategy == Strategy::Sat && puzzle.max_moves().is_some() {
        Formula::of(puzzle)?;
    }
    Ok(())
}

/// `watch` sees the answer and the nodes so far, whenever either may have changed.
pub(crate) fn solve_watched(
    puzzle: &Puzzle,
    strategy: Strategy,
    budget: &Budget,
    watch: &dyn Fn(&Answer, u64),
) -> Answer {
    let board = &puzzle.board();
    let prover = if strategy == Strategy::Sat { Method::Sat } else { Method::Search };
    let answer = Answer {
        limit: puzzle.limit(),
        shortest: None,
        lower_bound: 0,
        credited: prover,
        prover,
        stopped: None,
    };
    if !board.is_solvable() {
        return Answer { credited: Method::Parity, ..answer };
    }
    let exact = IdaStar::new(board);
    let mut portfolio = Portfolio { board, budget, watch, exact, other_nodes: 0, answer };
    let ended = match strategy {
        Strategy::Auto => portfolio.automatically(),
        Strategy::Search => portfolio.by_search(),
        Strategy::Sat => portfolio.by_sat(),
    };
    Answer { stopped: ended.err(), ..portfolio.answer }
}

struct Portfolio<'a> {
    board: &'a Board,
    budget: &'a Budget,
    watch: &'a dyn Fn(&Answer, u64),
    exact: IdaStar<'a>,
    other_nodes: u64,
    answer: Answer,
}

impl Portfolio<'_> {
    fn is_open(&self) -> bool {
        self.answer.open_up_to().is_some()
    }

    fn offer(&mut self, moves: &[Move], method: Method) {
        if self.answer.shortest.as_ref().is_none_or(|held| moves.len() < held.len()) {
            assert!(self.board.after(moves).is_solved(), "{method:?} gave wrong moves");
            self.answer.shortest = Some(moves.to_vec());
            self.answer.credited = method;
        }
        self.publish();
    }

    fn raise_bound(&mut self, bound: usize, method: Method) {
        let was_open = self.is_open();
        self.answer.lower_bound = self.answer.lower_bound.max(bound);
        if was_open && !self.is_open() {
            self.answer.credited = method;
        }
        self.publish();
    }

    fn publish(&self) {
        (self.watch)(&self.answer, self.exact.nodes() + self.other_nodes);
    }

    /// Runs the exact search until it answers the question, or has used `nodes` or `time`.
    fn search(&mut self, nodes: u64, time: Duration) {
        let Some(most) = self.answer.open_up_to() else { return };
        // The end of a slice only ends this turn. The callers read the budget itself.
        let advanced = self.exact.advance(most, nodes, &self.budget.slice(time));
        if let Ok(Advance::Solved(moves)) = advanced {
            self.offer(&moves, Method::Search);
        }
        self.raise_bound(self.exact.lower_bound(), Method::Search);
    }

    /// As [`search`](Self::search), with pauses to report progress.
    fn search_for(&mut self, time: Duration) {
        let slice = self.budget.slice(time);
        while self.is_open() && slice.check().is_ok() {
            self.search(NODES_A_TURN, slice.remaining());
        }
    }

    /// A short exact search, then the construction. Gives its moves if the question is still open.
    fn quick_attempts(&mut self) -> Option<Vec<Move>> {
        let time = if self.exact.has_tables() { FIRST_TRY_WITH_TABLES } else { FIRST_TRY };
        self.search(FIRST_NODES, time.min(self.budget.remaining() / 2));
        self.answer.open_up_to()?;
        let moves = construct(self.board);
        self.offer(&moves, Method::Construction);
        self.answer.open_up_to().map(|_| moves)
    }

    /// Without the tables, for want of time or memory, the general search still works.
    fn prepare_tables(&self) {
        if self.is_open() {
            let _ = self.exact.prepare(self.budget);
        }
    }

    fn by_search(&mut self) -> Result<(), Stopped> {
        self.quick_attempts();
        self.search_for(WORTH_TABLES);
        self.prepare_tables();
        while self.is_open() {
            self.budget.check()?;
            self.search(NODES_A_TURN, Duration::MAX);
        }
        Ok(())
    }

    /// Rounds of shortening, each longer than the last, with turns for the exact search between.
    fn automatically(&mut self) -> Result<(), Stopped> {
        let Some(moves) = self.quick_attempts() else { return Ok(()) };
        if self.budget.remaining() >= AMPLE_FOR_TABLES && !self.exact.has_tables() {
            self.prepare_tables();
            if self.exact.has_tables() {
                self.search_for(FIRST_TRY_WITH_TABLES);
            }
        }
        let mut shortener = Shortener::new(self.board, moves, self.answer.limit.unwrap_or(0));
        let mut round = FIRST_ROUND;
        let mut searched = FIRST_ROUND;
        while self.is_open() {
            self.budget.check()?;
            let remaining = self.budget.remaining();
            let last = round * LAST_ROUND_GROWTH > remaining && !self.proof_is_in_reach(searched);
            let time =
                if last { remaining.mul_f64(LAST_ROUND_SHARE) } else { round.min(remaining / 4) };
            let began = Instant::now();
            shortener.round(time, self.budget);
            round = round.max(began.elapsed());
            self.other_nodes = shortener.nodes;
            self.offer(&shortener.best, Method::Beam);
            if self.budget.elapsed() >= WORTH_TABLES {
                self.prepare_tables();
            }
            let in_reach = self.proof_is_in_reach(searched);
            let began = Instant::now();
            self.search_for(if in_reach { round * HOPEFUL_TURN } else { round / TOKEN_TURN });
            searched += began.elapsed();
            round = (round * ROUND_GROWTH).min(remaining.max(FIRST_ROUND));
        }
        Ok(())
    }

    /// Whether the exact search, which has run for `searched`, might still finish in time.
    fn proof_is_in_reach(&self, searched: Duration) -> bool {
        let gap = self.answer.open_up_to().map_or(0, |most| most - self.answer.lower_bound);
        let needed = searched.as_secs_f64() * COST_PER_MOVE.powf(gap as f64);
        self.exact.has_tables() || needed <= self.budget.remaining().as_secs_f64()
    }

    /// Asks about `max_moves` directly or, without it, about each length in turn.
    fn by_sat(&mut self) -> Result<(), Stopped> {
        self.offer(&construct(self.board), Method::Construction);
        if self.answer.limit.is_none() {
            self.raise_bound(self.exact.lower_bound(), Method::Sat);
        }
        while self.is_open() {
            let most = self.answer.limit.unwrap_or(self.answer.lower_bound);
            self.budget.check()?;
            // A formula is refused only for its size.
            let formula = Formula::new(self.board, most).map_err(|_| Stopped::Memory)?;
            let stride = if self.board.length_is_odd() == Some(most % 2 == 1) { 2 } else { 1 };
            match sat::solve(&formula, self.budget)? {
                Some(moves) => self.offer(&moves, Method::Sat),
                None => self.raise_bound(most + stride, Method::Sat),
            }
        }
        Ok(())
    }
}
