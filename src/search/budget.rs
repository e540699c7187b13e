//! The limits that a search runs under, and its way to report progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::memory::{Account, Reservation};
use super::resources::Resources;
use super::stopped::Stopped;
use super::tables::Tables;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// How far a search has got.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Progress {
    pub elapsed_ms: u64,
    pub nodes: u64,
    pub best: Option<Box<RawValue>>,
}

/// All that a search may spend: a deadline, a stop flag, a cap on memory, and threads.
///
/// The clock runs from the moment that the budget is made, so make one for each search. Clones
/// share the flag, so one thread can [`stop`](Self::stop) a search that another runs.
#[derive(Clone, Debug)]
pub struct Budget {
    started: Instant,
    deadline: Instant,
    /// When a trial is given up. The search is not told, so that it plans as it would otherwise.
    cutoff: Option<Instant>,
    /// Set when a race that this budget belongs to is over.
    race_is_over: Option<Arc<AtomicBool>>,
    threads: usize,
    tables: Option<Tables>,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    memory: Arc<Account>,
    stopped: AtomicBool,
    table_nanos: AtomicU64,
    next_report_ms: AtomicU64,
    progress: Mutex<Option<Progress>>,
}

impl Budget {
    pub(crate) const MOST_THREADS: usize = 256;

    /// A budget that runs out after `limit`, with 2 GB of memory, one thread and no tables.
    pub fn new(limit: Duration) -> Self {
        Self::with_megabytes(limit, Resources::DEFAULT_MEGABYTES)
    }

    /// The same limit of time, with another cap on memory.
    pub fn with_megabytes(limit: Duration, megabytes: usize) -> Self {
        Self::sharing(limit, &Resources::with_megabytes(megabytes))
    }

    pub(crate) fn sharing(limit: Duration, resources: &Resources) -> Self {
        let started = Instant::now();
        let shared = Shared {
            memory: resources.open_account(),
            stopped: AtomicBool::new(false),
            table_nanos: AtomicU64::new(0),
            next_report_ms: AtomicU64::new(REPORT_INTERVAL.as_millis() as u64),
            progress: Mutex::new(None),
        };
        // `Instant` panics on overflow, and a year is as good as forever.
        let limit = limit.min(Duration::from_secs(365 * 24 * 3600));
        Self {
            started,
            deadline: started + limit,
            cutoff: None,
            race_is_over: None,
            threads: 1,
            tables: resources.tables.clone(),
            shared: Arc::new(shared),
        }
    }

