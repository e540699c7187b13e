//! How a job and the store's values are sent.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use strum::VariantNames;
use utoipa::ToSchema;

use super::problem::Problem;
use crate::store::{self, Detail, JobRow, Json, Limit, Micros};

/// A moment in UTC.
#[derive(ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub(super) struct Time(pub store::Time);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Milliseconds, to the microsecond.
#[derive(ToSchema)]
#[schema(value_type = f64)]
pub(super) struct Milliseconds(pub Micros);

impl Milliseconds {
    pub fn number(&self) -> f64 {
        self.0.0 as f64 / 1000.0
    }
}

impl Serialize for Milliseconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.number())
    }
}

/// Stored JSON, sent without being parsed.
pub(super) struct Verbatim(pub Json);

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::serialize(self.0.raw(), serializer)
    }
}

/// Only for the OpenAPI document, which makes it a union over the games.
#[derive(ToSchema)]
pub(super) struct Puzzle {}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Status {
    Queued,
    Running,
    Succeeded,
    TimedOut,
    Cancelled,
    Failed,
}

impl From<store::Status> for Status {
    fn from(status: store::Status) -> Self {
        match status {
            store::Status::Queued => Self::Queued,
            store::Status::Running => Self::Running,
            store::Status::Succeeded => Self::Succeeded,
            store::Status::TimedOut => Self::TimedOut,
            store::Status::Cancelled => Self::Cancelled,
            store::Status::Failed => Self::Failed,
        }
    }
}

impl From<Status> for store::Status {
    fn from(status: Status) -> Self {
        match status {
            Status::Queued => Self::Queued,
            Status::Running => Self::Running,
            Status::Succeeded => Self::Succeeded,
            Status::TimedOut => Self::TimedOut,
            Status::Cancelled => Self::Cancelled,
            Status::Failed => Self::Failed,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StoppedBy {
    Time,
    Memory,
}

impl From<Limit> for StoppedBy {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Time => Self::Time,
            Limit::Memory => Self::Memory,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Timing {
    /// From acceptance until a worker took the job.
    queue_ms: Option<Milliseconds>,
    /// The search alone, without the building of shared tables.
    solve_ms: Option<Milliseconds>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DeliveryStatus {
    Pending,
    Delivered,
    Failed,
}

/// How far a webhook's message has got.
#[derive(Serialize, ToSchema)]
pub(super) struct Delivery {
    status: DeliveryStatus,
    /// The tries that have begun.
    attempts: i64,
    /// Why the last try failed, unless the message has been delivered since.
    last_error: Option<String>,
}

impl Delivery {
    /// `None` if there is no webhook.
    pub fn of(store::Delivery { status, tries, last_error }: store::Delivery) -> Option<Self> {
        let status = match status? {
            store::DeliveryStatus::Pending => DeliveryStatus::Pending,
            store::DeliveryStatus::Delivered => DeliveryStatus::Delivered,
            store::DeliveryStatus::Failed => DeliveryStatus::Failed,
        };
        Some(Self { status, attempts: tries, last_error })
    }
}

/// How far a running search has got.
#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct Progress {
    elapsed_ms: u64,
    nodes: u64,
}

// The document narrows `game`, `operation`, `result` and `progress` for each operation.
#[derive(Serialize, ToSchema)]
pub(super) struct Job {
    id: String,
    game: String,
    operation: String,
    status: Status,
    /// The limit that came first, if the job timed out.
    stopped_by: Option<StoppedBy>,
    /// Names the puzzle or position by its content.
    instance: Option<String>,
    batch: Option<String>,
    /// The board, height first.
    size: String,
    submitter: Option<String>,
    label: Option<String>,
    /// The request, with any text read into fields. A brief job has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Value>>, nullable = false)]
    request: Option<Verbatim>,
    /// The lines of the request's text that were skipped, such as a title.
    notes: Vec<String>,
    /// Unless the job succeeded, it holds what is known, if anything. A brief job has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    result: Option<Option<Verbatim>>,
    /// Only a running job has one.
    #[schema(value_type = Option<Object>)]
    progress: Option<Verbatim>,
    /// Why the job failed, if it did.
    error: Option<Problem>,
    /// Only a job with a `webhook` has one.
    delivery: Option<Delivery>,
    timing: Timing,
    /// The threads that the search had, once it has ended.
    threads: Option<i64>,
    created_at: Time,
    finished_at: Option<Time>,
}

impl Job {
    /// `detail` is that with which the row was read.
    pub fn with(detail: Detail, row: JobRow) -> Self {
        match detail {
            Detail::Whole => Self::from(row),
            Detail::Brief => Self::from(row).in_brief(),
        }
    }

    /// Without the parts that can be large.
    pub fn in_brief(self) -> Self {
        let without_best = |Verbatim(whole)| {
            let progress: Progress = serde_json::from_str(whole.get()).ok()?;
            Some(Verbatim(Json::of(&progress)))
        };
        Self { request: None, result: None, progress: self.progress.and_then(without_best), ..self }
    }
}

impl From<JobRow> for Job {
    fn from(row: JobRow) -> Self {
        let spec = row.spec;
        let notes = spec.notes();
        Self {
            id: spec.id,
            game: spec.game,
            operation: spec.operation,
            status: row.status.into(),
            stopped_by: row.stopped_by.map(StoppedBy::from),
            instance: spec.instance,
            batch: spec.batch,
            size: spec.size,
            submitter: spec.submitter,
            label: spec.label,
            request: Some(Verbatim(spec.request)),
            notes,
            result: Some(row.result.map(Verbatim)),
            progress: row.progress.map(Verbatim),
            error: row.failure.map(Problem::from),
            delivery: Delivery::of(row.delivery),
            timing: Timing {
                queue_ms: row.queue_time.map(Milliseconds),
                solve_ms: row.solve_time.map(Milliseconds),
            },
            threads: row.solve_time.map(|_| row.threads.unwrap_or(1)),
            created_at: Time(spec.created_at),
            finished_at: row.finished_at.map(Time),
        }
    }
}
