//! A job in flight: what a process holds before it is stored, while it runs, and when it ends.

use std::time::Duration;

use super::job::{Failure, JobRow, JobSpec, Status};
use super::sql::{Sql, params};
use super::values::{Json, Micros, Time};

/// A job that is not yet stored.
#[derive(Clone, Debug)]
pub(crate) struct NewJob {
    pub spec: JobSpec,
    /// Jobs of different lanes take turns in the queue.
    pub lane: String,
    /// The canonical JSON of its instance, if it has one.
    pub puzzle: Option<String>,
    pub stage: Stage,
}

/// How far a job has got by the time that it is first stored.
#[derive(Clone, Debug)]
pub(crate) enum Stage {
    Queued,
    Running { queue_time: Micros, lease: Duration },
    Ended { queue_time: Micros, ending: Ending },
}

impl Stage {
    pub fn status(&self) -> Status {
        match self {
            Self::Queued => Status::Queued,
            Self::Running { .. } => Status::Running,
            Self::Ended { ending, .. } => ending.status,
        }
    }

    pub(super) fn queue_time(&self) -> Option<Micros> {
        match self {
            Self::Queued => None,
            Self::Running { queue_time, .. } | Self::Ended { queue_time, .. } => Some(*queue_time),
        }
    }

    pub(super) fn ending(&self) -> Option<&Ending> {
        match self {
            Self::Queued | Self::Running { .. } => None,
            Self::Ended { ending, .. } => Some(ending),
        }
    }
}

impl NewJob {
    /// The row that storing it makes.
    pub fn row(&self) -> JobRow {
        let ending = self.stage.ending();
        JobRow {
            spec: self.spec.clone(),
            status: self.stage.status(),
            queue_time: self.stage.queue_time(),
            solve_time: ending.and_then(|ending| ending.solve_time),
            finished_at: ending.map(|ending| ending.finished_at),
            result: ending.and_then(|ending| ending.result.clone()),
            progress: None,
            failure: ending.and_then(|ending| ending.failure.clone()),
        }
    }
}

/// One process's hold on a running job.
#[derive(Debug, sqlx_macros::FromRow)]
pub(crate) struct Attempt {
    #[sqlx(flatten)]
    pub spec: JobSpec,
    /// A fencing token: each claim raises it, so a worker that has lost the job cannot write.
    #[sqlx(rename = "attempt")]
    number: i64,
}

impl Attempt {
    pub(super) const FIRST: i64 = 1;

    /// The hold on a job that was stored as [`Stage::Running`].
    pub fn first(spec: JobSpec) -> Self {
        Self { spec, number: Self::FIRST }
    }
}

impl Sql {
    /// Fences a statement: it reaches the job only while this attempt holds the lease.
    pub(super) fn if_held(self, attempt: &Attempt) -> Self {
        let fence = "WHERE id = ? AND attempt = ? AND lease_until IS NOT NULL";
        self.with(fence, params![attempt.spec.id, attempt.number])
    }
}

/// How a job's search ended.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub status: Status,
    pub finished_at: Time,
    pub solve_time: Option<Micros>,
    pub result: Option<Json>,
    pub failure: Option<Failure>,
    /// What statistics and the leaderboard group the run under.
    pub method: Option<&'static str>,
    /// The work was finished, so its time may go on the leaderboard.
    pub ranked: bool,
}

impl Ending {
    pub fn failed(failure: Failure) -> Self {
        Self {
            status: Status::Failed,
            finished_at: Time::now(),
            solve_time: None,
            result: None,
            failure: Some(failure),
            method: None,
            ranked: false,
        }
    }
}

/// A search that has ended, with the job that it was for.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub spec: &'a JobSpec,
    pub ending: &'a Ending,
}

impl Run<'_> {
    pub fn solve_time(self) -> Micros {
        self.ending.solve_time.unwrap_or_default()
    }

    /// Empty if the operation has no methods.
    pub fn method(self) -> &'static str {
        self.ending.method.unwrap_or_default()
    }
}