    /// Lets a search use up to this many threads, counting the calling one. Less than 1 is taken
    /// as 1, and more than 256 as 256. With more than one, a seed no longer repeats a result.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MOST_THREADS), ..self }
    }

    /// Lets a search read these tables. They do not count against the cap on memory.
    #[must_use]
    pub fn with_tables(self, tables: &Tables) -> Self {
        Self { tables: Some(tables.clone()), ..self }
    }

    /// The same limits, with one thread and no tables, so that a search goes alike on any machine.
    pub(crate) fn bare(&self) -> Self {
        Self { threads: 1, tables: None, ..self.clone() }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// A budget for several threads, any of which can end it for all with
    /// [`end_race`](Self::end_race).
    pub(crate) fn race(&self) -> Self {
        debug_assert!(self.race_is_over.is_none(), "it would not hear the outer race end");
        Self { race_is_over: Some(Arc::default()), ..self.clone() }
    }

    /// Ends the race that this budget belongs to, if any, as if its time were up.
    pub(crate) fn end_race(&self) {
        if let Some(is_over) = &self.race_is_over {
            is_over.store(true, Relaxed);
        }
    }

    /// Ends the search at its next check, with [`Stopped::Cancelled`].
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// Reads the clock, so hot loops use a [`Meter`] instead.
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        let now = Instant::now();
        if self.cutoff.is_some_and(|cutoff| now >= cutoff) {
            self.stop();
        }
        if self.is_interrupted() {
            Err(Stopped::Cancelled)
        } else if now >= self.deadline || self.has_lost_race() {
            Err(Stopped::Time)
        } else {
            Ok(())
        }
    }

    fn has_lost_race(&self) -> bool {
        self.race_is_over.as_ref().is_some_and(|is_over| is_over.load(Relaxed))
    }

    fn is_stopped(&self) -> bool {
        self.shared.stopped.load(Relaxed)
    }

    fn is_interrupted(&self) -> bool {
        self.is_stopped() || self.shared.memory.is_displaced()
    }

    /// Gives what `search` would give if it had the memory to itself. A run that an earlier search
    /// displaces is dropped, and the next has the whole limit of time again.
    pub(crate) fn as_if_alone<T>(&self, search: impl Fn(&Self) -> T) -> T {
        let memory = &self.shared.memory;
        let mut budget = self.clone();
        loop {
            // Counted first, or an account that closes during the run would be waited for in vain.
            let earlier = memory.earlier_accounts();
            let outcome = search(&budget);
            if !memory.is_displaced() || !memory.await_turn(earlier, || !self.is_stopped()) {
                return outcome;
            }
            budget = self.restarted();
        }
    }

    /// Gives what `search` gives, if it ends within `length` and nothing interrupts it.
    pub(crate) fn on_trial<T>(
        &self,
        length: Duration,
        search: impl FnOnce(&Self) -> T,
    ) -> Option<T> {
        let mut budget = self.restarted();
        budget.cutoff = Some(budget.started + length);
        let outcome = search(&budget);
        (!self.is_interrupted()).then_some(outcome)
    }

    fn restarted(&self) -> Self {
        self.shared.next_report_ms.store(REPORT_INTERVAL.as_millis() as u64, Relaxed);
        let started = Instant::now();
        Self { started, deadline: started + (self.deadline - self.started), ..self.clone() }
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, nodes: 0 }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// A part of this budget that also ends after `limit`.
    pub(crate) fn slice(&self, limit: Duration) -> Self {
        let deadline = Instant::now() + limit.min(self.remaining());
        Self { deadline, ..self.clone() }
    }

    /// Claims memory before it is allocated.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, Stopped> {
        self.shared.memory.reserve(bytes)
    }

    /// What could still be claimed. Other searches make no difference to it.
    pub(crate) fn free_memory(&self) -> usize {
        self.shared.memory.free()
    }

    /// Runs work on tables that later jobs share: it spends the limit, but is not solve time.
    pub(crate) fn building_tables<T>(&self, build: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let built = build();
        self.shared.table_nanos.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        built
    }

    pub(crate) fn table_time(&self) -> Duration {
        Duration::from_nanos(self.shared.table_nanos.load(Relaxed))
    }

    /// Gives what `search` gives, and its solve time.
    pub(crate) fn timed<T>(&self, search: impl FnOnce() -> T) -> (T, Duration) {
        let tables_before = self.table_time();
        let began = Instant::now();
        let outcome = search();
        (outcome, began.elapsed().saturating_sub(self.table_time() - tables_before))
    }

    /// Publishes progress, at most ten times a second; `best` is shaped like the result, and is
    /// called only when a report is due.
    pub(crate) fn report<T: Serialize>(&self, nodes: u64, best: impl FnOnce() -> Option<T>) {
        let elapsed_ms = self.elapsed().as_millis() as u64;
        if elapsed_ms < self.shared.next_report_ms.load(Relaxed) {
            return;
        }
        self.shared.next_report_ms.store(elapsed_ms + REPORT_INTERVAL.as_millis() as u64, Relaxed);
        let best = best().and_then(|best| to_raw_value(&best).ok());
        *self.shared.progress.lock() = Some(Progress { elapsed_ms, nodes, best });
    }

    /// The newest report, if there has been one since the last call.
    pub(crate) fn take_progress(&self) -> Option<Progress> {
        self.shared.progress.lock().take()
    }
}

/// Counts a search's nodes, and reads the budget every thousand of them.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    nodes: u64,
}

impl Meter<'_> {
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) { self.budget.check() } else { Ok(()) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_reaches_slices_and_meters() {
        let budget = Budget::new(Duration::MAX);
        let slice = budget.slice(Duration::MAX);
        assert_eq!(slice.check(), Ok(()));
        budget.stop();
        let mut meter = slice.meter();
        while meter.tick().is_ok() {}
        assert_eq!(meter.nodes(), NODES_BETWEEN_CHECKS);
        assert_eq!(slice.check(), Err(Stopped::Cancelled));
    }

    #[test]
    fn a_displaced_search_runs_again_once_an_earlier_one_has_gone() {
        let resources = Resources::with_bytes(10);
        let earlier = Budget::sharing(Duration::MAX, &resources);
        let held = std::cell::RefCell::new(Some((earlier.reserve(8), earlier)));
        let later = Budget::sharing(Duration::MAX, &resources);
        let runs = std::cell::RefCell::new(Vec::new());
        let outcome = later.as_if_alone(|budget| {
            let claim = budget.reserve(5).map(drop);
            runs.borrow_mut().push(budget.check());
            held.take();
            claim
        });
        assert_eq!(outcome, Ok(()));
        assert_eq!(runs.take(), [Err(Stopped::Cancelled), Ok(())]);
    }

    #[test]
    fn a_trial_keeps_the_real_limit_and_gives_nothing_if_it_is_cut_off() {
        let hour = Duration::from_secs(3600);
        let remaining = Budget::new(hour).on_trial(hour / 100, Budget::remaining);
        assert!(remaining.unwrap() > hour / 2);
        assert_eq!(Budget::new(hour).on_trial(Duration::ZERO, Budget::check), None);
    }

    #[test]
    fn a_race_ends_for_all_its_runners_but_not_for_its_parent() {
        let budget = Budget::new(Duration::MAX);
        let race = budget.race();
        let runner = race.slice(Duration::MAX);
        race.end_race();
        assert_eq!((runner.check(), budget.check()), (Err(Stopped::Time), Ok(())));
    }

    #[test]
    fn a_slice_ends_without_ending_its_parent() {
        let budget = Budget::new(Duration::MAX);
        assert_eq!(budget.slice(Duration::ZERO).check(), Err(Stopped::Time));
        assert_eq!(budget.check(), Ok(()));
    }
}
