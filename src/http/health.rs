//! What supervisors and monitors ask.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::app::App;
use super::problem::Problem;
use crate::jobs::Jobs;

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    status: &'static str,
}

/// Ask whether the process is alive, touching nothing
#[utoipa::path(get, path = "/healthz", tag = "health", responses((status = 200, description = "It is", body = Health)))]
pub(super) async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Ask whether the database takes writes
#[utoipa::path(get, path = "/readyz", tag = "health", responses((status = 200, description = "It does", body = Health)))]
pub(super) async fn readyz(State(app): State<App>) -> Result<Json<Health>, Problem> {
    readiness(&app.jobs).await
}

pub(super) async fn readiness(jobs: &Jobs) -> Result<Json<Health>, Problem> {
    jobs.store.check_ready().await?;
    Ok(healthz().await)
}

/// Read the metrics, for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "health",
    responses((status = 200, description = "The metrics", content((String = "application/openmetrics-text"), (String = "text/plain")))))]
pub(super) async fn metrics(State(app): State<App>) -> Response {
    metrics_of(&app.jobs)
}

pub(super) fn metrics_of(jobs: &Jobs) -> Response {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], jobs.metrics_text()).into_response()
}
