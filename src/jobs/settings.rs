//! How much of the machine and the queue a process may use.

use std::time::Duration;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub workers: usize,
    pub move_workers: usize,
    pub memory_mb: usize,
    pub max_queue: i64,
    pub max_time_limit_ms: u64,
    pub lease: Duration,
    pub retention: Option<Duration>,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
