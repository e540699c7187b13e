//! A clause-learning solver that holds "at most k of these" as a counter.
//!
//! Bimaru is mostly counting. Spelled out as clauses for a general SAT solver, the counts cost
//! several times what the search does.

mod analysis;
mod order;
mod propagation;

use std::ops::Not;

use order::{Order, Restarts};

/// Past either number, half of the learnt clauses are dropped. This also bounds the memory.
const MOST_LEARNT_CLAUSES: usize = 6000;
const MOST_LEARNT_LITERALS: usize = 3_000_000;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub const TRUE: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }

    fn variable(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    Decided,
    ImpliedBy(Literal),
    Clause(u32),
    Counter(u32),
}

#[derive(Clone, Copy)]
struct Assignment {
    level: u32,
    reason: Reason,
}

struct Clause {
    /// The first two are watched.
    literals: Box<[Literal]>,
    /// The levels that a learnt clause spans; the fewer, the more useful. 0 is never forgotten.
    glue: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// A literal of the clause. If it holds, the clause need not be read.
    blocker: Literal,
}

struct Counter {
    literals: Vec<Literal>,
    most: usize,
    /// Those that hold, in the order that they were propagated.
    holding: Vec<Literal>,
}

/// What to visit when a literal comes to hold.
#[derive(Default)]
struct Consequences {
    implied: Vec<Literal>,
    counters: Vec<u32>,
    watches: Vec<Watch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Conflict,
    Satisfied,
    Unsatisfiable,
}

#[derive(Default)]
pub(super) struct Solver {
    /// By literal, as are `consequences`.
    holds: Vec<bool>,
    consequences: Vec<Consequences>,
    /// By variable, as is `seen`.
    assignments: Vec<Assignment>,
    seen: Vec<bool>,
    clauses: Vec<Clause>,
    counters: Vec<Counter>,
    order: Order,
    trail: Vec<Literal>,
    /// Where each decision stands in the trail.
    decisions: Vec<usize>,
    propagated: usize,
    /// Literals that hold and cannot all do so.
    clash: Vec<Literal>,
    /// Room for the longest list of implied literals.
    sifted: Vec<Literal>,
    restarts: Restarts,
    /// Learnt clauses, and the literals in them.
    learnt: (usize, usize),
    unsatisfiable: bool,
}

impl Solver {
    pub fn new() -> Self {
        let mut solver = Self::default();
        let truth = solver.variable(0.0);
        solver.add_clause(&[truth]);
        solver
    }

    /// The search starts with the variables of highest `priority`.
    pub fn variable(&mut self, priority: f32) -> Literal {
        let literal = Literal(self.holds.len() as u32);
        self.holds.extend([false; 2]);
        self.consequences.extend([Consequences::default(), Consequences::default()]);
        self.assignments.push(Assignment { level: 0, reason: Reason::Decided });
        self.seen.push(false);
        self.order.add(priority, !literal);
        literal
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    /// Requires one of `literals`, which are distinct. This ends any assignment found.
    pub fn add_clause(&mut self, literals: &[Literal]) {
        self.backtrack(0);
        if literals.iter().all(|literal| !self.holds(*literal)) {
            let open: Vec<Literal> =
                literals.iter().copied().filter(|literal| !self.holds(!*literal)).collect();
            match open[..] {
                [] => self.unsatisfiable = true,
                [only] => self.assign(only, Reason::Decided),
                _ => _ = self.attach(open, 0),
            }
        }
    }

    /// Requires exactly `count` of `literals`. Only before the search has begun.
    pub fn add_exactly(&mut self, literals: &[Literal], count: usize) {
        self.add_at_most(literals.to_vec(), count);
        self.add_at_most(
            literals.iter().map(|literal| !*literal).collect(),
            literals.len() - count,
        );
    }

    fn add_at_most(&mut self, literals: Vec<Literal>, most: usize) {
        if most == 0 {
            return literals.iter().for_each(|literal| self.add_clause(&[!*literal]));
        }
        for literal in &literals {
            self.consequences[literal.index()].counters.push(self.counters.len() as u32);
        }
        self.counters.push(Counter { literals, most, holding: Vec::new() });
    }

    /// Searches as far as the next conflict, and learns from it.
    pub fn step(&mut self) -> Outcome {
        while !self.unsatisfiable {
            if self.propagate().is_ok() {
                let Some(literal) = self.order.next(&self.holds) else { return Outcome::Satisfied };
                self.decisions.push(self.trail.len());
                self.assign(literal, Reason::Decided);
            } else if self.decisions.is_empty() {
                self.unsatisfiable = true;
            } else {
                self.learn();
                if self.learnt.0 > MOST_LEARNT_CLAUSES || self.learnt.1 > MOST_LEARNT_LITERALS {
                    self.forget();
                } else if self.restarts.is_due() {
                    self.backtrack(0);
                }
                return Outcome::Conflict;
            }
        }
        Outcome::Unsatisfiable
    }

    /// Drops the less useful half of the learnt clauses.
    fn forget(&mut self) {
        self.backtrack(0);
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() - self.learnt.0.div_ceil(2));
        self.learnt = (0, 0);
        self.consequences.iter_mut().for_each(|consequences| consequences.watches.clear());
        for clause in clauses.into_iter().rev() {
            self.attach(clause.literals.into_vec(), clause.glue);
        }
    }

    /// Stores a clause of two or more literals. Gives the reason that it is for its first one.
    fn attach(&mut self, literals: Vec<Literal>, glue: u32) -> Reason {
        let (first, second, clause) = (literals[0], literals[1], self.clauses.len() as u32);
        for (own, other) in [(first, second), (second, first)] {
            let consequences = &mut self.consequences[(!own).index()];
            match literals.len() {
                2 => consequences.implied.push(other),
                _ => consequences.watches.push(Watch { clause, blocker: other }),
            }
            if self.sifted.len() < consequences.implied.len() {
                self.sifted.push(other);
            }
        }
        if literals.len() == 2 {
            return Reason::ImpliedBy(!second);
        }
        if glue > 0 {
            self.learnt = (self.learnt.0 + 1, self.learnt.1 + literals.len());
        }
        self.clauses.push(Clause { literals: literals.into(), glue });
        Reason::Clause(clause)
    }

    #[inline(always)]
    fn assign(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal.index()] = true;
        self.assignments[literal.variable()] =
            Assignment { level: self.decisions.len() as u32, reason };
        self.trail.push(literal);
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&keep) = self.decisions.get(level) else { return };
        for literal in &self.trail[keep..self.propagated] {
            for counter in &self.consequences[literal.index()].counters {
                self.counters[*counter as usize].holding.pop();
            }
        }
        for literal in self.trail.drain(keep..) {
            self.holds[literal.index()] = false;
            self.order.release(literal);
        }
        self.decisions.truncate(level);
        self.propagated = keep;
    }
}
