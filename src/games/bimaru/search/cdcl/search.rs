//! The main loop: propagate, decide, learn from each conflict, and now and then restart or forget.

use super::solver::{Learnt, Reason, Solver};

/// Past either number, half of the learnt clauses are dropped. This also bounds the memory.
const MOST_LEARNT_CLAUSES: usize = 6000;
const MOST_LEARNT_LITERALS: usize = 3_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Conflict,
    Satisfied,
    Unsatisfiable,
}

impl Solver {
    /// Searches as far as the next conflict, and learns from it.
    pub fn step(&mut self) -> Outcome {
        while !self.unsatisfiable {
            if self.propagate().is_ok() {
                let Some(literal) = self.vsids.next(&self.holds) else { return Outcome::Satisfied };
                self.decisions.push(self.trail.len());
                self.assign(literal, Reason::Decided);
            } else if self.decisions.is_empty() {
                self.unsatisfiable = true;
            } else {
                self.learn();
                if self.learnt.clauses > MOST_LEARNT_CLAUSES
                    || self.learnt.literals > MOST_LEARNT_LITERALS
                {
                    self.forget();
                } else if self.restarts.is_due() {
                    self.backtrack(0);
                }
                return Outcome::Conflict;
            }
        }
        Outcome::Unsatisfiable
    }

    /// Clause database reduction: drops the half of the learnt clauses with the most glue, and
    /// among equals the oldest.
    fn forget(&mut self) {
        self.backtrack(0);
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() - self.learnt.clauses.div_ceil(2));
        self.learnt = Learnt::default();
        self.consequences.iter_mut().for_each(|consequences| consequences.watches.clear());
        for clause in clauses.into_iter().rev() {
            self.attach(clause.literals.into_vec(), clause.glue);
        }
    }
}
