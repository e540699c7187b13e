//! CaDiCaL, made to stop with the budget and to keep within its memory.
//!
//! It does not say how much memory it holds, so that is estimated from what it is given and what
//! it learns, by figures that were measured on tile loop's formulas.

use super::budget::Budget;
use super::high_water::HighWater;
use super::stopped::Stopped;

/// A variable's number from 1, negated for "not", as in DIMACS.
pub(crate) type Literal = i32;

/// For a clause of the formula, with its share of the variables and of the simplifying.
const BYTES_PER_CLAUSE: usize = 256;
const LEARNT_HEADER_BYTES: usize = 64;
const LEARNT_COPIES: usize = 2;
const KEPT_PER_ROOT: usize = 64;

/// Follows the solver, and says when it must stop.
struct Watch {
    budget: Budget,
    memory: HighWater,
    formula_bytes: usize,
    learnt_clauses: usize,
    learnt_literals: usize,
    stopped: Option<Stopped>,
}

impl Watch {
    fn learnt_bytes(&self) -> usize {
        let literals = self.learnt_literals / self.learnt_clauses.max(1);
        let kept = self.learnt_clauses.min(KEPT_PER_ROOT * self.learnt_clauses.isqrt());
        kept * LEARNT_COPIES * (LEARNT_HEADER_BYTES + literals * size_of::<Literal>())
    }

    fn claim(&mut self) -> Result<(), Stopped> {
        self.memory.cover(self.formula_bytes + self.learnt_bytes())
    }
}

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.stopped = self.stopped.or_else(|| self.budget.check().and_then(|()| self.claim()).err());
        self.stopped.is_some()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, clause: &[Literal]) {
        self.learnt_clauses += 1;
        self.learnt_literals += clause.len();
        if self.learnt_clauses.is_power_of_two() { let s = std::fs::read_to_string("/proc/self/status").unwrap(); eprintln!("DBG {} len {} formula {} learnt {} {}", self.learnt_clauses, self.learnt_literals / self.learnt_clauses, self.formula_bytes >> 10, self.learnt_bytes() >> 10, s.lines().find(|l| l.starts_with("VmHWM")).unwrap()); }
    }
}

/// An incremental SAT solver, which holds its claim on memory until it is dropped.
pub(crate) struct Sat {
    solver: cadical::Solver<Watch>,
}

impl Sat {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(Watch {
            budget: budget.clone(),
            memory: HighWater::new(budget),
            formula_bytes: 0,
            learnt_clauses: 0,
            learnt_literals: 0,
            stopped: None,
        }));
        Self { solver }
    }

    /// Claims the memory for so many more clauses, before they are added.
    pub fn make_room_for(&mut self, clauses: usize) -> Result<(), Stopped> {
        let watch = self.watch();
        watch.formula_bytes += clauses * BYTES_PER_CLAUSE;
        watch.claim()
    }

    pub fn add_clause(&mut self, clause: &[Literal]) {
        self.solver.add_clause(clause.iter().copied());
    }

    /// Whether the clauses can all be met.
    pub fn solve(&mut self) -> Result<bool, Stopped> {
        self.solver.solve().ok_or_else(|| self.watch().stopped.expect("only the watch stops it"))
    }

    /// Valid after `solve` has said yes, until a clause is added.
    pub fn holds(&self, literal: Literal) -> bool {
        self.solver.value(literal) == Some(true)
    }

    fn watch(&mut self) -> &mut Watch {
        self.solver.get_callbacks().expect("it was set at the start")
    }
}

/// The watch goes last with the solver, so the claim lasts until the pages are given back.
impl Drop for Watch {
    fn drop(&mut self) {
        // CaDiCaL allocates from glibc, which keeps the pages of small blocks until it is asked.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        #[expect(unsafe_code, reason = "there is no safe way to ask")]
        // SAFETY: `malloc_trim` takes no pointers, and locks what it touches.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}
