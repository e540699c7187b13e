//! The line of those who wait for a slot.
//!
//! Handing a slot to another thread costs more than an easy puzzle does. So a thread that has
//! ended one search keeps its slot and takes the next from the line itself. It takes only from the
//! front, and stops at anyone who needs a bare slot, so nobody is overtaken.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::running::{Finish, Searched};
use crate::operation::Task;
use crate::search::Budget;

/// A search that has not begun.
pub(super) struct Errand {
    pub task: Arc<dyn Task>,
    pub limit: Duration,
    pub finish: Finish<Searched>,
}

pub(super) enum Standing {
    /// Any thread with a slot may run it.
    Offered(Errand),
    /// Its owner needs the slot itself.
    Waiting,
    /// A thread has taken its errand, and runs it under this budget.
    Taken(Budget),
    Gone,
}

/// A place in the line. Dropping it gives the place up, and stops a search that has begun.
pub(super) struct Ticket(Arc<Mutex<Standing>>);

impl Ticket {
    /// Under one lock with [`Line::take_front`], so an errand is either taken or given back.
    pub fn leave(&self) -> Standing {
        std::mem::replace(&mut self.0.lock(), Standing::Gone)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Standing::Taken(budget) = self.leave() {
            budget.stop();
        }
    }
}

#[derive(Default)]
pub(super) struct Line(Mutex<VecDeque<Arc<Mutex<Standing>>>>);

impl Line {
    pub fn join(&self, standing: Standing) -> Ticket {
        let place = Arc::new(Mutex::new(standing));
        let mut places = self.0.lock();
        while places.front().is_some_and(|front| matches!(*front.lock(), Standing::Gone)) {
            places.pop_front();
        }
        places.push_back(Arc::clone(&place));
        Ticket(place)
    }

    /// The errand at the front, if there is one, with the budget that `open` makes for it.
    pub fn take_front(&self, open: impl FnOnce(Duration) -> Budget) -> Option<(Errand, Budget)> {
        let mut places = self.0.lock();
        loop {
            let front = places.pop_front()?;
            let mut standing = front.lock();
            match std::mem::replace(&mut *standing, Standing::Gone) {
                Standing::Offered(errand) => {
                    let budget = open(errand.limit);
                    *standing = Standing::Taken(budget.clone());
                    return Some((errand, budget));
                }
                Standing::Waiting => {
                    *standing = Standing::Waiting;
                    places.push_front(Arc::clone(&front));
                    return None;
                }
                Standing::Taken(_) | Standing::Gone => {}
            }
        }
    }
}
