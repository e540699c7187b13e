//! An inductive invariant by abstraction: every state that one penguin could be in, whatever the
//! others do.
//!
//! In [`Rulebook::play`] the others reach a penguin only through the two numbers that
//! [`Rulebook::suffer`] takes. [`Rulebook::fates`] allows every value of both, which
//! over-approximates the penguin's real states with a set that is small enough to list.

use rustc_hash::FxHashSet;

use crate::games::penguins::rules::{Direction, Penguin, Rulebook};
use crate::games::penguins::search::formula::{Fact, Term, Terms};
use crate::games::penguins::search::successors::distinct_walks;
use crate::search::{Budget, Stopped};

/// A claim about one penguin at a time leaves a few different formulas after each seat. One that
/// leaves more than this relates the penguins too closely for the abstraction to be worth trying.
const MOST_COFACTORS: usize = 256;

/// A seat and its penguin. Every facing is tried before a move, so all are stored as north.
type Seated = (usize, Penguin);

pub(super) struct Induction<'a> {
    book: &'a dyn Rulebook,
    /// For each seat, in the order in which they were met.
    pub penguins: Vec<Vec<Penguin>>,
    seen: FxHashSet<Seated>,
    /// Those met half way through a turn, whose second half need not be played again.
    walked: FxHashSet<Seated>,
    newest: Vec<Seated>,
}

impl<'a> Induction<'a> {
    pub fn new(book: &'a dyn Rulebook) -> Self {
        let rules = book.rules();
        let mut induction = Self {
            book,
            penguins: vec![Vec::new(); rules.penguins],
            seen: FxHashSet::default(),
            walked: FxHashSet::default(),
            newest: Vec::new(),
        };
        for seat in rules.seats() {
            induction.add(seat, Penguin::at_start(rules.board, seat).turned(Direction::North));
        }
        induction
    }

    /// No turn leads out of the states seen, so they include all the reachable ones.
    pub fn is_closed(&self) -> bool {
        self.newest.is_empty()
    }

    pub fn len(&self) -> usize {
        self.seen.len()
    }

    /// The memory of its sets, while they are being moved to larger tables.
    pub fn bytes(&self) -> usize {
        (3 * self.seen.capacity() + 2 * self.walked.capacity()) * size_of::<Seated>()
    }

    /// Adds what one more turn can lead to.
    pub fn advance(&mut self, budget: &Budget) -> Result<(), Stopped> {
        for (seat, penguin) in std::mem::take(&mut self.newest) {
            budget.check()?;
            for way in distinct_walks(self.book, penguin, |_, _| true) {
                if self.walked.insert((seat, way.walked)) {
                    self.book.fates(way.walked, seat).into_iter().for_each(|to| self.add(seat, to));
                }
            }
        }
        Ok(())
    }

    /// Whether it is shown that `goal` is false however the seats' states are put together.
    pub fn excludes(
        &self,
        goal: Term,
        terms: &mut Terms,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let mut open = FxHashSet::from_iter([goal]);
        for (seat, penguins) in self.penguins.iter().enumerate() {
            for truth in std::mem::take(&mut open) {
                budget.check()?;
                for &penguin in penguins {
                    let placed = terms.given(truth, Fact::place(seat, penguin))?;
                    open.insert(terms.given(placed, Fact::kit(seat, penguin))?);
                }
                if open.contains(&Term::TRUE) || open.len() > MOST_COFACTORS {
                    return Ok(false);
                }
            }
        }
        Ok(open.iter().all(|&truth| truth == Term::FALSE))
    }

    fn add(&mut self, seat: usize, penguin: Penguin) {
        if self.seen.insert((seat, penguin)) {
            self.penguins[seat].push(penguin);
            self.newest.push((seat, penguin));
        }
    }
}
