//! Timed challenges, and the players' ranking.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{Caller, Id, Query, Upload, page_size};
use super::{App, Problem};
use crate::games;
use crate::input::{Fault, Invalid, Size};
use crate::operation::{NoPuzzle, RaceEntry};
use crate::operation::{Options, deserialize};
use crate::store::{self, Challenge, Division, Micros, PlayerEntry, PlayerFilter};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"game": "bimaru", "height": 10, "width": 10, "submitter": "Zoë"}))]
struct NewChallenge {
    game: String,
    /// 4 to 32 for Bimaru, 2 to 50 for tile loop. The default is the width, or 10 and 4.
    height: Option<usize>,
    /// The default is the height.
    width: Option<usize>,
    /// For Bimaru: `easy`, `medium` (the default) or `hard`.
    difficulty: Option<String>,
    /// The name to be ranked under. An API key's name replaces it.
    #[schema(max_length = 100)]
    submitter: Option<String>,
}

/// One of the two fields, as the game's `verify` reads it.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
struct ChallengeAnswer {
    /// For Bimaru: one string a row, with `#` for a ship cell.
    grid: Option<Vec<String>>,
    /// For tile loop.
    moves: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct ChallengeVerdict {
    valid: bool,
    problems: Vec<Fault>,
    /// When valid: the time to the first valid answer.
    elapsed_ms: Option<Micros>,
    /// When valid: that time's place among the other players' best.
    rank: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Players {
    entries: Vec<PlayerEntry>,
}

fn race_of(game: &str) -> Result<&'static RaceEntry, Invalid> {
    let race = games::named(game).and_then(|game| game.race.as_ref());
    race.ok_or_else(|| Invalid::new("invalid-value", "this game has no challenges"))
}

/// Get a fresh puzzle, and start the clock
#[utoipa::path(post, path = "/v1/challenges", tag = "challenges", request_body = NewChallenge, security(("key" = [])),
    responses((status = 201, description = "The challenge", body = Challenge)))]
pub(super) async fn create_challenge(
    State(app): State<App>,
    Caller(client): Caller,
    upload: Upload,
) -> Result<(StatusCode, Json<Challenge>), Problem> {
    let set = app.jobs.offload(move |budget| -> Result<_, Problem> {
        let NewChallenge { game, height, width, difficulty, submitter } =
            deserialize(&upload.json()?.into())?;
        Options::check_name(submitter.as_deref(), "/submitter")?;
        let race = race_of(&game).map_err(|fault| fault.at("/game"))?;
        let height = height.or(width).unwrap_or(race.usual_side);
        let size = Size { height, width: width.unwrap_or(height) };
        let fresh = (race.set)(size, difficulty.as_deref(), budget).map_err(|why| match why {
            NoPuzzle::Invalid(fault) => fault,
            NoPuzzle::Stopped(why) => Invalid::new("no-such-puzzle", why.to_string()),
        })?;
        let (puzzle, difficulty) = (fresh.puzzle, fresh.difficulty.map(str::to_owned));
        Ok((
            Division { game, size: size.to_string(), difficulty },
            store::Json::of(&puzzle),
            submitter,
        ))
    });
    let (division, puzzle, submitter) = set.await??;
    let submitter = client.name.or(submitter);
    let challenge = app
        .jobs
        .store
        .create_challenge(&division, &puzzle, submitter.as_deref(), &client.viewer)
        .await?;
    Ok((StatusCode::CREATED, Json(challenge)))
}

/// Answer a challenge; after a wrong answer the clock runs on
#[utoipa::path(post, path = "/v1/challenges/{id}/answer", tag = "challenges", params(("id" = String, Path)),
    request_body = ChallengeAnswer, security(("key" = [])),
    responses((status = 200, description = "The verdict", body = ChallengeVerdict)))]
pub(super) async fn answer_challenge(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    upload: Upload,
) -> Result<Json<ChallengeVerdict>, Problem> {
    let challenge = app
        .jobs
        .store
        .challenge(&id, &client.viewer)
        .await?
        .ok_or_else(|| Problem::not_found("challenge"))?;
    if challenge.expired {
        return Err(Invalid::new(
            "challenge-expired",
            format!("this challenge expired at {}", challenge.expires_at),
        )
        .into());
    }
    let (race, puzzle) = (race_of(&challenge.division.game)?, challenge.puzzle.clone());
    let judged = app.jobs.offload(move |_| -> Result<_, Problem> {
        let puzzle = serde_json::from_str(puzzle.get()).map_err(|_| Problem::internal())?;
        Ok((race.judge)(puzzle, upload.json()?)?)
    });
    let problems = judged.await??;
    let valid = problems.is_empty();
    let standing =
        if valid { Some(app.jobs.store.solve_challenge(&challenge).await?) } else { None };
    let (elapsed_ms, rank) = standing.unzip();
    Ok(Json(ChallengeVerdict { valid, problems, elapsed_ms, rank }))
}

/// Rank each player's best time, within a game, size and difficulty
#[utoipa::path(get, path = "/v1/leaderboard/players", tag = "challenges", params(PlayerFilter),
    responses((status = 200, description = "The ranked players", body = Players)))]
pub(super) async fn get_players(
    State(app): State<App>,
    Query(filter): Query<PlayerFilter>,
) -> Result<Json<Players>, Problem> {
    Ok(Json(Players { entries: app.jobs.store.players(&filter, page_size(filter.limit)?).await? }))
}
