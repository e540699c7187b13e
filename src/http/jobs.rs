//! Reading and cancelling jobs.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::buffers::with_room;
use super::extract::{Caller, Id, Query, Wait, page_size};
use super::format::{Format, negotiated};
use super::notes;
use super::problem::Problem;
use super::wire::{Job, Status};
use crate::jobs::{Effort, task_of};
use crate::store::{JobFilter, JobRow};

pub(super) fn found(job: Option<JobRow>) -> Result<JobRow, Problem> {
    job.ok_or_else(|| Problem::not_found("job"))
}

/// The job as JSON, or its result as text if that is asked for and there is one.
pub(super) async fn show(
    app: &App,
    client: &str,
    job: JobRow,
    format: Format,
) -> Result<Response, Problem> {
    let Some(result) = job.result.clone().filter(|_| format == Format::Text) else {
        return Ok(negotiated(Json(Job::from(job)).into_response()));
    };
    let effort = Effort::for_bytes(job.bytes());
    let room = app.buffers.hold(client, job.bytes())?;
    let notes = job.spec.notes();
    let write_text = move |_: &_| task_of(&job.spec).ok()?.write_text(result.get()).ok();
    let text = app.jobs.offload.run(client, effort, write_text).await?;
    let reply = notes::in_headers(text.ok_or_else(Problem::internal)?.into_response(), &notes);
    Ok(negotiated(with_room(reply, room)))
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
            return Err(Problem::bad_cursor());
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
    show(&app, &client.identity, job, Format::accepted_by(&headers)).await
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
