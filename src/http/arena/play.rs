//! What a player does: asking for a game, moving and resigning.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{ArenaGame, bytes_of, reply_of, show};
use crate::arena::{GameRequest, MoveRequest, Seated};
use crate::games::{BoutClock, RulesRequest, Side};
use crate::http::app::App;
use crate::http::extract::{Caller, Id};
use crate::http::problem::Problem;
use crate::http::upload::Upload;
use crate::store::Json;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({ "submitter": "Zoë", "opponent": "level-3", "side": "O" }))]
struct NewArenaGame {
    /// Your name, which is required. An API key's name replaces it.
    #[schema(max_length = 100)]
    submitter: Option<String>,
    /// A name, or the house: `level-1` to `level-8`. The default is anyone else.
    opponent: Option<String>,
    /// The default is either.
    side: Option<Side>,
    /// The default is `standard`. Here the `quiet_limit` is 1 to 1,000.
    rules: Option<RulesRequest>,
    /// The default is a minute, and half a second more for each move.
    clock: Option<BoutClock>,
    /// A tournament's name, in place of the four fields before.
    tournament: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SeatedGame {
    #[serde(flatten)]
    game: ArenaGame,
    side: Side,
    /// The secret that your moves need. It is shown only here.
    seat: String,
}

/// Ask for a game: join one that waits, play the house, or wait for an opponent
#[utoipa::path(post, path = "/v1/arena/games", tag = "arena", request_body = NewArenaGame,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "Makes a repeat give the same game and seat")),
    security(("key" = [])),
    responses((status = 201, description = "The game, with your side and seat", body = SeatedGame),
        (status = 404, description = "There is no such tournament"),
        (status = 409, description = "The tournament has no game left for you to ask for")))]
pub(super) async fn seek_game(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response, Problem> {
    let client = &caller.0;
    let NewArenaGame { submitter, opponent, side, rules, clock, tournament } =
        upload.read_json(&app, &client.identity).await?;
    let request = GameRequest { submitter, opponent, side, rules, clock, tournament };
    let wish = request.validate(client.name.as_deref())?;
    let key = caller.idempotency_key(&headers, || format!("game {}", Json::of(&wish).get()))?;

    let Seated { game, side, seat } =
        app.arena.seat(&wish, key.as_ref(), app.settings.max_arena_games).await?;
    let location = [(header::LOCATION, format!("/v1/arena/games/{}", game.row.id))];
    let bytes = bytes_of(&game);
    let seated = move || SeatedGame { game: ArenaGame::from(&game), side, seat: seat.0 };
    let reply = reply_of(&app, &client.identity, bytes, seated).await?;
    Ok((StatusCode::CREATED, location, reply).into_response())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({ "seat": "the seat that you were given", "ply": 0, "move": "c3" }))]
struct ArenaMove {
    seat: String,
    /// The number of moves made before this one.
    ply: usize,
    #[serde(rename = "move")]
    written: String,
}

/// Make a move; repeating it changes nothing
#[utoipa::path(post, path = "/v1/arena/games/{id}/moves", tag = "arena", request_body = ArenaMove,
    params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The game", body = ArenaGame),
        (status = 409, description = "The game has not begun or is over, or this is not your turn or not its ply")))]
pub(super) async fn make_move(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    upload: Upload,
) -> Result<Response, Problem> {
    let arrived = upload.arrived;
    let ArenaMove { seat, ply, written } = upload.read_json(&app, &client.identity).await?;
    let game = app.arena.make_move(&id, &MoveRequest { seat, ply, written, arrived }).await?;
    show(&app, &client.identity, game).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({ "seat": "the seat that you were given" }))]
struct ArenaResignation {
    seat: String,
}

/// Resign a game, or abort one that is still waiting
#[utoipa::path(post, path = "/v1/arena/games/{id}/resign", tag = "arena", request_body = ArenaResignation,
    params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The game", body = ArenaGame),
        (status = 409, description = "The game is over")))]
pub(super) async fn resign_game(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    upload: Upload,
) -> Result<Response, Problem> {
    let arrived = upload.arrived;
    let ArenaResignation { seat } = upload.read_json(&app, &client.identity).await?;
    show(&app, &client.identity, app.arena.resign(&id, &seat, arrived).await?).await
}
