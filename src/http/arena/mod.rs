//! The arena's routes.

mod events;
mod games;
mod play;
mod ratings;
mod tournaments;
mod wire;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::App;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(play::seek_game, games::list_games))
        .routes(routes!(games::get_game))
        .routes(routes!(events::follow_game))
        .routes(routes!(play::make_move))
        .routes(routes!(play::resign_game))
        .routes(routes!(ratings::get_ratings))
        .routes(routes!(tournaments::create_tournament, tournaments::list_tournaments))
        .routes(routes!(tournaments::get_tournament))
        .routes(routes!(tournaments::close_tournament))
}
