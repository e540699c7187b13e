//! Something scarce, such as slots or bytes, of which no client can take all.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Clients that hold nothing are forgotten once there are this many.
const FEW_CLIENTS: usize = 64;

/// A client may hold half, or any one portion that is larger. Only then does it queue with the
/// others, so a client's hundred requests never stand before another's one.
pub(crate) struct Ration {
    total: u32,
    all: Arc<Semaphore>,
    halves: Mutex<HashMap<String, Weak<Semaphore>>>,
}

/// A part of a ration, given back when dropped.
pub(crate) struct Portion {
    // First, so that another client is served before this one's next request joins the queue.
    of_all: OwnedSemaphorePermit,
    of_half: OwnedSemaphorePermit,
    amount: usize,
}

impl Ration {
    pub fn new(total: usize) -> Self {
        let total = u32::try_from(total).unwrap_or(u32::MAX);
        Self { total, all: Arc::new(Semaphore::new(total as usize)), halves: Mutex::default() }
    }

    /// An amount above the total is served alone.
    pub async fn take(&self, client: &str, amount: usize) -> Portion {
        let of_half = self.half_of(client).acquire_many_owned(at_most(amount, self.half()));
        let of_half = of_half.await.expect("it is never closed");
        let of_all = Arc::clone(&self.all).acquire_many_owned(at_most(amount, self.total));
        Portion { of_all: of_all.await.expect("it is never closed"), of_half, amount }
    }

    pub fn try_take(&self, client: &str, amount: usize) -> Option<Portion> {
        let of_half = self.half_of(client).try_acquire_many_owned(at_most(amount, self.half()));
        let of_half = of_half.ok()?;
        let of_all = Arc::clone(&self.all).try_acquire_many_owned(at_most(amount, self.total));
        Some(Portion { of_all: of_all.ok()?, of_half, amount })
    }

    /// Whether a client who takes `amount` still leaves the others their half.
    pub fn leaves_half(&self, amount: usize) -> bool {
        amount <= self.half() as usize
    }

    fn half(&self) -> u32 {
        self.total.div_ceil(2)
    }

    fn half_of(&self, client: &str) -> Arc<Semaphore> {
        let mut halves = self.halves.lock();
        if let Some(half) = halves.get(client).and_then(Weak::upgrade) {
            return half;
        }
        if halves.len() >= FEW_CLIENTS && halves.len() == halves.capacity() {
            halves.retain(|_, half| half.strong_count() > 0);
        }
        let half = Arc::new(Semaphore::new(self.half() as usize));
        halves.insert(client.to_owned(), Arc::downgrade(&half));
        half
    }
}

fn at_most(amount: usize, limit: u32) -> u32 {
    amount.min(limit as usize) as u32
}

impl Portion {
    pub fn amount(&self) -> usize {
        self.amount
    }

    /// Gives back all but `amount`.
    pub fn shrink_to(&mut self, amount: usize) {
        self.amount = self.amount.min(amount);
        for permit in [&mut self.of_all, &mut self.of_half] {
            drop(permit.split(permit.num_permits().saturating_sub(amount)));
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_client_gets_half_or_one_larger_portion() {
        let ration = Ration::new(10);
        let small = ration.try_take("hog", 5).unwrap();
        assert!(ration.try_take("hog", 1).is_none());
        assert!(ration.try_take("other", 5).is_some());
        drop(small);

        let mut huge = ration.try_take("hog", 99).unwrap();
        assert!(ration.try_take("other", 1).is_none());
        huge.shrink_to(4);
        assert!(ration.try_take("other", 6).is_some());
    }

    #[tokio::test]
    async fn a_later_client_is_served_before_anothers_backlog() {
        let ration = Ration::new(1);
        let held = ration.take("hog", 1).await;
        let mut backlog = Box::pin(ration.take("hog", 1));
        let mut other = Box::pin(ration.take("other", 1));
        assert!((&mut backlog).now_or_never().is_none() && (&mut other).now_or_never().is_none());
        drop(held);
        assert!((&mut backlog).now_or_never().is_none());
        assert!(other.now_or_never().is_some());
    }
}
