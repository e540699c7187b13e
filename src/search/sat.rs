//! CaDiCaL, made to stop with the budget and to keep within its memory.
//!
//! It does not say how much memory it holds, so that is estimated from what it is given and what
//! it learns, by figures that were measured on tile loop's formulas.

use super::budget::Budget;
use super::high_water::HighWater;
use super::stopped::Stopped;

/// A variable's number from 1, negated for "not", as in DIMACS.
pub(crate) type Literal = i32;

/// For a clause of the formula, with its share of the variables.
const BYTES_PER_CLAUSE: usize = 256;
/// After about so many conflicts the solver starts to eliminate variables, which doubles that.
const CONFLICTS_BEFORE_ELIMINATION: usize = 1900;
/// For a learnt clause apart from its literals: its header and its watches.
const BYTES_PER_LEARNT: usize = 64;
/// The solver forgets at ever longer intervals, so that of n learnt clauses it keeps no more than
/// about this many times the square root of n.
const KEPT_PER_ROOT: usize = 128;

/// Follows the solver, and says when it must stop.
struct Watch {
    budget: Budget,
    memory: HighWater,
    clauses: usize,
    learnt_clauses: usize,
    learnt_literals: usize,
    stopped: Option<Stopped>,
}

impl Watch {
    fn formula_bytes(&self) -> usize {
        let copies = if self.learnt_clauses < CONFLICTS_BEFORE_ELIMINATION { 1 } else { 2 };
        copies * self.clauses * BYTES_PER_CLAUSE
    }

    fn learnt_bytes(&self) -> usize {
        let literals = self.learnt_literals / self.learnt_clauses.max(1);
        let kept = self.learnt_clauses.min(KEPT_PER_ROOT * self.learnt_clauses.isqrt());
        // Collecting garbage copies them all.
        2 * kept * (BYTES_PER_LEARNT + literals * size_of::<Literal>())
    }

    fn claim(&mut self) -> Result<(), Stopped> {
        self.memory.cover(self.formula_bytes() + self.learnt_bytes())
    }
}

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.stopped =
            self.stopped.or_else(|| self.budget.check().and_then(|()| self.claim()).err());
        self.stopped.is_some()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, clause: &[Literal]) {
        self.learnt_clauses += 1;
        self.learnt_literals += clause.len();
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
            clauses: 0,
            learnt_clauses: 0,
            learnt_literals: 0,
            stopped: None,
        }));
        Self { solver }
    }

    /// Claims the memory for so many more clauses, before they are added.
    pub fn make_room_for(&mut self, clauses: usize) -> Result<(), Stopped> {
        let watch = self.watch();
        watch.clauses += clauses;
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

/// The watch is dropped after its solver, and its claim after this.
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
