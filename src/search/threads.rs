//! Running one search on all the threads that its budget has.
//!
//! The threads are scoped, so none outlives its search. If the system refuses one, the search goes
//! on with fewer: no work is ever set aside for a particular helper.
//!
//! If the budget is that of a race, a panic or a failure on one thread ends it for the others.

use std::iter::repeat_with;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use parking_lot::Mutex;

use super::budget::Budget;
use super::stopped::Stopped;

/// Runs `lead` here, and meanwhile `help` with each of `helpers` on a thread of its own.
pub(crate) fn with_helpers<H: Send, T, U: Send>(
    budget: &Budget,
    helpers: impl IntoIterator<Item = H>,
    help: impl Fn(H) -> U + Sync,
    lead: impl FnOnce() -> T,
) -> (T, Vec<U>) {
    thread::scope(|scope| {
        let help = &help;
        let help = move |helper| ending_race_on_panic(budget, || help(helper));
        let spawn = |helper| thread::Builder::new().spawn_scoped(scope, move || help(helper)).ok();
        let running: Vec<_> = helpers.into_iter().filter_map(spawn).collect();
        let led = ending_race_on_panic(budget, lead);
        let joined = running.into_iter().map(|helper| helper.join());
        (led, joined.map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

fn ending_race_on_panic<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        budget.end_race();
        resume_unwind(panic)
    })
}

/// Runs `work` once on each thread, with the thread's number. This one is 0, and comes first.
pub(crate) fn on_each_thread<T: Send>(budget: &Budget, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (own, mut all) = with_helpers(budget, 1..budget.threads(), &work, || work(0));
    all.insert(0, own);
    all
}

/// Runs `work` for each number below `count`, on whichever thread is free next, and gives the
/// results in any order. After a failure no more work is begun, and the first failure is given.
pub(crate) fn share_out<T: Send, E: From<Stopped> + Send>(
    count: usize,
    budget: &Budget,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let first_failure = Mutex::new(None);
    let take_work = || {
        let numbers =
            repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
        let results = numbers.map(|number| {
            budget.check()?;
            work(number)
        });
        results.collect::<Result<Vec<T>, E>>().unwrap_or_else(|failure| {
            next.store(count, Relaxed);
            first_failure.lock().get_or_insert(failure);
            budget.end_race();
            Vec::new()
        })
    };
    let helpers = 1..budget.threads().min(count);
    let (own, others) = with_helpers(budget, helpers, |_| take_work(), take_work);
    match first_failure.into_inner() {
        Some(failure) => Err(failure),
        None => Ok(own.into_iter().chain(others.into_iter().flatten()).collect()),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_piece_of_work_is_done_once() {
        let budget = Budget::new(Duration::MAX).with_threads(3);
        let mut done = share_out(1000, &budget, Ok::<_, Stopped>).unwrap();
        done.sort_unstable();
        assert!(done.into_iter().eq(0..1000));
    }

    #[test]
    fn a_panic_on_any_thread_ends_the_race() {
        for panicking in 0..2 {
            let race = Budget::new(Duration::MAX).with_threads(2).race();
            let run = |thread| {
                assert_ne!(thread, panicking);
                while race.check().is_ok() {}
            };
            assert!(catch_unwind(AssertUnwindSafe(|| on_each_thread(&race, run))).is_err());
        }
    }

    #[test]
    fn a_failure_ends_the_race_and_is_not_taken_for_the_end_of_the_time() {
        let race = Budget::new(Duration::MAX).with_threads(2).race();
        let work = |number| -> Result<(), Stopped> {
            if number == 1 {
                return Err(Stopped::Memory);
            }
            loop {
                race.check()?;
            }
        };
        assert_eq!(share_out(2, &race, work), Err(Stopped::Memory));
    }

    #[test]
    fn a_stop_reaches_every_thread() {
        let budget = Budget::new(Duration::MAX).with_threads(3);
        let stop = |_| {
            budget.stop();
            Ok(())
        };
        assert_eq!(share_out(1 << 40, &budget, stop), Err(Stopped::Cancelled));
    }
}
