//! Running jobs: admission, the blocking pool, leases, cancelling and progress.

mod admission;
mod handle;
mod housekeeping;
mod metrics;
mod moves;
mod pool;
mod refusal;
mod settings;
mod submission;
mod supervision;
#[cfg(test)]
mod tests;
mod unstored;
mod waiting;
mod worker;

pub(crate) use handle::Jobs;
pub(crate) use refusal::Refusal;
pub(crate) use settings::{Settings, cores};
pub(crate) use submission::{Client, Submission, task_of};
pub(crate) use waiting::BatchCounts;
