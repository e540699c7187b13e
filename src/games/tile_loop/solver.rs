//! Choosing among the methods, and sharing the time between them.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::encoding::Formula;
use super::exact::Exact;
use super::rules::{Board, Move};
use super::short::{Shortener, construct};
use crate::search::{Budget, Stopped};

/// The exact search goes first with this many nodes, which settle most shallow boards.
const FIRST_NODES: u64 = 20_000;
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
/// A hopeful guess at how much longer the exact search takes for each further move.
const COST_PER_MOVE: f64 = 4.0;

/// The methods that a request may ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopMethodChoice)]
pub(crate) enum Choice {
    #[default]
    Auto,
    Search,
    Sat,
}

/// What gave the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopMethod)]
pub(crate) enum Method {
    Parity,
    Search,
    Sat,
    Construction,
    Beam,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Parity => "parity",
            Self::Search => "search",
            Self::Sat => "sat",
            Self::Construction => "construction",
            Self::Beam => "beam",
        }
    }
}

/// What is known about a board.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    /// The shortest solution found, which may be longer than was asked for.
    pub moves: Option<Vec<Move>>,
    /// No solution is shorter.
    pub lower_bound: usize,
    pub method: Method,
}

/// Looks for a solution of at most `max_moves` or, without that, for the shortest. `report` is
/// shown the findings and the nodes so far, whenever either may have changed.
pub(super) fn solve(
    board: &Board,
    max_moves: Option<usize>,
    choice: Choice,
    budget: &Budget,
    report: &dyn Fn(&Findings, u64),
) -> Findings {
    if !board.is_solvable() {
        return Findings { moves: None, lower_bound: 0, method: Method::Parity };
    }
    let exact = Exact::new(board);
    let method = if choice == Choice::Sat { Method::Sat } else { Method::Search };
    let findings = Findings { moves: None, lower_bound: 0, method };
    let mut solver = Solver { board, max_moves, budget, report, exact, other_nodes: 0, findings };
    // Being stopped only means that the findings are all there is.
    let (Ok(()) | Err(_)) = match choice {
        Choice::Auto => solver.automatically(),
        Choice::Search => solver.by_search(),
        Choice::Sat => solver.by_sat(),
    };
    solver.findings
}

struct Solver<'a> {
    board: &'a Board,
    max_moves: Option<usize>,
    budget: &'a Budget,
    report: &'a dyn Fn(&Findings, u64),
    exact: Exact<'a>,
    other_nodes: u64,
    findings: Findings,
}

