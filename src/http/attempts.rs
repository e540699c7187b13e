//! Attempts at a set, and their answers.

use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::app::App;
use super::buffers::{SMALL_BODY, with_room};
use super::extract::{Caller, Id};
use super::problem::Problem;
use super::set_schema::SetAnswer;
use super::upload::Upload;
use super::wire::{Milliseconds, Time, Verbatim};
use crate::contests::ContestGame;
use crate::input::{Fault, deserialize};
use crate::jobs::Client;
use crate::operation::Options;
use crate::ration::Portion;
use crate::sets::{self, Verdict};
use crate::store::{self, Arrived, AttemptRow, SetRow};

/// An attempt without its puzzles.
#[derive(Serialize, ToSchema)]
struct AttemptProgress {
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
    fn from(Arrived { row, at }: Arrived<AttemptRow>) -> Self {
        let score = row.score;
        Self {
            id: row.id,
            set: row.set.terms.name,
            submitter: row.submitter.0,
            solved: row.set.terms.count - score.unsolved,
            wrong: score.wrong,
            moves: score.moves,
            elapsed_ms: Milliseconds(score.elapsed),
            finished: score.wrong == score.unsolved || row.expires_at < at,
            created_at: Time(row.created_at),
            expires_at: Time(row.expires_at),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Attempt {
    #[serde(flatten)]
    progress: AttemptProgress,
    /// Each is shaped as in the game's `solve`.
    #[schema(value_type = Vec<Object>)]
    puzzles: Vec<Verbatim>,
}

impl Attempt {
    fn new(attempt: Arrived<AttemptRow>, puzzles: Vec<store::Json>) -> Self {
        Self { progress: attempt.into(), puzzles: puzzles.into_iter().map(Verbatim).collect() }
    }
}

/// Room for so many of a set's puzzles as they are read, and once more as they are sent or checked.
/// A few small ones wait for none.
async fn room_for_puzzles(
    app: &App,
    client: &Client,
    set: &SetRow,
    puzzles: usize,
) -> Result<Option<Portion>, Problem> {
    let bytes = sets::most_bytes_of(set, puzzles);
    if bytes <= SMALL_BODY {
        return Ok(None);
    }
    app.buffers.plan(&client.identity, 2 * bytes).await.map(Some)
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
    params(("name" = String, Path),
        ("Idempotency-Key" = Option<String>, Header, nullable = false, description = "Makes a repeat give the same attempt")),
    security(("key" = [])),
    responses((status = 201, description = "The attempt", body = Attempt)))]
pub(super) async fn start_attempt(
    State(app): State<App>,
    caller: Caller,
    Id(name): Id,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response, Problem> {
    let client = &caller.0;
    let read = |upload: &Upload| {
        let NewAttempt { submitter } = deserialize(&upload.json()?.into())?;
        Ok(Options::read_name(submitter.as_deref(), "/submitter")?)
    };
    let submitter = upload.read(&app, &client.identity, read).await?;
    let store = &app.jobs.store;
    let set = sets::find(store, &name).await?;
    let request = || format!("attempt {} {}", set.id, submitter.as_deref().unwrap_or_default());
    let key = caller.idempotency_key(&headers, request)?;

    let room = room_for_puzzles(&app, client, &set, set.terms.count as usize).await?;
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
    let room = room_for_puzzles(&app, &client, set, set.terms.count as usize).await?;
    let puzzles = app.jobs.store.set_puzzles(set, &client.visibility()).await?;
    Ok(with_room(Json(Attempt::new(attempt, puzzles)).into_response(), room))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the request")]
struct SetAnswers {
    #[schema(min_items = 1, max_items = 1000)]
    answers: Vec<SetAnswer>,
}

#[derive(Serialize, ToSchema)]
struct AnswerVerdict {
    index: i64,
    valid: bool,
    /// The first ten, with pointers into the answer.
    #[schema(value_type = Vec<Fault>)]
    problems: Verbatim,
}

impl From<Verdict> for AnswerVerdict {
    fn from(Verdict { number, problems }: Verdict) -> Self {
        let valid = problems.is_none();
        let problems = problems.unwrap_or_else(|| store::Json::of(&Vec::<Fault>::new()));
        Self { index: number, valid, problems: Verbatim(problems) }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct GradedAttempt {
    #[serde(flatten)]
    progress: AttemptProgress,
    /// One for each answer, in their order.
    verdicts: Vec<AnswerVerdict>,
}

/// Answer some of an attempt's puzzles; a second answer to one gets the first's verdict again
#[utoipa::path(post, path = "/v1/attempts/{id}/answers", tag = "sets",
    params(("id" = String, Path)), request_body = SetAnswers, security(("key" = [])),
    responses((status = 200, description = "The attempt and the verdicts", body = GradedAttempt)))]
pub(super) async fn answer_attempt(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    mut upload: Upload,
) -> Result<Json<GradedAttempt>, Problem> {
    let mut attempt = sets::find_attempt(&app.jobs.store, &id, &client, upload.arrived).await?;
    let terms = &attempt.row.set.terms;
    let solution_field = ContestGame::named(&terms.game)?.contest.answer_field;
    let count = terms.count;

    let body_bytes = upload.bytes.len();
    // Kept, since the answers take the body's place in memory.
    let _room_for_answers = upload.room.take();
    let read =
        move |upload: &Upload| Ok(sets::read_answers(upload.json()?, solution_field, count)?);
    let answers = upload.read(&app, &client.identity, read).await?;

    let _room = room_for_puzzles(&app, &client, &attempt.row.set, answers.len()).await?;
    let verdicts = sets::grade(&app.jobs, &client, &mut attempt, answers, body_bytes).await?;
    let verdicts = verdicts.into_iter().map(AnswerVerdict::from).collect();
    Ok(Json(GradedAttempt { progress: attempt.into(), verdicts }))
}
