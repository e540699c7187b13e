//! Reading, following and cancelling jobs.

use std::convert::Infallible;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};

use super::extract::{Caller, Id, Query, Wait, page_size, prefers_text};
use super::{App, Problem};
use crate::jobs::task_of;
use crate::store::{Job, JobFilter, JobPage, Subscription, Topic, Viewer};

fn found(job: Option<Job>) -> Result<Job, Problem> {
    job.ok_or_else(|| Problem::not_found("job"))
}

/// The job as JSON, or its result as text if that is asked for and there is one.
pub(super) async fn show(app: &App, job: Job, as_text: bool) -> Result<Response, Problem> {
    let Some(result) = job.result.clone().filter(|_| as_text) else {
        return Ok(Json(job).into_response());
    };
    let text = app.jobs.offload(move |_| task_of(&job).ok()?.write_text(result.get()).ok()).await?;
    Ok(text.ok_or_else(Problem::internal)?.into_response())
}

/// List jobs, newest first
#[utoipa::path(get, path = "/v1/jobs", tag = "jobs", params(JobFilter), security(("key" = [])),
    responses((status = 200, description = "A page of jobs", body = JobPage)))]
pub(super) async fn list_jobs(
    State(app): State<App>,
    Caller(client): Caller,
    Query(filter): Query<JobFilter>,
) -> Result<Json<JobPage>, Problem> {
    if filter
        .cursor
        .as_ref()
        .is_some_and(|cursor| hex::decode(cursor).is_err() || cursor.is_empty())
    {
        return Err(Problem::bad_query("a cursor is the `next` of the page before"));
    }
    Ok(Json(app.jobs.store.jobs(&filter, page_size(filter.limit)?, &client.viewer).await?))
}

/// Read a job, or wait for its end
#[utoipa::path(get, path = "/v1/jobs/{id}", tag = "jobs", params(("id" = String, Path), Wait), security(("key" = [])),
    responses((status = 200, description = "The job", content((Job = "application/json"), (String = "text/plain")))))]
pub(super) async fn get_job(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    Query(wait): Query<Wait>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let wait = wait.or_preferred(&headers)?.unwrap_or_default();
    let job = found(app.jobs.wait_for_job(&id, &client.viewer, wait).await?)?;
    show(&app, job, prefers_text(&headers)).await
}

/// Cancel a job
#[utoipa::path(post, path = "/v1/jobs/{id}/cancel", tag = "jobs", params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The job, once it has stopped", body = Job)))]
pub(super) async fn cancel_job(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Json<Job>, Problem> {
    found(app.jobs.cancel_job(&id, &client.viewer).await?).map(Json)
}

/// One server-sent event.
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
struct JobEvent {
    /// Always `job`.
    event: String,
    /// The job, as JSON.
    data: String,
}

/// Follow a job as server-sent events
#[utoipa::path(get, path = "/v1/jobs/{id}/events", tag = "jobs", params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "Events named `job`, each holding the job, up to the finished one", body = JobEvent, content_type = "text/event-stream")))]
pub(super) async fn follow_job(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Sse<impl Stream<Item = Result<Event, Infallible>>>, Problem> {
    let changes = app.jobs.store.subscribe(Topic::Change(&id));
    let unsent = Some(found(app.jobs.job(&id, &client.viewer).await?)?);
    let shutdown = app.jobs.shutdown.clone().cancelled_owned();
    let follower = Follower {
        app,
        id,
        viewer: client.viewer,
        changes,
        unsent,
        sent: String::new(),
        finished: false,
    };
    let events =
        stream::unfold(follower, async |mut follower| Some((Ok(follower.next().await?), follower)));
    Ok(Sse::new(events.take_until(shutdown)).keep_alive(KeepAlive::default()))
}

struct Follower {
    app: App,
    id: String,
    viewer: Viewer,
    changes: Subscription,
    unsent: Option<Job>,
    sent: String,
    finished: bool,
}

impl Follower {
    /// The next state that differs from the last. A database that is away is waited out.
    async fn next(&mut self) -> Option<Event> {
        while !self.finished {
            let Some(job) = self.unsent.take() else {
                self.changes.next().await;
                if let Ok(job) = self.app.jobs.job(&self.id, &self.viewer).await {
                    self.unsent = Some(job?);
                }
                continue;
            };
            let json = serde_json::to_string(&job).expect("a job is plain data");
            self.finished = job.status.is_finished();
            if json != self.sent {
                self.sent = json;
                return Some(Event::default().event("job").data(&self.sent));
            }
        }
        None
    }
}
