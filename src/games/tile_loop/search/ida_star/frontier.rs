//! The queue of a breadth-first search over colourings.

use super::colouring::Colouring;
use crate::search::{Budget, Stopped};

/// A breadth-first search that can be left and taken up again.
pub(super) struct Frontier {
    queue: Vec<Colouring>,
    next: usize,
}

impl Frontier {
    pub fn new(capacity: usize) -> Self {
        let mut queue = Vec::with_capacity(capacity);
        queue.push(Colouring::SOLVED);
        Self { queue, next: 0 }
    }

    /// The memory that the queue has touched.
    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.queue[..])
    }

    /// Has `expand` queue the new neighbours of each colouring, until there are none.
    pub fn drain(
        &mut self,
        budget: &Budget,
        mut expand: impl FnMut(Colouring, &mut Vec<Colouring>),
    ) -> Result<(), Stopped> {
        let mut meter = budget.meter();
        while let Some(&colouring) = self.queue.get(self.next) {
            meter.tick()?;
            expand(colouring, &mut self.queue);
            self.next += 1;
        }
        Ok(())
    }
}
