//! Memory that searches share, without any search's answer depending on the others.
//!
//! Each search may use the whole pool, and is told so whatever else is running. When two of them
//! cannot both be served, the later one is *displaced*: it is stopped, to be run again from the
//! start. This is the wound-wait rule of databases. A search only ever waits for later ones that
//! are stopping, so there is no deadlock, and the earliest always finishes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::stopped::Stopped;

pub(crate) const MEGABYTE: usize = 1 << 20;
/// How often a search that waits for its turn looks whether it is still wanted.
const LOOK_INTERVAL: Duration = Duration::from_millis(20);

/// Bytes that searches may claim before they allocate.
#[derive(Debug)]
pub(super) struct MemoryPool {
    capacity: usize,
    ledger: Mutex<Ledger>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Ledger {
    opened: u64,
    /// By the order in which they were opened.
    accounts: BTreeMap<u64, Balance>,
}

#[derive(Debug)]
struct Balance {
    used: usize,
    /// The part of `used` that came from the pool.
    drawn: usize,
    displaced: Arc<AtomicBool>,
}

impl MemoryPool {
    pub fn of_bytes(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, ledger: Mutex::default(), changed: Condvar::new() })
    }

    /// The account's first `set_aside` bytes are its own, and do not come from the pool.
    pub fn open(self: &Arc<Self>, set_aside: usize) -> Arc<Account> {
        let displaced = Arc::new(AtomicBool::new(false));
        let mut ledger = self.ledger.lock();
        ledger.opened += 1;
        let number = ledger.opened;
        let balance = Balance { used: 0, drawn: 0, displaced: Arc::clone(&displaced) };
        ledger.accounts.insert(number, balance);
        Arc::new(Account { pool: Arc::clone(self), number, set_aside, displaced })
    }
}

impl Ledger {
    fn drawn_before(&self, number: u64) -> usize {
        self.accounts.range(..number).map(|(_, balance)| balance.drawn).sum()
    }

    /// Leaves `room` to the accounts after `number`, and displaces those that do not fit in it.
    /// True if all fit.
    fn confine_later(&self, number: u64, mut room: usize) -> bool {
        let mut all_fit = true;
        for (_, balance) in self.accounts.range(number + 1..) {
            if balance.drawn <= room {
                room -= balance.drawn;
            } else {
                balance.displaced.store(true, Relaxed);
                all_fit = false;
            }
        }
        all_fit
    }
}

/// One search's dealings with the pool.
#[derive(Debug)]
pub(super) struct Account {
    pool: Arc<MemoryPool>,
    number: u64,
    set_aside: usize,
    displaced: Arc<AtomicBool>,
}

impl Account {
    fn cap(&self) -> usize {
        self.pool.capacity.max(self.set_aside)
    }

    /// What the search could still claim if it were alone.
    pub fn free(&self) -> usize {
        self.cap() - self.pool.ledger.lock().accounts[&self.number].used
    }

    pub fn is_displaced(&self) -> bool {
        self.displaced.load(Relaxed)
    }

    pub fn reserve(self: &Arc<Self>, bytes: usize) -> Result<Reservation, Stopped> {
        let mut reservation = Reservation { account: Arc::clone(self), bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    fn claim(&self, bytes: usize) -> Result<(), Stopped> {
        let mut ledger = self.pool.ledger.lock();
        loop {
            let used = ledger.accounts[&self.number].used.saturating_add(bytes);
            if used > self.cap() {
                return Err(Stopped::Memory);
            }
            let drawn = used.saturating_sub(self.set_aside);
            let room = (self.pool.capacity - ledger.drawn_before(self.number)).checked_sub(drawn);
            let Some(room) = room.filter(|_| !self.is_displaced()) else {
                self.displaced.store(true, Relaxed);
                return Err(Stopped::Cancelled);
            };
            if ledger.confine_later(self.number, room) {
                self.set_used(&mut ledger, used);
                return Ok(());
            }
            self.pool.changed.wait_for(&mut ledger, LOOK_INTERVAL);
        }
    }

    fn give_back(&self, bytes: usize) {
        let mut ledger = self.pool.ledger.lock();
        let used = ledger.accounts[&self.number].used - bytes;
        self.set_used(&mut ledger, used);
        if self.is_displaced() {
            self.pool.changed.notify_all();
        }
    }

    fn set_used(&self, ledger: &mut Ledger, used: usize) {
        let balance = ledger.accounts.get_mut(&self.number).expect("it is open");
        balance.used = used;
        balance.drawn = used.saturating_sub(self.set_aside);
    }

    pub fn earlier_accounts(&self) -> usize {
        self.pool.ledger.lock().accounts.range(..self.number).count()
    }

    /// Blocks a displaced search until fewer than `earlier` accounts are before it, as only that
    /// makes another run worth while. False if it stops being wanted first.
    pub fn await_turn(&self, earlier: usize, is_wanted: impl Fn() -> bool) -> bool {
        let mut ledger = self.pool.ledger.lock();
        while is_wanted() {
            // A thread of its last run may still be freeing memory.
            let is_empty = ledger.accounts[&self.number].used == 0;
            if is_empty && ledger.accounts.range(..self.number).count() < earlier {
                self.displaced.store(false, Relaxed);
                return true;
            }
            self.pool.changed.wait_for(&mut ledger, LOOK_INTERVAL);
        }
        false
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.pool.ledger.lock().accounts.remove(&self.number);
    }
}

/// A claim on memory, given back when dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    account: Arc<Account>,
    bytes: usize,
}

impl Reservation {
    /// Grows or shrinks the claim. A refusal leaves it as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes > self.bytes {
            self.account.claim(bytes - self.bytes)?;
        } else if bytes < self.bytes {
            self.account.give_back(self.bytes - bytes);
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.account.give_back(self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_has_one_cap_and_gives_its_part_back() {
        let account = MemoryPool::of_bytes(3).open(0);
        let mut first = account.reserve(2).unwrap();
        assert_eq!(account.reserve(2).err(), Some(Stopped::Memory));
        assert!(first.resize(4).is_err());
        assert_eq!(account.free(), 1);
        drop(first);
        assert_eq!(account.free(), 3);
    }

    #[test]
    fn a_later_search_sees_the_whole_pool_and_is_displaced_if_it_does_not_fit() {
        let pool = MemoryPool::of_bytes(10);
        let earlier = pool.open(0);
        let later = pool.open(1);
        let _held = earlier.reserve(8).unwrap();
        assert_eq!(later.free(), 10);
        assert_eq!(later.reserve(11).err(), Some(Stopped::Memory));
        let mut fits = later.reserve(3).unwrap();
        assert!(!later.is_displaced());
        assert_eq!(fits.resize(4), Err(Stopped::Cancelled));
        assert!(later.is_displaced() && !earlier.is_displaced());
    }

    #[test]
    fn an_earlier_search_displaces_only_those_in_its_way() {
        let pool = MemoryPool::of_bytes(10);
        let [earliest, large, small] = [(); 3].map(|()| pool.open(0));
        let held_by_large = large.reserve(6).unwrap();
        let _held_by_small = small.reserve(2).unwrap();
        std::thread::scope(|scope| {
            let claim = scope.spawn(|| earliest.reserve(7));
            while !large.is_displaced() {
                std::thread::yield_now();
            }
            assert!(!claim.is_finished());
            drop(held_by_large);
            assert!(claim.join().unwrap().is_ok());
        });
        assert!(!small.is_displaced());
    }
}
