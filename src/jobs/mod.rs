//! Running jobs: admission, the blocking pool, leases, cancelling and progress.

mod admission;
mod background;
mod handle;
mod house;
mod housekeeping;
mod line;
mod metrics;
mod move_slots;
mod moves;
mod offload;
mod pool;
mod queue_limit;
mod refusal;
mod running;
mod settings;
mod shares;
mod submission;
mod supervision;
mod tally;
#[cfg(test)]
mod tests;
mod trials;
mod unstored;
mod waiting;
mod worker;

pub(crate) use handle::Jobs;
pub(crate) use offload::Effort;
pub(crate) use refusal::Refusal;
pub(crate) use settings::{RENEWALS_PER_LEASE, Settings};
pub(crate) use submission::{Client, Submission, task_of};
pub(crate) use waiting::BatchCounts;
