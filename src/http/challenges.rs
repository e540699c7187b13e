//! Timed challenges, and the players' ranking.

use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::challenge_schema::{self, ChallengeAnswer, ChallengeGame};
use super::extract::{Caller, Id, Query, page_size};
use super::problem::Problem;
use super::upload::Upload;
use super::wire::{Milliseconds, Puzzle, Time, Verbatim};
use crate::challenges::{self, Verdict, Wish};
use crate::input::Fault;
use crate::store::{self, ChallengeRow, PlayerFilter, PlayerRow};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = challenge_schema::example)]
struct NewChallenge {
    game: ChallengeGame,
    #[schema(schema_with = challenge_schema::height)]
    height: Option<usize>,
    /// The default is the height.
    width: Option<usize>,
    #[schema(schema_with = challenge_schema::difficulty)]
    difficulty: Option<String>,
    /// The name to be ranked under. An API key's name replaces it.
    #[schema(max_length = 100)]
    submitter: Option<String>,
}

/// Those who are ranked against each other.
#[derive(Serialize, ToSchema)]
struct Division {
    game: String,
    size: String,
    difficulty: Option<String>,
}

impl From<store::Division> for Division {
    fn from(store::Division { game, size, difficulty }: store::Division) -> Self {
        Self { game, size, difficulty: difficulty.0 }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Challenge {
    id: String,
    #[serde(flatten)]
    division: Division,
    submitter: Option<String>,
    #[schema(value_type = Puzzle)]
    puzzle: Verbatim,
    /// When the clock started.
    created_at: Time,
    expires_at: Time,
    /// The time to the first valid answer, once there is one.
    elapsed_ms: Option<Milliseconds>,
}

impl From<ChallengeRow> for Challenge {
    fn from(row: ChallengeRow) -> Self {
        Self {
            id: row.id,
            division: row.division.into(),
            submitter: row.submitter.0,
            puzzle: Verbatim(row.puzzle),
            created_at: Time(row.created_at),
            expires_at: Time(row.expires_at),
            elapsed_ms: row.elapsed.map(Milliseconds),
        }
    }
}

/// Get a fresh puzzle, and start the clock
#[utoipa::path(post, path = "/v1/challenges", tag = "challenges", request_body = NewChallenge,
    security(("key" = [])),
    responses((status = 201, description = "The challenge", body = Challenge)))]
pub(super) async fn create_challenge(
    State(app): State<App>,
    Caller(client): Caller,
    upload: Upload,
) -> Result<(StatusCode, Json<Challenge>), Problem> {
    let NewChallenge { game, height, width, difficulty, submitter } =
        upload.read_json(&app, &client.identity).await?;
    let wish = Wish { game: game.0, height, width, difficulty, submitter };
    let challenge = challenges::set(&app.jobs, wish, client).await?;
    Ok((StatusCode::CREATED, Json(challenge.into())))
}

/// Read a challenge again, with its time if it has been solved
#[utoipa::path(get, path = "/v1/challenges/{id}", tag = "challenges",
    params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The challenge", body = Challenge)))]
pub(super) async fn get_challenge(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Json<Challenge>, Problem> {
    Ok(Json(challenges::find(&app.jobs, &id, &client, Instant::now()).await?.row.into()))
}

#[derive(Serialize, ToSchema)]
pub(super) struct ChallengeVerdict {
    valid: bool,
    problems: Vec<Fault>,
    /// When valid: the time to the first valid answer.
    elapsed_ms: Option<Milliseconds>,
    /// When valid: the player's best time. If it is less than `elapsed_ms`, an earlier time stands.
    best_ms: Option<Milliseconds>,
    /// When valid: the player's place in the ranking, with that best time.
    rank: Option<i64>,
}

impl From<Verdict> for ChallengeVerdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Right(standing) => Self {
                valid: true,
                problems: Vec::new(),
                elapsed_ms: Some(Milliseconds(standing.elapsed)),
                best_ms: Some(Milliseconds(standing.best)),
                rank: Some(standing.rank),
            },
            Verdict::Wrong(problems) => {
                Self { valid: false, problems, elapsed_ms: None, best_ms: None, rank: None }
            }
        }
    }
}

/// Answer a challenge; after a wrong answer the clock runs on
#[utoipa::path(post, path = "/v1/challenges/{id}/answer", tag = "challenges",
    params(("id" = String, Path)),
    request_body(content = ChallengeAnswer, example = json!(challenge_schema::example_challenge_answer())),
    security(("key" = [])),
    responses((status = 200, description = "The verdict", body = ChallengeVerdict)))]
pub(super) async fn answer_challenge(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    upload: Upload,
) -> Result<Json<ChallengeVerdict>, Problem> {
    let answered = challenges::find_open(&app.jobs, &id, &client, upload.arrived).await?;
    let judge = challenges::judge_of(&answered.row)?;
    let effort = upload.effort();
    // Read and judged on one slot, so that no parsed body waits.
    let read_and_judge = move |_: &_| Ok::<_, Problem>(judge(upload.json()?)?);
    let faults = app.jobs.offload.run(&client.identity, effort, read_and_judge).await??;
    Ok(Json(challenges::verdict(&app.jobs, &answered, faults).await?.into()))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct PlayerQuery {
    game: Option<String>,
    /// Such as `10x10`, height first.
    size: Option<String>,
    difficulty: Option<String>,
    /// Players for each game, size and difficulty. The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Players {
    entries: Vec<PlayerEntry>,
}

#[derive(Serialize, ToSchema)]
struct PlayerEntry {
    rank: i64,
    submitter: Option<String>,
    #[serde(flatten)]
    division: Division,
    elapsed_ms: Milliseconds,
}

impl From<PlayerRow> for PlayerEntry {
    fn from(PlayerRow { rank, submitter, division, elapsed }: PlayerRow) -> Self {
        Self {
            rank,
            submitter: submitter.0,
            division: division.into(),
            elapsed_ms: Milliseconds(elapsed),
        }
    }
}

/// Rank each player's best time, within a game, size and difficulty
#[utoipa::path(get, path = "/v1/leaderboard/players", tag = "challenges", params(PlayerQuery),
    responses((status = 200, description = "The ranked players", body = Players)))]
pub(super) async fn get_players(
    State(app): State<App>,
    Query(PlayerQuery { game, size, difficulty, limit }): Query<PlayerQuery>,
) -> Result<Json<Players>, Problem> {
    let filter = PlayerFilter { game, size, difficulty, limit: page_size(limit)? };
    let players = app.jobs.store.players(&filter).await?;
    Ok(Json(Players { entries: players.into_iter().map(PlayerEntry::from).collect() }))
}
