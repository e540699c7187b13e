//! How long each run of a program may take, and how many go on at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::input::duration;

#[derive(Args)]
pub(in crate::cli) struct RunFlags {
    /// How long a program may take over one puzzle before it is ended, with its children
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    pub timeout: Duration,
    /// Programs at once; more than the cores makes each look slower
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    jobs: u16,
}

impl RunFlags {
    /// Calls `work` with each number below `count`, on `--jobs` threads, and gives the results in
    /// that order. An error keeps any more work from starting.
    pub fn in_parallel<T: Send, E: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let next = AtomicUsize::new(0);
        let take_turns = || {
            let mut done = Vec::new();
            loop {
                let number = next.fetch_add(1, Relaxed);
                if number >= count {
                    return done;
                }
                done.push((number, work(number).inspect_err(|_| next.store(count, Relaxed))));
            }
        };
        let mut done: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> = (0..self.jobs).map(|_| scope.spawn(take_turns)).collect();
            threads
                .into_iter()
                .flat_map(|thread| thread.join().expect("it does not panic"))
                .collect()
        });
        done.sort_by_key(|(number, _)| *number);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
