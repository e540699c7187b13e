//! Grounding: writing out a claim's quantifiers for the penguins that are playing.

use rustc_hash::FxHashMap;

use super::terms::{Term, Terms};
use crate::games::penguins::rules::{Comparison, Expression, Quantified, Quantifier, Who};
use crate::search::Stopped;

impl Terms {
    /// `bound` has a seat for each name that is bound outside `expression`, from the outermost.
    pub fn ground(&mut self, expression: &Expression, bound: &[usize]) -> Result<Term, Stopped> {
        Grounder { terms: self, bound: bound.to_vec(), known: FxHashMap::default() }
            .term(expression)
    }
}

struct Grounder<'a> {
    terms: &'a mut Terms,
    bound: Vec<usize>,
    /// By a quantifier and the seats that it reads from outside, two bits for each. Without this,
    /// the work would multiply with every quantifier in a nest, whether or not its name is used.
    known: FxHashMap<(*const Quantified, u128), Term>,
}

impl Grounder<'_> {
    fn term(&mut self, expression: &Expression) -> Result<Term, Stopped> {
        match expression {
            Expression::Constant(value) => self.terms.constant(*value),
            Expression::Status => self.terms.status(),
            Expression::Penguin(who) => self.terms.constant(self.seat(*who) as i64),
            Expression::Field(who, field) => self.terms.field(self.seat(*who), *field),
            Expression::Not(truth) => {
                let truth = self.term(truth)?;
                self.terms.not(truth)
            }
            Expression::Minus(number) => {
                let number = self.term(number)?;
                self.terms.sum(0, [(number, -1)])
            }
            Expression::Sum(parts) => self.fold_each(Quantifier::Count, parts),
            Expression::And(parts) => self.fold_each(Quantifier::All, parts),
            Expression::Or(parts) => self.fold_each(Quantifier::Any, parts),
            Expression::Compare(left, comparison, right) => {
                let left = self.term(left)?;
                let right = self.term(right)?;
                self.compare(left, *comparison, right)
            }
            Expression::Quantified(quantified) => self.quantified(quantified),
        }
    }

    fn seat(&self, who: Who) -> usize {
        match who {
            Who::Seat(seat) => seat,
            Who::Bound(level) => self.bound[level],
        }
    }

    fn compare(&mut self, left: Term, how: Comparison, right: Term) -> Result<Term, Stopped> {
        let (slack, low, high) = match how {
            Comparison::Equal | Comparison::Unequal | Comparison::Less => (0, left, right),
            Comparison::AtMost => (1, left, right),
            Comparison::Greater => (0, right, left),
            Comparison::AtLeast => (1, right, left),
        };
        let difference = self.terms.sum(-slack, [(low, 1), (high, -1)])?;
        match how {
            Comparison::Equal => self.terms.is_zero(difference),
            Comparison::Unequal => {
                let equal = self.terms.is_zero(difference)?;
                self.terms.not(equal)
            }
            _ => self.terms.is_negative(difference),
        }
    }

    fn quantified(&mut self, quantified: &Quantified) -> Result<Term, Stopped> {
        let seats_read = quantified.outer_names.iter().map(|&level| self.bound[level] as u128);
        let key = (&raw const *quantified, seats_read.fold(0, |key, seat| key << 2 | seat));
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let outer = self.bound.len();
        let mut instances = Vec::new();
        for seats in self.bindings(quantified.names) {
            self.bound.extend(seats);
            instances.push(self.term(&quantified.body)?);
            self.bound.truncate(outer);
        }
        let term = self.fold(quantified.quantifier, instances)?;
        self.known.insert(key, term);
        self.terms.claim_memory_for_result()?;
        Ok(term)
    }

    /// Each seat, or each ordered pair of different seats.
    fn bindings(&self, names: usize) -> Vec<Vec<usize>> {
        let seats = self.terms.rules().seats();
        if names == 1 {
            return seats.map(|seat| vec![seat]).collect();
        }
        let pairs_from = |first| {
            let others = seats.clone().filter(move |&second| second != first);
            others.map(move |second| vec![first, second])
        };
        seats.clone().flat_map(pairs_from).collect()
    }

    fn fold_each(&mut self, how: Quantifier, parts: &[Expression]) -> Result<Term, Stopped> {
        let parts = parts.iter().map(|part| self.term(part)).collect::<Result<_, _>>()?;
        self.fold(how, parts)
    }

    fn fold(&mut self, how: Quantifier, parts: Vec<Term>) -> Result<Term, Stopped> {
        match how {
            Quantifier::Count => self.terms.sum(0, parts.into_iter().map(|part| (part, 1))),
            Quantifier::All => self.terms.and(parts),
            Quantifier::Any => {
                let denials = parts.into_iter().map(|part| self.terms.not(part));
                let denials = denials.collect::<Result<_, _>>()?;
                let none = self.terms.and(denials)?;
                self.terms.not(none)
            }
        }
    }
}
