//! How a game of the arena is sent.

use axum::Json;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::arena::Game;
use crate::games::{BoutClock, BoutOutcome, BoutPosition, BoutRules};
use crate::http::app::App;
use crate::http::buffers::with_room;
use crate::http::problem::Problem;
use crate::http::wire::Time;
use crate::input::StringList;
use crate::store::GameStatus;

/// A game's JSON, apart from its two lists of moves.
const FRAME_BYTES: usize = 2048;

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ArenaStatus {
    Waiting,
    Playing,
    Finished,
    Aborted,
}

impl From<GameStatus> for ArenaStatus {
    fn from(status: GameStatus) -> Self {
        match status {
            GameStatus::Waiting => Self::Waiting,
            GameStatus::Playing => Self::Playing,
            GameStatus::Finished => Self::Finished,
            GameStatus::Aborted => Self::Aborted,
        }
    }
}

impl From<ArenaStatus> for GameStatus {
    fn from(status: ArenaStatus) -> Self {
        match status {
            ArenaStatus::Waiting => Self::Waiting,
            ArenaStatus::Playing => Self::Playing,
            ArenaStatus::Finished => Self::Finished,
            ArenaStatus::Aborted => Self::Aborted,
        }
    }
}

/// A side that nobody has taken is `null`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct ArenaPlayers {
    o: Option<String>,
    x: Option<String>,
}

/// Each side's time at the moment of the reply.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct ArenaTimes {
    o: u64,
    x: u64,
}

#[derive(Serialize, ToSchema)]
pub(super) struct ArenaGame {
    id: String,
    status: ArenaStatus,
    players: ArenaPlayers,
    /// The opponent that whoever opened the game asked for, if any.
    invited: Option<String>,
    rules: BoutRules,
    clock: BoutClock,
    #[schema(value_type = Vec<String>)]
    moves: StringList,
    position: BoutPosition,
    /// Empty unless the game is being played.
    #[schema(max_items = 50_000, value_type = Vec<String>)]
    legal_moves: StringList,
    /// There are more legal moves than the 50,000 listed.
    truncated: bool,
    remaining_ms: ArenaTimes,
    /// `null` unless the game has finished.
    outcome: Option<BoutOutcome>,
    /// Whether it counts towards ratings, which is settled when it begins.
    rated: bool,
    tournament: Option<String>,
    created_at: Time,
}

impl From<&Game> for ArenaGame {
    fn from(game: &Game) -> Self {
        let Game { row, bout, .. } = game;
        let mut moves = StringList::default();
        row.moves().for_each(|played| moves.push(played));
        let (legal_moves, truncated) =
            if game.is_playing() { bout.legal_moves() } else { Default::default() };
        let [o, x] = game.remaining().map(|time| time.as_millis() as u64);
        Self {
            id: row.id.clone(),
            status: row.status.into(),
            players: ArenaPlayers { o: row.first_player.clone(), x: row.second_player.clone() },
            invited: row.invited.clone(),
            rules: bout.terms().rules(),
            clock: bout.terms().clock(),
            moves,
            position: bout.position(),
            legal_moves,
            truncated,
            remaining_ms: ArenaTimes { o, x },
            outcome: bout.outcome(),
            rated: row.is_rated.0,
            tournament: row.tournament.clone(),
            created_at: Time(row.created_at),
        }
    }
}

/// At least the length of a game's JSON. Chains of jumps can make that megabytes.
pub(super) fn bytes_of(game: &Game) -> usize {
    let legal_moves = if game.is_playing() { game.bout.legal_moves_bytes() } else { 0 };
    FRAME_BYTES + 2 * game.row.moves.len() + legal_moves
}

/// The JSON of what `make` gives, with room for its `bytes`, and off this thread if they are many.
pub(super) async fn reply_of<T: Serialize>(
    app: &App,
    client: &str,
    bytes: usize,
    make: impl FnOnce() -> T + Send + 'static,
) -> Result<Response, Problem> {
    let room = app.buffers.plan_read_and_reply(client, bytes).await?;
    let write = || Json(make()).into_response();
    Ok(with_room(app.jobs.offload.run_unless_tiny(client, bytes, write).await?, room))
}

pub(super) async fn show(app: &App, client: &str, game: Game) -> Result<Response, Problem> {
    reply_of(app, client, bytes_of(&game), move || ArenaGame::from(&game)).await
}
