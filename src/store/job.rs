//! A job's row, as it is read.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use sqlx_macros::FromRow;
use strum::{EnumString, IntoStaticStr};

use super::access::Owner;
use super::delivery::Delivery;
use super::values::{Flag, Json, Micros, Time, stored_as};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Status {
    Queued,
    Running,
    Succeeded,
    TimedOut,
    Cancelled,
    Failed,
}

stored_as!(Status => String, write: <&str>::from, read: |name| Ok(name.parse()?));

impl Status {
    pub fn is_finished(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }
}

/// The limit that a job timed out on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Limit {
    Time,
    Memory,
}

stored_as!(Limit => String, write: <&str>::from, read: |name| Ok(name.parse()?));

macro_rules! small_spec_columns {
    () => {
        "id, game, operation, size, instance, batch, owner, submitter, label, public, \
         time_limit_ms, created_at, notes"
    };
}

/// What was asked, and by whom. It never changes once the job is accepted.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct JobSpec {
    pub id: String,
    pub game: String,
    pub operation: String,
    pub size: String,
    pub instance: Option<String>,
    pub batch: Option<String>,
    pub owner: Owner,
    pub submitter: Option<String>,
    pub label: Option<String>,
    /// It may be ranked.
    pub public: Flag,
    pub time_limit_ms: i64,
    pub created_at: Time,
    pub request: Json,
    /// A list of sentences about what was skipped in the request's text, if anything was.
    pub notes: Option<Json>,
}

impl JobSpec {
    /// Named, since a prepared `*` would fail once a newer release has added a column.
    pub(super) const COLUMNS: &str = concat!(small_spec_columns!(), ", request");
    pub(super) const COLUMNS_WITHOUT_REQUEST: &str =
        concat!(small_spec_columns!(), ", '{}' AS request");

    pub fn notes(&self) -> Vec<String> {
        let read = |notes: &Json| serde_json::from_str(notes.get()).ok();
        self.notes.as_ref().and_then(read).unwrap_or_default()
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_millis(self.time_limit_ms as u64)
    }
}

/// A job as it stands.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct JobRow {
    #[sqlx(flatten)]
    pub spec: JobSpec,
    pub status: Status,
    pub stopped_by: Option<Limit>,
    #[sqlx(rename = "queue_micros")]
    pub queue_time: Option<Micros>,
    #[sqlx(rename = "solve_micros")]
    pub solve_time: Option<Micros>,
    /// Only if there was more than one.
    pub threads: Option<i64>,
    pub finished_at: Option<Time>,
    pub result: Option<Json>,
    pub progress: Option<Json>,
    #[sqlx(rename = "error")]
    pub failure: Option<Failure>,
    #[sqlx(flatten)]
    pub delivery: Delivery,
}

impl JobRow {
    /// All but the result, and those of the [`JobSpec`] and the [`Delivery`].
    pub(super) const STATE_COLUMNS: &str =
        "status, stopped_by, queue_micros, solve_micros, threads, finished_at, progress, error";

    /// A job as it is accepted.
    pub(super) fn queued(spec: JobSpec) -> Self {
        Self {
            spec,
            status: Status::Queued,
            stopped_by: None,
            queue_time: None,
            solve_time: None,
            threads: None,
            finished_at: None,
            result: None,
            progress: None,
            failure: None,
            delivery: Delivery::default(),
        }
    }

    /// The size of the parts that can be large.
    pub fn bytes(&self) -> usize {
        let parts = [Some(&self.spec.request), self.result.as_ref(), self.progress.as_ref()];
        parts.into_iter().flatten().map(|json| json.get().len()).sum()
    }
}

/// Why a job failed through our own fault.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Failure {
    /// A stable name.
    #[serde(rename = "type")]
    pub kind: String,
    pub detail: String,
}

stored_as!(Failure => String, write: Failure::column, read: |text| Ok(serde_json::from_str(&text)?));

impl Failure {
    /// The first release shows this column to clients as it is, so it keeps that release's fields.
    fn column(&self) -> String {
        let Self { kind, detail } = self;
        json!({ "type": kind, "title": "The job failed", "status": 500, "detail": detail })
            .to_string()
    }

    pub fn panicked() -> Self {
        let detail = "the search panicked; the server's log has the cause".into();
        Self { kind: "urn:solvery:internal".into(), detail }
    }

    pub(super) fn unstorable() -> Self {
        let detail = "the database refused the job's result; the server's log has the cause".into();
        Self { kind: "urn:solvery:result-not-stored".into(), detail }
    }

    pub(super) fn lost_leases(times: i64) -> Self {
        let detail = format!("the job lost its worker {times} times, and is not tried again");
        Self { kind: "urn:solvery:lease-lost".into(), detail }
    }
}
