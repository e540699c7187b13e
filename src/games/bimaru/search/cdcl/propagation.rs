//! Unit propagation: drawing the consequences of the literals that hold.
//!
//! A clause of two literals is a pair of implications. A longer one has two watched literals, and
//! is read only when one of them turns false.

use super::literal::Literal;
use super::solver::{Reason, Solver, Watch};

/// The solver's `clash` says what went wrong.
pub(super) struct Conflict;

impl Solver {
    /// Long clauses wait until the rest is done: it is cheaper, and gives shorter reasons.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let mut visited = self.propagated;
        loop {
            while let Some(&literal) = self.trail.get(self.propagated) {
                self.propagated += 1;
                self.count(literal)?;
                self.imply(literal)?;
            }
            let Some(&literal) = self.trail.get(visited) else { return Ok(()) };
            visited += 1;
            let mut watches = std::mem::take(&mut self.consequences[literal.index()].watches);
            let result = self.visit(literal, &mut watches);
            self.consequences[literal.index()].watches = watches;
            result?;
        }
    }

    /// Updates every counter even past a conflict, since backtracking undoes them all.
    #[inline(always)]
    fn count(&mut self, literal: Literal) -> Result<(), Conflict> {
        let mut result = Ok(());
        for position in 0..self.consequences[literal.index()].counters.len() {
            let index = self.consequences[literal.index()].counters[position];
            let counter = &mut self.counters[index as usize];
            counter.holding.push(literal);
            if counter.holding.len() > counter.most {
                self.clash.clone_from(&counter.holding);
                result = Err(Conflict);
            } else if counter.holding.len() == counter.most {
                for member in 0..counter.literals.len() {
                    let member = self.counters[index as usize].literals[member];
                    if !self.holds(member) && !self.holds(!member) {
                        self.assign(!member, Reason::Counter(index));
                    }
                }
            }
        }
        result
    }

    #[inline(always)]
    fn imply(&mut self, literal: Literal) -> Result<(), Conflict> {
        // Most already hold, unpredictably, so they are sifted out without a branch.
        let mut count = 0;
        for implied in &self.consequences[literal.index()].implied {
            self.sifted[count] = *implied;
            count += usize::from(!self.holds[implied.index()]);
        }
        for position in 0..count {
            let implied = self.sifted[position];
            if self.holds(!implied) {
                self.clash.clear();
                self.clash.extend([literal, !implied]);
                return Err(Conflict);
            } else if !self.holds(implied) {
                self.assign(implied, Reason::ImpliedBy(literal));
            }
        }
        Ok(())
    }

    /// Finds each clause that watched `!literal` another literal to watch, or propagates it.
    fn visit(&mut self, literal: Literal, watches: &mut Vec<Watch>) -> Result<(), Conflict> {
        let mut position = 0;
        while let Some(watch) = watches.get_mut(position) {
            position += 1;
            if self.holds(watch.blocker) {
                continue;
            }
            let holds = &self.holds;
            let clause = watch.clause;
            let literals = &mut self.clauses[clause as usize].literals;
            if literals[0] == !literal {
                literals.swap(0, 1);
            }
            let other = literals[0];
            watch.blocker = other;
            if holds[other.index()] {
                continue;
            }
            if let Some(open) = literals[2..].iter().position(|member| !holds[(!*member).index()]) {
                literals.swap(1, open + 2);
                position -= 1;
                self.consequences[(!literals[1]).index()]
                    .watches
                    .push(watches.swap_remove(position));
            } else if holds[(!other).index()] {
                self.clash.clear();
                self.clash.extend(literals.iter().map(|member| !*member));
                return Err(Conflict);
            } else {
                self.assign(other, Reason::Clause(clause));
            }
        }
        Ok(())
    }
}
