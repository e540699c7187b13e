//! Reading and listing games, which anyone may do.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::wire::{ArenaGame, ArenaStatus, bytes_of, reply_of, show};
use crate::http::app::App;
use crate::http::cursor;
use crate::http::extract::{Id, Onlooker, Query, Wait, name_filter, page_size};
use crate::http::format::negotiated;
use crate::http::problem::Problem;
use crate::operation::Format;
use crate::search::MEGABYTE;
use crate::store::GameFilter;

/// A page ends once it has this much.
const FULL_PAGE_BYTES: usize = 3 * MEGABYTE;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct GameQuery {
    /// The number of moves to wait for. The default is 0, which waits for the game to begin.
    ply: Option<usize>,
    /// Seconds to wait, of which at most 600 are used. The game's end also ends the wait.
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Option<String>,
}

/// Read a game, or wait for a move; as text, it is a record that `review` reads
#[utoipa::path(get, path = "/v1/arena/games/{id}", tag = "arena", params(("id" = String, Path), GameQuery),
    responses((status = 200, description = "The game", content((ArenaGame = "application/json"), (String = "text/plain")))))]
pub(super) async fn get_game(
    State(app): State<App>,
    Onlooker(client): Onlooker,
    Id(id): Id,
    Query(GameQuery { ply, wait }): Query<GameQuery>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let wait = Wait { wait }.or_preferred(&headers)?.unwrap_or_default();
    let game = app.arena.wait_for_ply(&id, ply.unwrap_or(0), wait).await?;
    Ok(negotiated(match Format::accepted_by(&headers) {
        Format::Text => game.record().into_response(),
        Format::Json => show(&app, &client, game).await?,
    }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct GamesQuery {
    /// A name, on either side.
    player: Option<String>,
    #[param(inline)]
    status: Option<ArenaStatus>,
    tournament: Option<String>,
    /// The default is 50. A page of long games may have fewer.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

impl GamesQuery {
    fn into_filter(self) -> Result<GameFilter, Problem> {
        Ok(GameFilter {
            player: name_filter(self.player, "player")?,
            status: self.status.map(Into::into),
            tournament: name_filter(self.tournament, "tournament")?,
            before: self.cursor.as_deref().map(cursor::read).transpose()?,
            limit: page_size(self.limit)?,
        })
    }
}

#[derive(Serialize, ToSchema)]
struct ArenaGamePage {
    /// Newest first.
    games: Vec<ArenaGame>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

/// List games, newest first
#[utoipa::path(get, path = "/v1/arena/games", tag = "arena", params(GamesQuery),
    responses((status = 200, description = "A page of games", body = ArenaGamePage)))]
pub(super) async fn list_games(
    State(app): State<App>,
    Onlooker(client): Onlooker,
    Query(query): Query<GamesQuery>,
) -> Result<Response, Problem> {
    let (mut games, mut before) = app.arena.games(&query.into_filter()?).await?;
    let mut bytes = 0;
    let fills_the_page = games.iter().position(|game| {
        bytes += bytes_of(game);
        bytes >= FULL_PAGE_BYTES
    });
    if let Some(last) = fills_the_page.filter(|last| last + 1 < games.len()) {
        before = Some(games[last].row.id.clone());
        games.truncate(last + 1);
    }
    let next = before.as_ref().map(cursor::write);
    let page = move || ArenaGamePage { games: games.iter().map(ArenaGame::from).collect(), next };
    reply_of(&app, &client, bytes, page).await
}
