//! The service's own long work, such as preparing a set, which shares the slots with the jobs.

use std::sync::Arc;
use std::time::Duration;

use super::handle::Jobs;
use super::refusal::Refusal;
use crate::search::Budget;

const TRIAL: Duration = Duration::from_millis(250);
/// The name under which this work takes turns with clients. No key or address is spelled so.
const CLIENT: &str = "the service";

impl Jobs {
    /// Starts work that the process waits for before it exits. It must end soon after `shutdown`.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(work);
    }

    /// Runs a search with a job's memory, on a slot for jobs. As with a job, a quick one does not
    /// wait behind long ones. Dropping the future stops it.
    pub async fn search_in_background<T: Send + 'static>(
        &self,
        limit: Duration,
        search: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Refusal> {
        let search = Arc::new(search);
        let slot = match self.job_slots.try_take() {
            Some(slot) => slot,
            None => {
                let search = Arc::clone(&search);
                let briefly = move |budget: &Budget| budget.on_trial(TRIAL, &*search);
                if let Some(found) = self.offload.on_search_slot(CLIENT, limit, briefly).await? {
                    return Ok(found);
                }
                // One waits on behalf of all, so that the queue gets every other slot at least.
                let _turn = self.background_turn.lock().await;
                self.job_slots.take().await
            }
        };
        let mut running = slot.start(limit, move |budget| budget.as_if_alone(&*search));
        running.outcome().await.map_err(|_| Refusal::Panicked)
    }
}
