//! Pages of jobs: all of a client's, or those of one batch.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::extract::{Caller, Id, Query, name_filter, page_size};
use super::problem::Problem;
use super::wire::{Job, Status};
use crate::store::{Detail, JobFilter, JobOrder, Paging, Visibility};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct JobQuery {
    game: Option<String>,
    operation: Option<String>,
    #[param(inline)]
    status: Option<Status>,
    instance: Option<String>,
    batch: Option<String>,
    /// The whole of it, in the same letter case.
    label: Option<String>,
    submitter: Option<String>,
    /// Leaves out each job's `request`, its `result` and the best so far.
    brief: Option<bool>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct BatchJobQuery {
    #[param(inline)]
    status: Option<Status>,
    /// Leaves out each job's `request`, its `result` and the best so far.
    brief: Option<bool>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct JobPage {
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
    let filter = JobFilter {
        game: query.game,
        operation: query.operation,
        status: query.status.map(Into::into),
        instance: query.instance,
        batch: query.batch,
        label: query.label,
        submitter: name_filter(query.submitter, "submitter")?,
    };
    let paging = paging(JobOrder::NewestFirst, query.brief, query.limit, query.cursor)?;
    Ok(Json(read_page(&app, &filter, &paging, &client.visibility()).await?))
}

/// List a batch's jobs, in the order that they were sent
#[utoipa::path(get, path = "/v1/batches/{id}/jobs", tag = "jobs",
    params(("id" = String, Path), BatchJobQuery), security(("key" = [])),
    responses((status = 200, description = "A page of jobs", body = JobPage)))]
pub(super) async fn list_batch_jobs(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    Query(query): Query<BatchJobQuery>,
) -> Result<Json<JobPage>, Problem> {
    let visibility = client.visibility();
    let status = query.status.map(Into::into);
    let filter = JobFilter { batch: Some(id.clone()), status, ..JobFilter::default() };
    let paging = paging(JobOrder::OldestFirst, query.brief, query.limit, query.cursor)?;
    let page = read_page(&app, &filter, &paging, &visibility).await?;
    if page.jobs.is_empty() && app.jobs.batch_counts(&id, &visibility).await?.is_none() {
        return Err(Problem::not_found("batch"));
    }
    Ok(Json(page))
}

fn paging(
    order: JobOrder,
    brief: Option<bool>,
    limit: Option<u32>,
    cursor: Option<String>,
) -> Result<Paging, Problem> {
    if cursor.as_ref().is_some_and(|cursor| cursor.is_empty() || hex::decode(cursor).is_err()) {
        return Err(Problem::bad_cursor());
    }
    let detail = if brief == Some(true) { Detail::Brief } else { Detail::Whole };
    Ok(Paging { order, detail, after: cursor, limit: page_size(limit)? })
}

async fn read_page(
    app: &App,
    filter: &JobFilter,
    paging: &Paging,
    visibility: &Visibility,
) -> Result<JobPage, Problem> {
    let page = app.jobs.store.jobs(filter, paging, visibility).await?;
    let jobs = page.jobs.into_iter().map(|row| Job::with(paging.detail, row)).collect();
    Ok(JobPage { jobs, next: page.next })
}
