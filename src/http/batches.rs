//! Many jobs at once.

use std::collections::BTreeMap;

use crate::operation::{Body, Endpoint, Fields, Kind, deserialize};
use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::app::App;
use super::extract::{Caller, Id, Query, Upload, Wait};
use super::problem::Problem;
use super::wire::{Job, Status};
use crate::games;
use crate::input::Invalid;
use crate::jobs::{BatchCounts, Client, Submission};
use crate::store::NewJob;

const MOST_JOBS: usize = 10_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = example_batch)]
struct NewBatch {
    // Read one by one, so that every bad item is reported.
    #[schema(value_type = Vec<BatchItem>, min_items = 1, max_items = 10_000)]
    jobs: Vec<Value>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BatchItem {
    game: String,
    operation: String,
    /// As for the operation's own route.
    #[schema(value_type = Object)]
    request: Fields,
}

#[derive(Serialize, ToSchema)]
struct AcceptedBatch {
    id: String,
    /// In the order that they were sent.
    jobs: Vec<Job>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Batch {
    id: String,
    /// No job is queued or running.
    finished: bool,
    /// The number of jobs in each status that has any.
    #[schema(value_type = BTreeMap<String, i64>)]
    counts: BTreeMap<Status, i64>,
}

fn example_batch() -> Value {
    let Endpoint { game, operation } = games::endpoints()
        .find(|endpoint| endpoint.operation.kind == Kind::Job)
        .expect("some operation makes jobs");
    let request: Value = serde_json::from_str(operation.example).expect("a test runs it");
    json!({ "jobs": [{ "game": game.name, "operation": operation.name, "request": request }] })
}

fn read_item(item: &Value, client: &Client, max_time_limit_ms: u64) -> Result<NewJob, Invalid> {
    let BatchItem { game, operation, request } = deserialize(item)?;
    let endpoint = games::find(&game, &operation).map_err(|fault| fault.at("/operation"))?;
    if endpoint.operation.kind == Kind::Instant {
        let detail = format!("{endpoint} is answered at once, and makes no job");
        return Err(Invalid::new("not-a-job", detail).at("/operation"));
    }
    let submission = Body::Json(request)
        .into_fields(endpoint)
        .and_then(|fields| Submission::new(endpoint, fields, client, max_time_limit_ms));
    Ok(submission.map_err(|fault| fault.at("/request"))?.job)
}

fn read_batch(
    request: &Value,
    client: &Client,
    max_time_limit_ms: u64,
) -> Result<Vec<NewJob>, Problem> {
    let NewBatch { jobs: items } = deserialize(request)?;
    if !(1..=MOST_JOBS).contains(&items.len()) {
        let detail = format!("a batch has 1 to {MOST_JOBS} jobs, not {}", items.len());
        return Err(Invalid::new("out-of-range", detail).at("/jobs").into());
    }
    let mut jobs = Vec::new();
    let mut errors = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match read_item(item, client, max_time_limit_ms) {
            Ok(job) => jobs.push(job),
            Err(fault) => errors.push(fault.at(format!("/jobs/{index}"))),
        }
    }
    if errors.is_empty() { Ok(jobs) } else { Err(Problem::bad_items(errors)) }
}

/// Queue up to 10,000 jobs, all or none
#[utoipa::path(post, path = "/v1/batches", tag = "jobs", request_body = NewBatch, security(("key" = [])),
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "Makes a repeat give the same batch")),
    responses((status = 202, description = "The batch", body = AcceptedBatch)))]
pub(super) async fn create_batch(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response, Problem> {
    let max_time_limit_ms = app.jobs.settings.max_time_limit_ms;
    let read = app.jobs.offload(move |_| -> Result<_, Problem> {
        let request = Value::from(upload.json()?);
        let jobs = read_batch(&request, &caller.0, max_time_limit_ms)?;
        let key = caller.idempotency_key(&headers, || request)?;
        Ok((jobs, key))
    });
    let (jobs, key) = read.await??;
    let (id, jobs) = app.jobs.submit_batch(jobs, key).await?;
    let location = [(header::LOCATION, format!("/v1/batches/{id}"))];
    // Ten thousand jobs take too long to write on an async thread.
    let reply = move |_: &_| {
        let batch = AcceptedBatch { id, jobs: jobs.into_iter().map(Job::from).collect() };
        (StatusCode::ACCEPTED, location, Json(batch)).into_response()
    };
    Ok(app.jobs.offload(reply).await?)
}

/// Read a batch's counts, or wait for its end
#[utoipa::path(get, path = "/v1/batches/{id}", tag = "jobs", params(("id" = String, Path), Wait), security(("key" = [])),
    responses((status = 200, description = "The batch", body = Batch)))]
pub(super) async fn get_batch(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    Query(wait): Query<Wait>,
    headers: HeaderMap,
) -> Result<Json<Batch>, Problem> {
    let wait = wait.or_preferred(&headers)?.unwrap_or_default();
    let counts = app.jobs.wait_for_batch(&id, &client.visibility(), wait).await?;
    show(id, counts)
}

/// Cancel every job of a batch
#[utoipa::path(post, path = "/v1/batches/{id}/cancel", tag = "jobs", params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The batch, once its jobs have stopped", body = Batch)))]
pub(super) async fn cancel_batch(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Json<Batch>, Problem> {
    let counts = app.jobs.cancel_batch(&id, &client.visibility()).await?;
    show(id, counts)
}

fn show(id: String, counts: Option<BatchCounts>) -> Result<Json<Batch>, Problem> {
    let counts = counts.ok_or_else(|| Problem::not_found("batch"))?;
    let finished = counts.is_finished();
    let counts = counts.0.into_iter().map(|(status, jobs)| (status.into(), jobs)).collect();
    Ok(Json(Batch { id, finished, counts }))
}
