//! The solver's constraints, and its trail of assignments.

use super::literal::Literal;
use super::restarts::LubyRestarts;
use super::vsids::Vsids;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decided,
    ImpliedBy(Literal),
    Clause(u32),
    Counter(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    pub reason: Reason,
}

pub(super) struct Clause {
    /// The first two are watched.
    pub literals: Box<[Literal]>,
    /// The literal block distance: the levels that a learnt clause spans. The fewer, the more
    /// useful; 0 is never forgotten.
    pub glue: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub clause: u32,
    /// A literal of the clause. If it holds, the clause need not be read.
    pub blocker: Literal,
}

/// A cardinality constraint: at most `most` of the literals hold.
pub(super) struct Counter {
    pub literals: Vec<Literal>,
    pub most: usize,
    /// Those that hold, in the order that they were propagated.
    pub holding: Vec<Literal>,
}

/// What to visit when a literal comes to hold.
#[derive(Default)]
pub(super) struct Consequences {
    pub implied: Vec<Literal>,
    pub counters: Vec<u32>,
    pub watches: Vec<Watch>,
}

/// The size of the learnt part of the clause database.
#[derive(Default)]
pub(super) struct Learnt {
    pub clauses: usize,
    pub literals: usize,
}

#[derive(Default)]
pub(super) struct Solver {
    /// By literal, as are `consequences`.
    pub holds: Vec<bool>,
    pub consequences: Vec<Consequences>,
    /// By variable, as is `seen`.
    pub assignments: Vec<Assignment>,
    pub seen: Vec<bool>,
    pub clauses: Vec<Clause>,
    pub counters: Vec<Counter>,
    pub vsids: Vsids,
    /// The literals that hold, oldest first.
    pub trail: Vec<Literal>,
    /// Where each decision stands in the trail.
    pub decisions: Vec<usize>,
    /// How much of the trail has been propagated.
    pub propagated: usize,
    /// Literals that hold and cannot all do so.
    pub clash: Vec<Literal>,
    /// Room for the longest list of implied literals.
    pub sifted: Vec<Literal>,
    pub restarts: LubyRestarts,
    pub learnt: Learnt,
    pub unsatisfiable: bool,
    /// The assignments that have been made and taken back.
    pub undone: u64,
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
        let literal = Literal::positive(self.assignments.len());
        self.holds.extend([false; 2]);
        self.consequences.extend([Consequences::default(), Consequences::default()]);
        self.assignments.push(Assignment { level: 0, reason: Reason::Decided });
        self.seen.push(false);
        self.vsids.add(priority, !literal);
        literal
    }

    /// The memory of its constraints. The trail and the like are small beside them.
    pub fn bytes(&self) -> usize {
        let of_literal = |Consequences { implied, counters, watches }: &Consequences| {
            size_of::<Consequences>()
                + implied.capacity() * size_of::<Literal>()
                + counters.capacity() * size_of::<u32>()
                + watches.capacity() * size_of::<Watch>()
        };
        let of_clause = |clause: &Clause| size_of::<Clause>() + size_of_val(&*clause.literals);
        self.consequences.iter().map(of_literal).sum::<usize>()
            + self.clauses.iter().map(of_clause).sum::<usize>()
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

    /// Stores a clause of two or more literals. Gives the reason that it is for its first one.
    pub fn attach(&mut self, literals: Vec<Literal>, glue: u32) -> Reason {
        let first = literals[0];
        let second = literals[1];
        let clause = self.clauses.len() as u32;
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
            self.learnt.clauses += 1;
            self.learnt.literals += literals.len();
        }
        self.clauses.push(Clause { literals: literals.into(), glue });
        Reason::Clause(clause)
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal.index()] = true;
        self.assignments[literal.variable()] =
            Assignment { level: self.decisions.len() as u32, reason };
        self.trail.push(literal);
    }

    /// Undoes every decision above `level`, and all that followed from them.
    pub fn backtrack(&mut self, level: usize) {
        let Some(&keep) = self.decisions.get(level) else { return };
        for literal in &self.trail[keep..self.propagated] {
            for counter in &self.consequences[literal.index()].counters {
                self.counters[*counter as usize].holding.pop();
            }
        }
        self.undone += (self.trail.len() - keep) as u64;
        for literal in self.trail.drain(keep..) {
            self.holds[literal.index()] = false;
            self.vsids.release(literal);
        }
        self.decisions.truncate(level);
        self.propagated = keep;
    }
}
