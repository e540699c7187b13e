//! `POST /v1/{game}/{operation}`, for every entry in the table of operations.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use serde_json::json;

use super::extract::{Arrival, Caller, Upload, Wait, prefers_text};
use super::{App, Problem, jobs};
use crate::games;
use crate::input::text::quoted;
use crate::jobs::Submission;
use crate::operation::{Body, Endpoint, Request, Scalar};
use crate::operation::{Fields, Kind};

/// Beyond the time limit, for the queue and the store.
const WAIT_GRACE: Duration = Duration::from_secs(5);
const LONGEST_DEFAULT_WAIT: Duration = Duration::from_secs(60);
/// A smaller body is read sooner than it could be handed to another thread.
const LARGE_BODY: usize = 16 << 10;

struct Route {
    entry: Endpoint,
    scalars: Vec<Scalar>,
}

pub(super) fn paths(entry: Endpoint) -> Vec<String> {
    let short = entry.operation.alias.map(str::to_owned);
    [format!("/v1/{entry}")].into_iter().chain(short).collect()
}

pub(super) fn routes() -> Router<App> {
    let mut router = Router::new();
    for entry in games::endpoints() {
        let route = Arc::new(Route { entry, scalars: entry.scalars() });
        let handler = match entry.operation.kind {
            Kind::Instant => {
                post(move |app, _: Caller, parts, upload| answer(app, route, parts, upload))
            }
            Kind::Job | Kind::Move => post(move |app, caller, arrival, parts, upload| {
                submit(app, route, caller, arrival, parts, upload)
            }),
        };
        router =
            paths(entry).iter().fold(router, |router, path| router.route(path, handler.clone()));
    }
    router
}

impl Route {
    /// The body's fields, with those of the query over them.
    fn read(&self, parts: &Parts, upload: &Upload) -> Result<(Fields, Wait), Problem> {
        let (mut fields, mut wait) =
            (Body::read(&upload.0)?.into_fields(self.entry)?, Wait::default());
        for (name, spelling) in
            form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes())
        {
            match self.scalars.iter().find(|scalar| scalar.name == name) {
                Some(scalar) => scalar
                    .set(&mut fields, &spelling)
                    .map_err(|fault| Problem::bad_query(fault.detail))?,
                None if name == "wait" => wait.wait = Some(spelling.into()),
                None => {
                    return Err(Problem::bad_query(format!(
                        "{} has no parameter {}",
                        self.entry,
                        quoted(&name)
                    )));
                }
            }
        }
        Ok((fields, wait))
    }
}

async fn answer(
    State(app): State<App>,
    route: Arc<Route>,
    parts: Parts,
    upload: Upload,
) -> Result<Response, Problem> {
    app.jobs
        .offload(move |budget| {
            let task = Request::new(route.entry, route.read(&parts, &upload)?.0)?.task;
            let result = task.run(budget).result;
            Ok(match route.entry.operation.replies_in_text || prefers_text(&parts.headers) {
                true => {
                    task.write_text(result.get()).map_err(|_| Problem::internal())?.into_response()
                }
                false => Json(result).into_response(),
            })
        })
        .await?
}

async fn submit(
    State(app): State<App>,
    route: Arc<Route>,
    caller: Caller,
    Extension(Arrival(arrived)): Extension<Arrival>,
    parts: Parts,
    upload: Upload,
) -> Result<Response, Problem> {
    let (as_text, is_large) = (prefers_text(&parts.headers), upload.0.len() > LARGE_BODY);
    let (max_time_limit_ms, is_move) =
        (app.jobs.settings.max_time_limit_ms, route.entry.operation.kind == Kind::Move);
    let read = move || -> Result<_, Problem> {
        let (fields, wait) = route.read(&parts, &upload)?;
        let key =
            caller.idempotency_key(&parts.headers, || json!([route.entry.to_string(), fields]))?;
        let wait = wait.or_preferred(&parts.headers)?;
        Ok((Submission::new(route.entry, fields, &caller.0, max_time_limit_ms)?, key, wait))
    };
    // A move cannot wait for a slot to be read on.
    let (submission, key, wait) = match (is_large, is_move) {
        (false, _) => read()?,
        (true, true) => tokio::task::block_in_place(read)?,
        (true, false) => app.jobs.offload(move |_| read()).await??,
    };
    let wait = wait.unwrap_or((submission.limit + WAIT_GRACE).min(LONGEST_DEFAULT_WAIT));
    let job = app.jobs.submit(submission, key, arrived, wait).await?;
    if job.status.is_finished() && !wait.is_zero() {
        return jobs::show(&app, job, as_text).await;
    }
    Ok((StatusCode::ACCEPTED, [(header::LOCATION, format!("/v1/jobs/{}", job.id))], Json(job))
        .into_response())
}
