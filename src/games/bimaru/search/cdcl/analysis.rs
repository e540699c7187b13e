//! 1-UIP conflict analysis: turning a conflict into a clause that rules out its cause.
//!
//! The conflict is traced back through the reasons of its literals until only one literal of the
//! newest level is left: the first unique implication point.

use super::literal::Literal;
use super::solver::{Reason, Solver};

/// Looking deeper shortens a clause by less than it costs.
const MINIMIZING_DEPTH: usize = 2;

impl Solver {
    /// Learns the 1-UIP clause, minimizes it, and backjumps to the level where it first propagates.
    pub(super) fn learn(&mut self) {
        let (pivot, mut causes) = self.analyze();
        let mut marked = causes.clone();
        causes.retain(|cause| !self.follows_from_seen(*cause, MINIMIZING_DEPTH, &mut marked));
        marked.iter().for_each(|literal| self.seen[literal.variable()] = false);
        causes.sort_unstable_by_key(|cause| std::cmp::Reverse(self.level(*cause)));
        // The pivot has a level to itself.
        let glue = 1 + causes.chunk_by(|a, b| self.level(*a) == self.level(*b)).count() as u32;
        self.backtrack(causes.first().map_or(0, |cause| self.level(*cause)));
        let clause: Vec<Literal> =
            [pivot].into_iter().chain(causes).map(|literal| !literal).collect();
        let reason = if clause.len() == 1 { Reason::Decided } else { self.attach(clause, glue) };
        self.assign(!pivot, reason);
        self.vsids.decay();
    }

    /// The one literal of this level, and the earlier ones, that together lead to the clash.
    /// The earlier ones are left marked as seen.
    fn analyze(&mut self) -> (Literal, Vec<Literal>) {
        let mut frontier = std::mem::take(&mut self.clash);
        let mut causes = Vec::new();
        let mut open = 0;
        let mut position = self.trail.len();
        loop {
            for literal in frontier.drain(..) {
                if self.level(literal) > 0
                    && !std::mem::replace(&mut self.seen[literal.variable()], true)
                {
                    self.vsids.bump(literal.variable());
                    if self.level(literal) == self.decisions.len() {
                        open += 1
                    } else {
                        causes.push(literal)
                    }
                }
            }
            let newest =
                self.trail[..position].iter().rposition(|literal| self.seen[literal.variable()]);
            position = newest.expect("a clash involves the newest level");
            let literal = self.trail[position];
            self.seen[literal.variable()] = false;
            open -= 1;
            if open == 0 {
                self.clash = frontier;
                return (literal, causes);
            }
            frontier.extend((0..).map_while(|index| self.antecedent(literal, index)));
        }
    }

    /// Whether the literals seen imply this one, within `depth` steps. Those that do are marked.
    fn follows_from_seen(
        &mut self,
        literal: Literal,
        depth: usize,
        marked: &mut Vec<Literal>,
    ) -> bool {
        if depth == 0 || self.assignments[literal.variable()].reason == Reason::Decided {
            return false;
        }
        for index in 0.. {
            let Some(cause) = self.antecedent(literal, index) else { break };
            if self.level(cause) > 0 && !self.seen[cause.variable()] {
                if !self.follows_from_seen(cause, depth - 1, marked) {
                    return false;
                }
                self.seen[cause.variable()] = true;
                marked.push(cause);
            }
        }
        true
    }

    /// One of the literals that made this one hold.
    #[inline(always)]
    fn antecedent(&self, literal: Literal, index: usize) -> Option<Literal> {
        match self.assignments[literal.variable()].reason {
            Reason::Decided => None,
            Reason::ImpliedBy(cause) => (index == 0).then_some(cause),
            Reason::Clause(clause) => {
                self.clauses[clause as usize].literals.get(index + 1).map(|other| !*other)
            }
            Reason::Counter(counter) => {
                let counter = &self.counters[counter as usize];
                counter.holding[..counter.most].get(index).copied()
            }
        }
    }

    fn level(&self, literal: Literal) -> usize {
        self.assignments[literal.variable()].level as usize
    }
}