impl Solver<'_> {
    /// The length up to which a solution would be news, or `None` once the question is answered.
    fn open_up_to(&self) -> Option<usize> {
        let held = self.findings.moves.as_ref().map_or(usize::MAX, Vec::len);
        let most = match self.max_moves {
            Some(most) => (held > most).then_some(most)?,
            None => held.checked_sub(1)?,
        };
        (self.findings.lower_bound <= most).then_some(most)
    }

    fn offer(&mut self, moves: &[Move], method: Method) {
        if self.findings.moves.as_ref().is_none_or(|held| moves.len() < held.len()) {
            assert!(self.board.after(moves).is_solved(), "{} gave wrong moves", method.name());
            self.findings.moves = Some(moves.to_vec());
            self.findings.method = method;
        }
        self.publish();
    }

    fn raise_bound(&mut self, bound: usize, method: Method) {
        let was_open = self.open_up_to().is_some();
        self.findings.lower_bound = self.findings.lower_bound.max(bound);
        if was_open && self.open_up_to().is_none() {
            self.findings.method = method;
        }
        self.publish();
    }

    fn publish(&self) {
        (self.report)(&self.findings, self.exact.nodes() + self.other_nodes);
    }

    /// Runs the exact search until it answers the question, or has used `nodes` or `time`.
    fn search(&mut self, nodes: u64, time: Duration) {
        let Some(most) = self.open_up_to() else { return };
        if let Ok(Some(moves)) = self.exact.advance(most, nodes, &self.budget.slice(time)) {
            self.offer(&moves, Method::Search);
        }
        self.raise_bound(self.exact.lower_bound(), Method::Search);
    }

    /// As [`search`](Self::search), with pauses to report progress.
    fn search_for(&mut self, time: Duration) {
        let slice = self.budget.slice(time);
        while self.open_up_to().is_some() && slice.check().is_ok() {
            self.search(FIRST_NODES, slice.remaining());
        }
    }

    /// The quick attempts. Gives the constructed solution if they leave the question open.
    fn open(&mut self) -> Option<Vec<Move>> {
        let time = if self.exact.has_tables() { FIRST_TRY_WITH_TABLES } else { FIRST_TRY };
        self.search(FIRST_NODES, time.min(self.budget.remaining() / 2));
        self.open_up_to()?;
        let moves = construct(self.board);
        self.offer(&moves, Method::Construction);
        self.open_up_to().map(|_| moves)
    }

    /// Without the tables, for want of time or memory, the general search still works.
    fn prepare_tables(&self) {
        if self.open_up_to().is_some() {
            let (Ok(()) | Err(_)) = self.exact.prepare(self.budget);
        }
    }

    fn by_search(&mut self) -> Result<(), Stopped> {
        self.open();
        self.search_for(WORTH_TABLES);
        self.prepare_tables();
        self.search_for(Duration::MAX);
        Ok(())
    }

    /// Rounds of shortening, each longer than the last, with turns for the exact search between.
    fn automatically(&mut self) -> Result<(), Stopped> {
        let Some(moves) = self.open() else { return Ok(()) };
        if self.budget.remaining() >= AMPLE_FOR_TABLES && !self.exact.has_tables() {
            self.prepare_tables();
            if self.exact.has_tables() {
                self.search_for(FIRST_TRY_WITH_TABLES);
            }
        }
        let mut shortener = Shortener::new(self.board, moves);
        let (mut round, mut searched) = (FIRST_ROUND, FIRST_ROUND);
        while self.open_up_to().is_some() {
            self.budget.check()?;
            let remaining = self.budget.remaining();
            // A round that would leave too little for a longer one takes nearly all there is.
            let last = round * ROUND_GROWTH > remaining && !self.proof_is_in_reach(searched);
            let time = if last { remaining.mul_f64(0.94) } else { round.min(remaining / 4) };
            let began = Instant::now();
            let shortened = shortener.round(time, self.budget);
            round = round.max(began.elapsed());
            self.other_nodes = shortener.nodes;
            self.offer(&shortener.best, Method::Beam);
            if self.budget.elapsed() >= WORTH_TABLES {
                self.prepare_tables();
            }
            let in_reach = shortened.is_err() || self.proof_is_in_reach(searched);
            let began = Instant::now();
            self.search_for(if in_reach { round * 8 } else { round / 16 });
            searched += began.elapsed();
            round = (round * ROUND_GROWTH).min(remaining.max(FIRST_ROUND));
        }
        Ok(())
    }

    /// Whether the exact search, which has run for `searched`, might still finish in time.
    fn proof_is_in_reach(&self, searched: Duration) -> bool {
        let gap = self.open_up_to().map_or(0, |most| most - self.findings.lower_bound);
        let needed = searched.as_secs_f64() * COST_PER_MOVE.powf(gap as f64);
        self.exact.has_tables() || needed <= self.budget.remaining().as_secs_f64()
    }

    /// Asks about `max_moves` directly or, without it, about each length in turn.
    fn by_sat(&mut self) -> Result<(), Stopped> {
        self.offer(&construct(self.board), Method::Construction);
        if self.max_moves.is_none() {
            self.raise_bound(self.exact.lower_bound(), Method::Sat);
        }
        while self.open_up_to().is_some() {
            let most = self.max_moves.unwrap_or(self.findings.lower_bound);
            let formula = Formula::new(self.board, most).map_err(|_| Stopped::Time)?;
            let stride = if self.board.length_is_odd() == Some(most % 2 == 1) { 2 } else { 1 };
            match formula.solve(self.budget)? {
                Some(moves) => self.offer(&moves, Method::Sat),
                None => self.raise_bound(most + stride, Method::Sat),
            }
        }
        Ok(())
    }
}
