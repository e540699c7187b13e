//! Telling a formula what a diagram's labels stand for, so that it can sift the diagram.

use rustc_hash::FxHashMap;

use super::packing::{Kit, Layout, Spots};
use super::steps::Criterion;
use crate::games::penguins::rules::{Expression, Rules};
use crate::games::penguins::search::formula::{Fact, Term, Terms};
use crate::search::{Budget, MEGABYTE, Stopped};

/// Working out a term takes about as long as visiting so many of a diagram's nodes.
const WORK_PER_TERM: u64 = 8;
/// A claim that relates many fields leaves different terms on all spots, which are not met again.
const MOST_BYTES: usize = 64 * MEGABYTE;

pub(super) struct Sieve {
    rules: Rules,
    layout: Layout,
    budget: Budget,
    terms: Terms,
    criteria: Vec<(Expression, Term)>,
    /// The part of the terms' memory that the criteria themselves take.
    bytes_of_criteria: usize,
    /// For a truth about the last level alone, the labels that it is true of.
    last_labels: FxHashMap<Term, u64>,
    work_forgotten: u64,
}

impl Sieve {
    pub fn new(rules: &Rules, layout: Layout, budget: &Budget) -> Self {
        Self {
            rules: *rules,
            layout,
            budget: budget.clone(),
            terms: Terms::new(rules, budget),
            criteria: Vec::new(),
            bytes_of_criteria: 0,
            last_labels: FxHashMap::default(),
            work_forgotten: 0,
        }
    }

    pub fn add_criterion(&mut self, truth: &Expression) -> Result<Criterion, Stopped> {
        let term = self.terms.ground(truth, &[])?;
        self.criteria.push((truth.clone(), term));
        self.bytes_of_criteria = self.terms.bytes();
        Ok(Criterion(self.criteria.len() - 1))
    }

    pub fn work(&self) -> u64 {
        self.work_forgotten + WORK_PER_TERM * self.terms.work()
    }

    pub fn is_cluttered(&self) -> bool {
        self.terms.bytes() > MOST_BYTES + 2 * self.bytes_of_criteria
    }

    /// Forgets all but the criteria. The names of terms will then mean other things.
    pub fn tidy(&mut self) -> Result<(), Stopped> {
        let criteria = std::mem::take(&mut self.criteria);
        *self = Self {
            work_forgotten: self.work(),
            ..Self::new(&self.rules, self.layout, &self.budget)
        };
        criteria.iter().try_for_each(|(truth, _)| self.add_criterion(truth).map(drop))
    }

    /// What is left of a criterion for the penguins on these spots.
    pub fn on_spots(&mut self, criterion: Criterion, spots: Spots) -> Result<Term, Stopped> {
        let (_, mut truth) = self.criteria[criterion.0];
        for (seat, spot) in spots.all().into_iter().enumerate() {
            truth = self.terms.given(truth, Fact::place(seat, spot.with(Kit::default())))?;
        }
        Ok(truth)
    }

    /// What is left of `truth` under this label of the level at `depth`.
    pub fn under(&mut self, truth: Term, depth: usize, label: usize) -> Result<Term, Stopped> {
        self.terms.given(truth, self.layout.fact(depth, label))
    }

    pub fn last_labels(&mut self, truth: Term) -> Result<u64, Stopped> {
        if let Some(&known) = self.last_labels.get(&truth) {
            return Ok(known);
        }
        let mut labels = 0;
        for label in Kit::all().map(Kit::label) {
            let verdict = self.under(truth, self.layout.levels() - 1, label)?;
            labels |= u64::from(verdict == Term::TRUE) << label;
        }
        self.last_labels.insert(truth, labels);
        self.terms.claim_memory_for_result()?;
        Ok(labels)
    }
}
