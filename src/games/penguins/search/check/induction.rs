//! An inductive invariant by abstraction: every state that one penguin could be in, whatever the
//! others do.
//!
//! In [`Rulebook::play`] the others reach a penguin through two numbers only: how many share its
//! cell, and how many balls hit it. Allowing every value of both over-approximates its real
//! states after each turn, with a set small enough to list.

use rustc_hash::FxHashSet;

use crate::games::penguins::rules::{Direction, Penguin, Rulebook, Walk};
use crate::search::{Budget, Stopped};

/// A seat and its penguin. Every facing is tried before a move, so all are stored as north.
type Seated = (usize, Penguin);

pub(super) struct Induction<'a, B> {
    book: &'a B,
    seen: FxHashSet<Seated>,
    /// Those met half way through a turn, whose second half need not be played again.
    walked: FxHashSet<Seated>,
    newest: Vec<Seated>,
}

impl<'a, B: Rulebook> Induction<'a, B> {
    pub fn new(book: &'a B) -> Self {
        let rules = book.rules();
        let newest = rules.seats().map(|seat| (seat, Penguin::at_start(rules.board, seat)));
        Self {
            book,
            seen: FxHashSet::default(),
            walked: FxHashSet::default(),
            newest: newest.collect(),
        }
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
        2 * (self.seen.capacity() + self.walked.capacity()) * size_of::<Seated>()
    }

    /// The states that the last turn added.
    pub fn newest(&self) -> impl Iterator<Item = Penguin> {
        self.newest.iter().map(|&(_, penguin)| penguin)
    }

    #[cfg(test)]
    pub fn covers(&self, seat: usize, penguin: Penguin) -> bool {
        self.seen.contains(&(seat, penguin.turned(Direction::North)))
    }

    /// Adds what one more turn can lead to.
    pub fn advance(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let walks: Vec<Walk> = Walk::all().collect();
        for (seat, penguin) in std::mem::take(&mut self.newest) {
            budget.check()?;
            for facing in Direction::ALL {
                for &walk in &walks {
                    let Some(walked) = self.book.walk(penguin.turned(facing), walk) else {
                        continue;
                    };
                    if self.walked.insert((seat, walked)) {
                        self.suffer_everything(seat, walked);
                    }
                }
            }
        }
        Ok(())
    }

    fn suffer_everything(&mut self, seat: usize, walked: Penguin) {
        let others = self.book.rules().penguins as u8 - 1;
        let most = |exposed: bool| if exposed { others } else { 0 };
        for crowd in 0..=most(walked.cell.is_some()) {
            let collided = self.book.collide(walked, crowd);
            for hits in 0..=most(collided.can_be_hit()) {
                let finished = self.book.finish(collided, seat, crowd, hits);
                let reached = (seat, finished.turned(Direction::North));
                if self.seen.insert(reached) {
                    self.newest.push(reached);
                }
            }
        }
    }
}
