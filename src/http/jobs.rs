//! Reading and cancelling jobs.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};

use super::app::App;
use super::buffers::with_room;
use super::extract::{Caller, Id, Query, Wait};
use super::format::negotiated;
use super::notes;
use super::problem::Problem;
use super::wire::Job;
use crate::jobs::{Effort, task_of};
use crate::operation::Format;
use crate::store::JobRow;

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
