//! CaDiCaL, made to stop with the budget.

use super::{Budget, Stopped};

/// A variable's number from 1, negated for "not", as in DIMACS.
pub(crate) type Literal = i32;

struct Watch(Budget);

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.0.check().is_err()
    }
}

/// An incremental SAT solver. Its memory is the caller's to reserve.
pub(crate) struct Sat(cadical::Solver<Watch>);

impl Sat {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(Watch(budget.clone())));
        Self(solver)
    }

    pub fn add_clause(&mut self, clause: &[Literal]) {
        self.0.add_clause(clause.iter().copied());
    }

    /// Whether the clauses can all be met.
    pub fn solve(&mut self) -> Result<bool, Stopped> {
        self.0.solve().ok_or(Stopped)
    }

    /// Valid after `solve` has said yes, until a clause is added.
    pub fn holds(&self, literal: Literal) -> bool {
        self.0.value(literal) == Some(true)
    }
}
