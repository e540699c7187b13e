//! The service's own long work, such as preparing a set, which shares the slots with the jobs.

use std::time::Duration;

use super::handle::Jobs;
use super::refusal::Refusal;
use crate::search::Budget;

impl Jobs {
    /// Starts work that the process waits for before it exits. It must end soon after `shutdown`.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(work);
    }

    /// Runs a search on a slot for jobs, with a job's memory. Dropping the future stops it.
    pub async fn search_in_background<T: Send + 'static>(
        &self,
        limit: Duration,
        search: impl Fn(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        // One waits for a slot on behalf of all, so that the queue gets every other slot at least.
        let turn = self.background_turn.lock().await;
        let slot = self.job_slots.take().await;
        drop(turn);
        let mut running = slot.start(limit, move |budget| budget.as_if_alone(search));
        running.outcome().await.map_err(|_| Refusal::Panicked)
    }
}
