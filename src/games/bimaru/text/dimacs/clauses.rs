//! Variables, clauses and sums, whatever they are about.

use std::cmp::min;

/// A variable's number from 1, negated for "not".
pub(super) type Literal = i32;

/// The constants are no variables: they are folded away before a clause is written.
pub(super) const TRUE: Literal = Literal::MAX;
pub(super) const FALSE: Literal = -TRUE;

/// The sink will take no more.
#[derive(Debug)]
pub(super) struct Full;

pub(super) struct Clauses<'a> {
    pub variables: Literal,
    sink: &'a mut dyn FnMut(&[Literal]) -> Result<(), Full>,
    folded: Vec<Literal>,
}

impl<'a> Clauses<'a> {
    /// The first `variables` are the caller's own.
    pub fn new(
        variables: Literal,
        sink: &'a mut dyn FnMut(&[Literal]) -> Result<(), Full>,
    ) -> Self {
        Self { variables, sink, folded: Vec::new() }
    }

    /// Requires one of the literals.
    pub fn add(&mut self, literals: &[Literal]) -> Result<(), Full> {
        if literals.contains(&TRUE) {
            return Ok(());
        }
        self.folded.clear();
        self.folded.extend(literals.iter().filter(|&&literal| literal != FALSE));
        if self.folded.is_empty() {
            // Not every solver reads an empty clause.
            (self.sink)(&[1])?;
            self.folded.push(-1);
        }
        (self.sink)(&self.folded)
    }

    /// A new variable that holds exactly when all the literals do.
    pub fn conjunction(&mut self, literals: &[Literal]) -> Result<Literal, Full> {
        let all = self.variable();
        literals.iter().try_for_each(|&literal| self.add(&[-all, literal]))?;
        let converse: Vec<Literal> = literals.iter().map(|literal| -literal).chain([all]).collect();
        self.add(&converse)?;
        Ok(all)
    }

    /// Requires the weights of the literals that hold to add up to `total`, by a sequential
    /// counter: a variable says that the terms so far add up to at least some number.
    pub fn add_sum(&mut self, terms: &[(Literal, usize)], total: usize) -> Result<(), Full> {
        let mut later: usize = terms.iter().map(|(_, weight)| weight).sum();
        if total > later {
            return self.add(&[]);
        }
        // By number. Those past its end are false.
        let mut at_least = vec![TRUE];
        let at = |list: &[Literal], number: usize| list.get(number).copied().unwrap_or(FALSE);
        for &(term, weight) in terms.iter().filter(|(_, weight)| *weight > 0) {
            later -= weight;
            // The terms so far must reach `least`, and must not pass the total.
            let least = total.saturating_sub(later);
            let mut next = vec![TRUE; least + 1];
            for _ in least..min(total, at_least.len() - 1 + weight) {
                next.push(self.variable());
            }
            for number in least..=next.len() {
                let reached = at(&next, number);
                let without = at(&at_least, number);
                let with = at(&at_least, number.saturating_sub(weight));
                self.add(&[-without, reached])?;
                self.add(&[-term, -with, reached])?;
                self.add(&[-reached, without, term])?;
                self.add(&[-reached, with])?;
            }
            at_least = next;
        }
        Ok(())
    }

    fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }
}
