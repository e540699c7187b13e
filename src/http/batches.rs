//! Many jobs at once.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use strum::VariantNames;
use utoipa::openapi::{Object, ObjectBuilder};
use utoipa::{PartialSchema, ToSchema};

use super::app::App;
use super::batch_request::{BatchReader, BatchRequest, NewBatch};
use super::buffers::{LARGEST_WORK, with_room};
use super::extract::{Caller, Id, Query, Wait};
use super::problem::Problem;
use super::upload::Upload;
use super::wire::{Delivery, Job, Status};
use crate::jobs::{BatchCounts, Effort};
use crate::store::{self, JobRow};

/// The memory of a job on its way in and in the reply, apart from its request.
const BYTES_PER_JOB: usize = 2 << 10;
/// A batch's memory is seldom more than so many times its body.
const USUAL_GROWTH: usize = 48;

#[derive(Serialize, ToSchema)]
struct AcceptedBatch {
    id: String,
    /// In the order that they were sent.
    jobs: Vec<Job>,
    /// Only a batch with a `webhook` has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    delivery: Option<Delivery>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Batch {
    id: String,
    /// No job is queued or running.
    finished: bool,
    #[schema(schema_with = counts_schema)]
    counts: BTreeMap<Status, i64>,
    /// Only a batch with a `webhook` has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    delivery: Option<Delivery>,
}

fn counts_schema() -> Object {
    let add = |counts: ObjectBuilder, status: &&str| counts.property(*status, i64::schema());
    let counts = Status::VARIANTS.iter().fold(ObjectBuilder::new(), add);
    counts.description(Some("The number of jobs in each status that has any.")).build()
}

impl Batch {
    pub fn new(id: String, counts: BatchCounts, delivery: store::Delivery) -> Self {
        let finished = counts.is_finished();
        let counts = counts.0.into_iter().map(|(status, jobs)| (status.into(), jobs)).collect();
        Self { id, finished, counts, delivery: Delivery::of(delivery) }
    }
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
    let client = Arc::clone(&caller.0.identity);
    let visibility = caller.0.visibility();
    let planned = match upload.effort() {
        Effort::Cheap => None,
        Effort::Dear => {
            let expected = (USUAL_GROWTH * upload.bytes.len()).min(LARGEST_WORK);
            Some(app.buffers.plan(&client, expected).await?)
        }
    };
    let reader = BatchReader::new(&app, caller, headers);
    let read = upload.read(&app, &client, move |upload| reader.read(upload)).await;
    let BatchRequest { jobs, webhook, key } = match read {
        Ok(read) => read,
        // It lists every bad item, and so can be large too.
        Err(problem) => return Ok(with_room(problem.into_response(), planned)),
    };

    let footprint: usize = jobs.iter().map(|job| 2 * job.bytes() + BYTES_PER_JOB).sum();
    let footprint = footprint.min(LARGEST_WORK);
    let room = app.buffers.hold_in(planned, &client, footprint)?;
    // A task of its own, since the jobs stay in memory until their commit, whoever hangs up.
    let accept = tokio::spawn(async move {
        let has_webhook = webhook.is_some();
        let (id, jobs) = app.jobs.submit_batch(jobs, webhook, &visibility, key).await?;
        // A batch that is repeated comes with its results.
        let bytes = jobs.iter().map(JobRow::bytes).sum();
        let room = app.buffers.hold_in(room, &client, footprint.max(bytes))?;
        let effort = Effort::for_bytes(bytes);
        let delivery = delivery_of(&app, &id, has_webhook).await;
        let write = move |_: &_| accepted(id, jobs, delivery);
        let reply = app.jobs.offload.run(&client, effort, write).await?;
        Ok(with_room(reply, room))
    });
    accept.await.map_err(|_| Problem::internal())?
}

/// The batch is stored, so its sender must hear of it even if the database is now away.
async fn delivery_of(app: &App, batch: &str, has_webhook: bool) -> store::Delivery {
    let stored = if has_webhook { app.jobs.store.delivery(batch).await.ok() } else { None };
    stored.unwrap_or(store::Delivery::accepted(has_webhook))
}

fn accepted(id: String, jobs: Vec<JobRow>, delivery: store::Delivery) -> Response {
    let location = [(header::LOCATION, format!("/v1/batches/{id}"))];
    let jobs = jobs.into_iter().map(Job::from).collect();
    let batch = AcceptedBatch { id, jobs, delivery: Delivery::of(delivery) };
    (StatusCode::ACCEPTED, location, Json(batch)).into_response()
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
    show(&app, id, counts).await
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
    show(&app, id, counts).await
}

async fn show(app: &App, id: String, counts: Option<BatchCounts>) -> Result<Json<Batch>, Problem> {
    let counts = counts.ok_or_else(|| Problem::not_found("batch"))?;
    let delivery = app.jobs.store.delivery(&id).await?;
    Ok(Json(Batch::new(id, counts, delivery)))
}
