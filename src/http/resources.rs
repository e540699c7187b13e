//! The routes that do not come from a game's operations.

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::App;
use super::{
    answers, arena, attempts, batches, challenges, events, health, job_lists, jobs, me, rankings,
    sets, standings, webhooks,
};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(job_lists::list_jobs))
        .routes(routes!(jobs::get_job))
        .routes(routes!(jobs::cancel_job))
        .routes(routes!(events::follow_job))
        .routes(routes!(batches::create_batch))
        .routes(routes!(batches::get_batch))
        .routes(routes!(job_lists::list_batch_jobs))
        .routes(routes!(batches::cancel_batch))
        .routes(routes!(webhooks::get_webhook_secret))
        .routes(routes!(rankings::get_instance))
        .routes(routes!(rankings::get_leaderboard))
        .routes(routes!(rankings::get_stats))
        .routes(routes!(sets::create_set, sets::list_sets))
        .routes(routes!(sets::get_set, sets::delete_set))
        .routes(routes!(attempts::start_attempt))
        .routes(routes!(attempts::get_attempt))
        .routes(routes!(answers::answer_attempt))
        .routes(routes!(standings::get_standings))
        .merge(arena::routes())
        .routes(routes!(me::get_me))
        .routes(routes!(challenges::create_challenge))
        .routes(routes!(challenges::get_challenge))
        .routes(routes!(challenges::answer_challenge))
        .routes(routes!(challenges::get_players))
        .routes(routes!(health::healthz))
        .routes(routes!(health::readyz))
        .routes(routes!(health::metrics))
}
