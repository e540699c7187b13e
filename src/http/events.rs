//! Following a job as server-sent events.

use axum::Extension;
use axum::extract::State;
use axum::response::Response;

use super::app::App;
use super::connections::Peer;
use super::extract::{Caller, Id};
use super::following::{Followed, ServerEvent, Update, follow};
use super::jobs::found;
use super::problem::Problem;
use super::wire::Job;
use crate::jobs::Client;
use crate::store::{JobRow, Topic, hash_of};

/// Follow a job as server-sent events
#[utoipa::path(get, path = "/v1/jobs/{id}/events", tag = "jobs", params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "Events named `job`, each holding the job, up to the finished one", body = ServerEvent, content_type = "text/event-stream")))]
pub(super) async fn follow_job(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    Extension(peer): Extension<Peer>,
) -> Result<Response, Problem> {
    follow(app, peer, FollowedJob { id, client }).await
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

    async fn write(&self, _: &App, job: JobRow) -> Result<Update, Problem> {
        let is_last = job.status.is_finished();
        let json = serde_json::to_string(&Job::from(job)).expect("a job is plain data");
        Ok(Update { mark: hash_of(&json), json, is_last })
    }
}
