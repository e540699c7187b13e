//! A job in flight: what a process holds before it is stored, while it runs, and when it ends.

use std::sync::Arc;
use std::time::Duration;

use super::delivery::Delivery;
use super::job::{Failure, JobRow, JobSpec, Limit, Status};
use super::sql::{Sql, params};
use super::values::{Json, Micros, Time};
use crate::webhook_url::WebhookUrl;

/// A job that is not yet stored.
#[derive(Clone, Debug)]
pub(crate) struct NewJob {
    pub spec: JobSpec,
    pub sender: Sender,
    /// The canonical JSON of its instance, if it has one.
    pub puzzle: Option<String>,
    pub stage: Stage,
    pub webhook: Option<Arc<WebhookUrl>>,
    pub batch_webhook: Option<Arc<WebhookUrl>>,
}

/// Those who take turns in the queue: an API key, or else an address and a submitter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sender(pub Arc<str>);

impl Sender {
    /// Batches have a lane apart, so that they do not hold up the sender's single jobs.
    pub(super) fn lane(&self, in_batch: bool) -> String {
        if in_batch { format!("batch {}", self.0) } else { self.0.to_string() }
    }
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
    pub(super) fn lane(&self) -> String {
        self.sender.lane(self.spec.batch.is_some())
    }

    /// The size of the parts of its request that can be large.
    pub fn bytes(&self) -> usize {
        let url = self.webhook.as_ref().map_or(0, |url| url.with_credentials().len());
        self.spec.request.get().len() + self.puzzle.as_ref().map_or(0, String::len) + url
    }

    /// The row that storing it makes.
    pub fn row(&self) -> JobRow {
        let ending = self.stage.ending();
        JobRow {
            spec: self.spec.clone(),
            status: self.stage.status(),
            stopped_by: ending.and_then(|ending| ending.stopped_by),
            queue_time: self.stage.queue_time(),
            solve_time: ending.and_then(|ending| ending.solve_time),
            threads: ending.and_then(|ending| ending.threads),
            finished_at: ending.map(|ending| ending.finished_at),
            result: ending.and_then(|ending| ending.result.clone()),
            progress: None,
            failure: ending.and_then(|ending| ending.failure.clone()),
            delivery: Delivery::accepted(self.webhook.is_some()),
        }
    }
}

/// One process's run of a stored job.
#[derive(Debug)]
pub(crate) struct Attempt {
    pub spec: JobSpec,
    pub(super) hold: Hold,
}

/// What entitles an attempt to write to its job.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hold {
    /// The job is running. Its `attempt` is a fencing token: each claim raises it, so a worker that
    /// has lost the job cannot write.
    Lease { attempt: i64 },
    /// The job is still queued, and this attempt may end it only while that lasts.
    Trial { queue_time: Micros },
}

impl Attempt {
    pub(super) const FIRST: i64 = 1;

    /// The hold on a job that was stored as [`Stage::Running`].
    pub fn first(spec: JobSpec) -> Self {
        Self { spec, hold: Hold::Lease { attempt: Self::FIRST } }
    }
}

impl Sql {
    /// Fences a statement: it reaches the job only while the attempt's hold lasts.
    pub(super) fn if_held(self, Attempt { spec, hold }: &Attempt) -> Self {
        let job = self.with("WHERE id = ?", params![spec.id]);
        match hold {
            Hold::Lease { attempt } => {
                job.with("AND attempt = ? AND lease_until IS NOT NULL", params![attempt])
            }
            Hold::Trial { .. } => job.then("AND turn IS NOT NULL"),
        }
    }
}

/// How a job's search ended.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub status: Status,
    pub stopped_by: Option<Limit>,
    pub finished_at: Time,
    pub solve_time: Option<Micros>,
    /// Only if there was more than one.
    pub threads: Option<i64>,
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
            stopped_by: None,
            finished_at: Time::now(),
            solve_time: None,
            threads: None,
            result: None,
            failure: Some(failure),
            method: None,
            ranked: false,
        }
    }

    /// What is stored instead, if the database will never take this.
    pub fn as_unstorable(&self) -> Self {
        Self { finished_at: self.finished_at, ..Self::failed(Failure::unstorable()) }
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
