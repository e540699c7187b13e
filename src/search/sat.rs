//! CaDiCaL, made to stop with the budget.

use super::budget::Budget;
use super::stopped::Stopped;

/// A variable's number from 1, negated for "not", as in DIMACS.
pub(crate) type Literal = i32;

struct Watch(Budget);

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.0.check().is_err()
    }
}

/// An incremental SAT solver. Its memory is the caller's to reserve.
pub(crate) struct Sat {
    solver: cadical::Solver<Watch>,
    budget: Budget,
}

impl Sat {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(Watch(budget.clone())));
        Self { solver, budget: budget.clone() }
    }

    pub fn add_clause(&mut self, clause: &[Literal]) {
        self.solver.add_clause(clause.iter().copied());
    }

    /// Whether the clauses can all be met.
    pub fn solve(&mut self) -> Result<bool, Stopped> {
        self.solver
            .solve()
            .ok_or_else(|| self.budget.check().expect_err("only the budget stops it"))
    }

    /// Valid after `solve` has said yes, until a clause is added.
    pub fn holds(&self, literal: Literal) -> bool {
        self.solver.value(literal) == Some(true)
    }
}
