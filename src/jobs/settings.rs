//! How much of the machine and the queue a process may use.

use std::time::Duration;

use crate::search::Tables;
use crate::webhook_url::WebhookHosts;

pub(crate) const RENEWALS_PER_LEASE: u32 = 5;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub workers: usize,
    pub move_workers: usize,
    /// At least one.
    pub house_workers: usize,
    pub memory_mb: usize,
    pub tables: Option<Tables>,
    /// False for a process that only works.
    pub serves_requests: bool,
    pub max_queue: usize,
    pub max_time_limit_ms: u64,
    pub lease: Duration,
    pub retention: Option<Duration>,
    pub webhook_hosts: WebhookHosts,
}

impl Settings {
    /// Slots for moves beyond `move_workers`, for clients that hold few or none.
    pub(super) fn spare_move_workers(&self) -> usize {
        self.move_workers.div_ceil(2)
    }
}
