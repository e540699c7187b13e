//! Starting an attempt at a set, and reading it again.

use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::app::App;
use super::buffers::with_room;
use super::extract::{Caller, Id};
use super::problem::Problem;
use super::set_schema;
use super::upload::Upload;
use super::wire::{Milliseconds, Puzzle, Time, Verbatim};
use crate::jobs::Client;
use crate::operation::Options;
use crate::ration::Portion;
use crate::sets;
use crate::store::{self, Arrived, AttemptRow, SetRow};

/// An attempt without its puzzles.
#[derive(Serialize, ToSchema)]
pub(super) struct AttemptProgress {
    id: String,
    set: String,
    submitter: Option<String>,
    solved: i64,
    wrong: i64,
    /// Summed over the valid answers.
    moves: i64,
    /// From the start to the arrival of the last valid answer.
    elapsed_ms: Milliseconds,
    /// Every puzzle has an answer, or the time is up.
    finished: bool,
    /// When the clock started.
    created_at: Time,
    expires_at: Time,
}

impl From<Arrived<AttemptRow>> for AttemptProgress {
    fn from(attempt: Arrived<AttemptRow>) -> Self {
        let is_late = attempt.is_late();
        let row = attempt.row;
        let score = row.score;
        Self {
            id: row.id,
            set: row.set.terms.name,
            submitter: row.submitter.0,
            solved: row.set.terms.count - score.unsolved,
            wrong: score.wrong,
            moves: score.moves,
            elapsed_ms: Milliseconds(score.elapsed),
            finished: score.wrong == score.unsolved || is_late,
            created_at: Time(row.created_at),
            expires_at: Time(row.expires_at),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Attempt {
    #[serde(flatten)]
    progress: AttemptProgress,
    #[schema(value_type = Vec<Puzzle>)]
    puzzles: Vec<Verbatim>,
}

impl Attempt {
    fn new(attempt: Arrived<AttemptRow>, puzzles: Vec<store::Json>) -> Self {
        Self { progress: attempt.into(), puzzles: puzzles.into_iter().map(Verbatim).collect() }
    }
}

async fn room_for_puzzles(
    app: &App,
    client: &Client,
    set: &SetRow,
) -> Result<Option<Portion>, Problem> {
    let bytes = sets::most_bytes_of(set, set.terms.count as usize);
    app.buffers.plan_read_and_reply(&client.identity, bytes).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({ "submitter": "Zoë" }))]
struct NewAttempt {
    /// The name to be ranked under. An API key's name replaces it.
    #[schema(max_length = 100)]
    submitter: Option<String>,
}

/// Get a set's puzzles, and start the clock
#[utoipa::path(post, path = "/v1/sets/{name}/attempts", tag = "sets", request_body = NewAttempt,
    params(("name" = String, Path, example = json!(set_schema::EXAMPLE_NAME)),
        ("Idempotency-Key" = Option<String>, Header, nullable = false, description = "Makes a repeat give the same attempt")),
    security(("key" = [])),
    responses((status = 201, description = "The attempt", body = Attempt),
        (status = 409, description = "The set is not open or is full, or you have no attempt left")))]
pub(super) async fn start_attempt(
    State(app): State<App>,
    caller: Caller,
    Id(name): Id,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response, Problem> {
    let client = &caller.0;
    let NewAttempt { submitter } = upload.read_json(&app, &client.identity).await?;
    let submitter = Options::read_name(submitter.as_deref(), "/submitter")?;
    let store = &app.jobs.store;
    let set = sets::find(store, &name).await?;
    let request = || format!("attempt {} {}", set.id, submitter.as_deref().unwrap_or_default());
    let key = caller.idempotency_key(&headers, request)?;

    let room = room_for_puzzles(&app, client, &set).await?;
    let (attempt, puzzles) = sets::start_attempt(store, &set, client, submitter, key).await?;
    let location = [(header::LOCATION, format!("/v1/attempts/{}", attempt.row.id))];
    let reply = (StatusCode::CREATED, location, Json(Attempt::new(attempt, puzzles)));
    Ok(with_room(reply.into_response(), room))
}

/// Read an attempt, with its puzzles
#[utoipa::path(get, path = "/v1/attempts/{id}", tag = "sets", params(("id" = String, Path)),
    security(("key" = [])),
    responses((status = 200, description = "The attempt", body = Attempt)))]
pub(super) async fn get_attempt(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Response, Problem> {
    let attempt = sets::find_attempt(&app.jobs.store, &id, &client, Instant::now()).await?;
    let set = &attempt.row.set;
    let room = room_for_puzzles(&app, &client, set).await?;
    let puzzles = app.jobs.store.set_puzzles(set, &client.visibility()).await?;
    Ok(with_room(Json(Attempt::new(attempt, puzzles)).into_response(), room))
}
