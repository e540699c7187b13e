//! Reading, following and cancelling jobs.

use std::convert::Infallible;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::extract::{Caller, Id, Query, Wait, page_size, prefers_text};
use super::problem::Problem;
use super::wire::{Job, Status};
use crate::jobs::task_of;
use crate::store::{JobFilter, JobRow, Subscription, Topic, Visibility};

fn found(job: Option<JobRow>) -> Result<JobRow, Problem> {
    job.ok_or_else(|| Problem::not_found("job"))
}

/// The job as JSON, or its result as text if that is asked for and there is one.
pub(super) async fn show(app: &App, job: JobRow, as_text: bool) -> Result<Response, Problem> {
    let Some(result) = job.result.clone().filter(|_| as_text) else {
        return Ok(Json(Job::from(job)).into_response());
    };
    let write_text = move |_: &_| task_of(&job.spec).ok()?.write_text(result.get()).ok();
    let text = app.jobs.offload(write_text).await?;
    Ok(text.ok_or_else(Problem::internal)?.into_response())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct JobQuery {
    game: Option<String>,
    #[param(inline)]
    status: Option<Status>,
    instance: Option<String>,
    batch: Option<String>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

impl JobQuery {
    fn into_filter(self) -> Result<JobFilter, Problem> {
        if let Some(cursor) = &self.cursor
            && (cursor.is_empty() || hex::decode(cursor).is_err())
        {
            return Err(Problem::bad_query("a cursor is the `next` of the page before"));
        }
        Ok(JobFilter {
            game: self.game,
            status: self.status.map(Into::into),
            instance: self.instance,
            batch: self.batch,
            before: self.cursor,
            limit: page_size(self.limit)?,
        })
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct JobPage {
    /// Newest first.
    jobs: Vec<Job>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

/// List jobs, newest first
#[utoipa::path(get, path = "/v1/jobs", tag = "jobs", params(JobQuery), security(("key" = [])),
    responses((status = 200, description = "A page of jobs", body = JobPage)))]
pub(super) async fn list_jobs(
    State(app): State<App>,
    Caller(client): Caller,
    Query(query): Query<JobQuery>,
) -> Result<Json<JobPage>, Problem> {
    let page = app.jobs.store.jobs(&query.into_filter()?, &client.visibility()).await?;
    Ok(Json(JobPage { jobs: page.jobs.into_iter().map(Job::from).collect(), next: page.next }))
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
    let job = found(app.jobs.wait_for_job(&id, &client.visibility(), wait).await?)?;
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
    let job = found(app.jobs.cancel_job(&id, &client.visibility()).await?)?;
    Ok(Json(job.into()))
}

/// One server-sent event.
#[derive(ToSchema)]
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
    // Before the first read, or a change between the two would wait for the next poll.
    let changes = app.jobs.store.subscribe(Topic::Change(&id));
    let unsent = Some(found(app.jobs.job(&id, &client.visibility()).await?)?);
    let shutdown = app.jobs.shutdown.clone().cancelled_owned();
    let follower = Follower {
        app,
        id,
        visibility: client.visibility(),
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
    visibility: Visibility,
    changes: Subscription,
    unsent: Option<JobRow>,
    sent: String,
    finished: bool,
}

impl Follower {
    /// The next state that differs from the last. A database that is away is waited out.
    async fn next(&mut self) -> Option<Event> {
        while !self.finished {
            let Some(job) = self.unsent.take() else {
                self.changes.next().await;
                if let Ok(job) = self.app.jobs.job(&self.id, &self.visibility).await {
                    self.unsent = Some(job?);
                }
                continue;
            };
            self.finished = job.status.is_finished();
            let json = serde_json::to_string(&Job::from(job)).expect("a job is plain data");
            if json != self.sent {
                self.sent = json;
                return Some(Event::default().event("job").data(&self.sent));
            }
        }
        None
    }
}
