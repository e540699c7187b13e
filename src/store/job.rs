//! A job, as it is stored and as it is sent.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::Row;
use super::{Error, Json, Micros, Result, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Queued,
    Running,
    Succeeded,
    TimedOut,
    Cancelled,
    Failed,
}

impl Status {
    pub const ALL: [Self; 6] = [
        Self::Queued,
        Self::Running,
        Self::Succeeded,
        Self::TimedOut,
        Self::Cancelled,
        Self::Failed,
    ];

    pub fn name(self) -> &'static str {
        ["queued", "running", "succeeded", "timed_out", "cancelled", "failed"][self as usize]
    }

    pub fn is_finished(self) -> bool {
        self > Self::Running
    }

    pub(super) fn of(row: &Row) -> Result<Self> {
        let name: String = row.get("status")?;
        Self::ALL
            .into_iter()
            .find(|status| status.name() == name)
            .ok_or_else(|| Error::new("a job has an unknown status"))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub(crate) struct Timing {
    /// From acceptance to the start of the search.
    pub queue_ms: Option<Micros>,
    /// The search alone, without the building of shared tables.
    pub solve_ms: Option<Micros>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Job {
    pub id: String,
    pub game: String,
    pub operation: String,
    pub status: Status,
    /// Names the puzzle or position by its content.
    pub instance: Option<String>,
    pub batch: Option<String>,
    /// The board, height first.
    pub size: String,
    pub submitter: Option<String>,
    pub label: Option<String>,
    /// The request, with any text read into fields.
    #[schema(value_type = Object)]
    pub request: Json,
    /// Shaped by the operation. Unless the job succeeded, it holds what is known, if anything.
    #[schema(value_type = Option<Object>)]
    pub result: Option<Json>,
    /// While running: `elapsed_ms`, `nodes`, and `best`, which is shaped like the result.
    #[schema(value_type = Option<Object>)]
    pub progress: Option<Json>,
    /// A problem document, if the job failed.
    #[schema(value_type = Option<Object>)]
    pub error: Option<Json>,
    pub timing: Timing,
    pub created_at: Time,
    pub finished_at: Option<Time>,

    /// The id of the API key that made it.
    #[serde(skip)]
    pub owner: Option<String>,
    #[serde(skip)]
    pub lane: String,
    #[serde(skip)]
    pub public: bool,
    #[serde(skip)]
    pub time_limit_ms: i64,
    #[serde(skip)]
    pub attempt: i64,
    /// The instance's canonical JSON, in a job that is not yet stored.
    #[serde(skip)]
    pub puzzle: Option<String>,
    /// With `ranked`, known only to the process that ran the job.
    #[serde(skip)]
    pub method: Option<&'static str>,
    #[serde(skip)]
    pub ranked: bool,
}

impl Job {
    /// Named, since a prepared `*` would fail once a newer release has added a column.
    pub(super) const COLUMNS: &str = "id, game, operation, status, instance, batch, size, submitter, label, \
        request, result, progress, error, queue_micros, solve_micros, created_at, finished_at, \
        owner, lane, public, time_limit_ms, attempt";

    pub(super) fn read(row: &Row) -> Result<Self> {
        let json = |column| row.get::<Option<String>>(column)?.map(Json::read).transpose();
        let micros = |column| {
            row.get::<Option<i64>>(column).map(|micros| micros.map(|micros| Micros(micros.max(0))))
        };
        Ok(Self {
            id: row.get("id")?,
            game: row.get("game")?,
            operation: row.get("operation")?,
            status: Status::of(row)?,
            instance: row.get("instance")?,
            batch: row.get("batch")?,
            size: row.get("size")?,
            submitter: row.get("submitter")?,
            label: row.get("label")?,
            request: Json::read(row.get("request")?)?,
            result: json("result")?,
            progress: json("progress")?,
            error: json("error")?,
            timing: Timing { queue_ms: micros("queue_micros")?, solve_ms: micros("solve_micros")? },
            created_at: Time(row.get("created_at")?),
            finished_at: row.get::<Option<i64>>("finished_at")?.map(Time),
            owner: row.get("owner")?,
            lane: row.get("lane")?,
            public: row.get::<i64>("public")? != 0,
            time_limit_ms: row.get("time_limit_ms")?,
            attempt: row.get("attempt")?,
            puzzle: None,
            method: None,
            ranked: false,
        })
    }

    /// The `error` of a job that failed through our own fault.
    pub fn fault(code: &str, detail: &str) -> Json {
        let kind = format!("urn:solvery:{code}");
        Json::of(
            &serde_json::json!({ "type": kind, "title": "The job failed", "status": 500, "detail": detail }),
        )
    }
}
