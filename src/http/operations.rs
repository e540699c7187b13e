//! `POST /v1/{game}/{operation}`, for every operation of every game.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use serde_json::json;

use super::app::App;
use super::extract::{Arrival, Caller, Upload, Wait, prefers_text};
use super::jobs;
use super::problem::Problem;
use super::wire::Job;
use crate::games;
use crate::input::text::quoted;
use crate::jobs::Submission;
use crate::operation::{Body, Endpoint, Fields, Kind, Request, Scalar};
use crate::search::Budget;
use crate::store::IdempotencyKey;

/// Beyond the time limit, for the queue and the store.
const WAIT_GRACE: Duration = Duration::from_secs(5);
const LONGEST_DEFAULT_WAIT: Duration = Duration::from_secs(60);

struct Route {
    endpoint: Endpoint,
    scalars: Vec<Scalar>,
}

/// A request for a job, once it has been read.
struct JobRequest {
    submission: Submission,
    key: Option<IdempotencyKey>,
    wait: Duration,
}

pub(super) fn paths(endpoint: Endpoint) -> Vec<String> {
    let mut paths = vec![format!("/v1/{endpoint}")];
    paths.extend(endpoint.operation.alias.map(String::from));
    paths
}

pub(super) fn routes() -> Router<App> {
    let mut router = Router::new();
    for endpoint in games::endpoints() {
        let route = Arc::new(Route { endpoint, scalars: endpoint.scalars() });
        let handler = match endpoint.operation.kind {
            Kind::Instant => {
                post(move |app, _: Caller, parts, upload| answer(app, route, parts, upload))
            }
            Kind::Job | Kind::Move => post(move |app, caller, arrival, parts, upload| {
                submit(app, route, caller, arrival, parts, upload)
            }),
        };
        for path in paths(endpoint) {
            router = router.route(&path, handler.clone());
        }
    }
    router
}

async fn answer(
    State(app): State<App>,
    route: Arc<Route>,
    parts: Parts,
    upload: Upload,
) -> Result<Response, Problem> {
    app.jobs.offload(move |budget| route.answer_at_once(&parts, &upload, budget)).await?
}

async fn submit(
    State(app): State<App>,
    route: Arc<Route>,
    caller: Caller,
    Extension(Arrival(arrived)): Extension<Arrival>,
    parts: Parts,
    upload: Upload,
) -> Result<Response, Problem> {
    let as_text = prefers_text(&parts.headers);
    let is_large = upload.is_large();
    let kind = route.endpoint.operation.kind;
    let max_time_limit_ms = app.jobs.settings.max_time_limit_ms;
    let read = move || route.read_job(&caller, &parts, &upload, max_time_limit_ms);
    let JobRequest { submission, key, wait } = match kind {
        _ if !is_large => read()?,
        // A move cannot wait for a slot to be read on.
        Kind::Move => tokio::task::block_in_place(read)?,
        Kind::Job | Kind::Instant => app.jobs.offload(move |_| read()).await??,
    };

    let job = app.jobs.submit(submission, key, arrived, wait).await?;
    if job.status.is_finished() && !wait.is_zero() {
        return jobs::show(&app, job, as_text).await;
    }
    let location = [(header::LOCATION, format!("/v1/jobs/{}", job.spec.id))];
    Ok((StatusCode::ACCEPTED, location, Json(Job::from(job))).into_response())
}

impl Route {
    fn answer_at_once(
        &self,
        parts: &Parts,
        upload: &Upload,
        budget: &Budget,
    ) -> Result<Response, Problem> {
        let (fields, _) = self.read_fields(parts, upload)?;
        let task = Request::new(self.endpoint, fields)?.task;
        if self.endpoint.operation.replies_in_text || prefers_text(&parts.headers) {
            return Ok(task.run_to_text(budget).into_response());
        }
        Ok(Json(task.run(budget).result).into_response())
    }

    fn read_job(
        &self,
        caller: &Caller,
        parts: &Parts,
        upload: &Upload,
        max_time_limit_ms: u64,
    ) -> Result<JobRequest, Problem> {
        let (fields, wait) = self.read_fields(parts, upload)?;
        let whole_request = || json!([self.endpoint.to_string(), fields]);
        let key = caller.idempotency_key(&parts.headers, whole_request)?;
        let wait = wait.or_preferred(&parts.headers)?;
        let submission = Submission::new(self.endpoint, fields, &caller.0, max_time_limit_ms)?;
        let wait = wait.unwrap_or((submission.limit + WAIT_GRACE).min(LONGEST_DEFAULT_WAIT));
        Ok(JobRequest { submission, key, wait })
    }

    /// The body's fields, with those of the query over them.
    fn read_fields(&self, parts: &Parts, upload: &Upload) -> Result<(Fields, Wait), Problem> {
        let mut fields = Body::read(&upload.0)?.into_fields(self.endpoint)?;
        let mut wait = Wait::default();
        let query = parts.uri.query().unwrap_or_default();
        for (name, spelling) in form_urlencoded::parse(query.as_bytes()) {
            if let Some(scalar) = self.scalars.iter().find(|scalar| scalar.name == name) {
                let set = scalar.set(&mut fields, &spelling);
                set.map_err(|fault| Problem::bad_query(fault.detail))?;
            } else if name == "wait" {
                wait.wait = Some(spelling.into());
            } else {
                let detail = format!("{} has no parameter {}", self.endpoint, quoted(&name));
                return Err(Problem::bad_query(detail));
            }
        }
        Ok((fields, wait))
    }
}
