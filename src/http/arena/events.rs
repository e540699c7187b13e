//! Following a game as server-sent events.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;

use super::wire::{ArenaGame, bytes_of};
use crate::arena::Game;
use crate::http::app::App;
use crate::http::connections::Peer;
use crate::http::extract::{Id, Onlooker};
use crate::http::following::{Followed, follow};
use crate::http::problem::Problem;
use crate::store::Topic;

/// Follow a game as server-sent events
#[utoipa::path(get, path = "/v1/arena/games/{id}/events", tag = "arena",
    params(("id" = String, Path),
        ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The id of the last event received, which is not sent again")),
    responses((status = 200, description = "Events named `game`, each holding the game, up to its end", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The last event received was that of the game's end")))]
pub(super) async fn follow_game(
    State(app): State<App>,
    Onlooker(client): Onlooker,
    Id(id): Id,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    follow(app, peer, &headers, FollowedGame { id, client }).await
}

struct FollowedGame {
    id: String,
    client: Arc<str>,
}

impl Followed for FollowedGame {
    const EVENT: &'static str = "game";
    type State = Game;

    fn client(&self) -> &str {
        &self.client
    }

    fn topic(&self) -> Topic<'_> {
        Topic::Game(&self.id)
    }

    async fn read(&self, app: &App) -> Result<Game, Problem> {
        Ok(app.arena.game(&self.id).await?)
    }

    fn bytes(game: &Game) -> usize {
        bytes_of(game)
    }

    fn id(game: &Game) -> String {
        game.row.version.to_string()
    }

    fn is_last(game: &Game) -> bool {
        game.row.status.is_over()
    }

    async fn write(&self, app: &App, game: Game) -> Result<String, Problem> {
        let bytes = bytes_of(&game);
        let write =
            move || serde_json::to_string(&ArenaGame::from(&game)).expect("a game is plain data");
        Ok(app.jobs.offload.run_unless_tiny(&self.client, bytes, write).await?)
    }
}
