//! `POST /v1/{game}/{operation}`, for every operation of every game.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};

use super::app::App;
use super::buffers::with_room;
use super::extract::{Arrival, Caller, Wait};
use super::format::negotiated;
use super::jobs;
use super::notes;
use super::problem::Problem;
use super::sorted::Sorted;
use super::upload::Upload;
use super::wire::Job;
use crate::games;
use crate::input::text::quoted;
use crate::jobs::{Effort, Settings, Submission};
use crate::operation::{Draft, Endpoint, Format, Kind, Request, Scalar};
use crate::ration::Portion;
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
                post(move |app, caller, parts, upload| answer(app, route, caller, parts, upload))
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

/// An instant operation, once its request has been read.
enum Reading {
    Answered(Response),
    /// Its reply is large. The body's room now stands for the task.
    Dear {
        request: Request,
        _room: Option<Portion>,
    },
}

async fn answer(
    State(app): State<App>,
    route: Arc<Route>,
    Caller(client): Caller,
    parts: Parts,
    upload: Upload,
) -> Result<Response, Problem> {
    let client = &client.identity;
    let format = match route.endpoint.operation.replies_in_text {
        true => Format::Text,
        false => Format::accepted_by(&parts.headers),
    };
    let effort = upload.effort();
    let read = move |budget: &Budget| route.answer_if_cheap(&parts, upload, format, budget);
    let reply = match app.jobs.offload.run(client, effort, read).await?? {
        Reading::Answered(reply) => reply,
        Reading::Dear { request, _room } => {
            let room = app.buffers.plan(client, request.task.reply_bytes()).await?;
            // The thread has the room, since it runs on if the sender hangs up.
            let run =
                move |budget: &Budget| with_room(reply_to(&request, format, budget), Some(room));
            app.jobs.offload.run(client, Effort::Dear, run).await?
        }
    };
    Ok(negotiated(reply))
}

fn reply_to(Request { task, notes, .. }: &Request, format: Format, budget: &Budget) -> Response {
    match format {
        Format::Text => notes::in_headers(task.run_to_text(budget).into_response(), notes),
        Format::Json => {
            let json = String::from(Box::<str>::from(task.run(budget).result));
            ([(header::CONTENT_TYPE, "application/json")], notes::in_result(json, notes))
                .into_response()
        }
    }
}

async fn submit(
    State(app): State<App>,
    route: Arc<Route>,
    caller: Caller,
    Extension(Arrival(arrived)): Extension<Arrival>,
    parts: Parts,
    upload: Upload,
) -> Result<Response, Problem> {
    let client = Arc::clone(&caller.0.identity);
    let format = Format::accepted_by(&parts.headers);
    let jobs = Arc::clone(&app.jobs);
    let read = move |upload: &Upload| route.read_job(&caller, &parts, upload, &jobs.settings);
    let JobRequest { submission, key, wait } = upload.read(&app, &client, read).await?;

    // Twice, for the task and for the statement that stores the job.
    let room = app.buffers.hold(&client, 2 * submission.job.bytes())?;
    let job = app.jobs.submit(submission, key, arrived, wait).await?;
    drop(room);

    let path = format!("/v1/jobs/{}", job.spec.id);
    if job.status.is_finished() && !wait.is_zero() {
        let reply = jobs::show(&app, &client, job, format).await?;
        return Ok(([(header::CONTENT_LOCATION, path)], reply).into_response());
    }
    Ok((StatusCode::ACCEPTED, [(header::LOCATION, path)], Json(Job::from(job))).into_response())
}

impl Route {
    fn answer_if_cheap(
        &self,
        parts: &Parts,
        upload: Upload,
        format: Format,
        budget: &Budget,
    ) -> Result<Reading, Problem> {
        let (draft, _) = self.read_draft(parts, &upload)?;
        let request = Request::new(self.endpoint, draft)?;
        Ok(match Effort::for_bytes(request.task.reply_bytes()) {
            Effort::Cheap => Reading::Answered(reply_to(&request, format, budget)),
            Effort::Dear => Reading::Dear { request, _room: upload.room },
        })
    }

    fn read_job(
        &self,
        caller: &Caller,
        parts: &Parts,
        upload: &Upload,
        settings: &Settings,
    ) -> Result<JobRequest, Problem> {
        let (draft, wait) = self.read_draft(parts, upload)?;
        let whole_request = || {
            serde_json::to_string(&(self.endpoint.to_string(), Sorted(&draft.fields)))
                .expect("it was JSON")
        };
        let key = caller.idempotency_key(&parts.headers, whole_request)?;
        let wait = wait.or_preferred(&parts.headers)?;
        let submission = Submission::new(self.endpoint, draft, &caller.0, settings)?;
        let wait = wait.unwrap_or((submission.limit + WAIT_GRACE).min(LONGEST_DEFAULT_WAIT));
        Ok(JobRequest { submission, key, wait })
    }

    /// The body's fields, with those of the query over them.
    fn read_draft(&self, parts: &Parts, upload: &Upload) -> Result<(Draft, Wait), Problem> {
        let mut draft = upload.body()?.into_draft(self.endpoint)?;
        let mut wait = Wait::default();
        let query = parts.uri.query().unwrap_or_default();
        for (name, spelling) in form_urlencoded::parse(query.as_bytes()) {
            if let Some(scalar) = self.scalars.iter().find(|scalar| scalar.name == name) {
                let set = scalar.set(&mut draft.fields, &spelling);
                set.map_err(|fault| Problem::bad_query(fault.detail))?;
            } else if name == "wait" {
                wait.wait = Some(spelling.into());
            } else {
                let detail = format!("{} has no parameter {}", self.endpoint, quoted(&name));
                return Err(Problem::bad_query(detail));
            }
        }
        Ok((draft, wait))
    }
}
