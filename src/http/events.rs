//! Following a job as server-sent events.

use axum::Extension;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;

use super::app::App;
use super::connections::Peer;
use super::extract::{Caller, Id};
use super::following::{Followed, follow};
use super::jobs::found;
use super::problem::Problem;
use super::wire::Job;
use crate::jobs::Client;
use crate::store::{JobRow, Topic, hash_of};

/// Follow a job as server-sent events
#[utoipa::path(get, path = "/v1/jobs/{id}/events", tag = "jobs", security(("key" = [])),
    params(("id" = String, Path),
        ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The id of the last event received, which is not sent again")),
    responses((status = 200, description = "Events named `job`, each holding the job, up to the finished one", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The last event received was that of the finished job")))]
pub(super) async fn follow_job(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    follow(app, peer, &headers, FollowedJob { id, client }).await
}

struct FollowedJob {
    id: String,
    client: Client,
}

impl Followed for FollowedJob {
    const EVENT: &'static str = "job";
    type State = JobRow;

    fn client(&self) -> &str {
        &self.client.identity
    }

    fn topic(&self) -> Topic<'_> {
        Topic::Change(&self.id)
    }

    async fn read(&self, app: &App) -> Result<JobRow, Problem> {
        found(app.jobs.job(&self.id, &self.client.visibility()).await?)
    }

    fn bytes(job: &JobRow) -> usize {
        job.bytes()
    }

    /// It leaves out the `delivery`, so that a finished job's never changes.
    fn id(job: &JobRow) -> String {
        let status = <&str>::from(job.status);
        match &job.progress {
            Some(progress) => format!("{status}-{}", &hash_of(progress.get())[..16]),
            None => status.to_owned(),
        }
    }

    fn is_last(job: &JobRow) -> bool {
        job.status.is_finished()
    }

    async fn write(&self, _: &App, job: JobRow) -> Result<String, Problem> {
        Ok(serde_json::to_string(&Job::from(job)).expect("a job is plain data"))
    }
}
