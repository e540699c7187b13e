//! The HTTP API: one file a resource, and what they share.

mod batches;
mod challenges;
mod extract;
mod gate;
mod health;
mod jobs;
mod keyring;
mod openapi;
mod operations;
mod problem;
mod rankings;
mod server;
mod settings;
mod site;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, header};
use axum::response::IntoResponse;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::CorsLayer;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::jobs::Jobs;
use gate::Gate;
pub(crate) use openapi::document as openapi_document;
use problem::Problem;
pub(crate) use server::Server;
pub(crate) use settings::{Settings, duration};

/// What every handler may use.
struct Shared {
    jobs: Arc<Jobs>,
    settings: Settings,
    gate: Gate,
}

type App = Arc<Shared>;

/// The routes that do not come from the table of operations.
fn resources() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(jobs::list_jobs))
        .routes(routes!(jobs::get_job))
        .routes(routes!(jobs::cancel_job))
        .routes(routes!(jobs::follow_job))
        .routes(routes!(batches::create_batch))
        .routes(routes!(batches::get_batch))
        .routes(routes!(batches::cancel_batch))
        .routes(routes!(rankings::get_instance))
        .routes(routes!(rankings::get_leaderboard))
        .routes(routes!(rankings::get_stats))
        .routes(routes!(challenges::create_challenge))
        .routes(routes!(challenges::answer_challenge))
        .routes(routes!(challenges::get_players))
        .routes(routes!(health::healthz))
        .routes(routes!(health::readyz))
        .routes(routes!(health::metrics))
}

fn router(app: App) -> Router {
    let mut router = Router::from(resources())
        .merge(operations::routes())
        .merge(openapi::routes())
        .merge(site::routes())
        .fallback(async || Problem::not_found("route; /docs lists them"))
        .method_not_allowed_fallback(async |method: Method| Problem::wrong_method(&method))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .layer(axum::middleware::from_fn_with_state(Arc::clone(&app), gate::admit));
    if !app.settings.cors_origin.is_empty() {
        router = router.layer(cors(&app.settings));
    }
    router.with_state(app)
}

fn cors(settings: &Settings) -> CorsLayer {
    let settings = settings.clone();
    CorsLayer::new()
        .allow_origin(tower_http::cors::AllowOrigin::predicate(move |origin, _| {
            settings.allows_origin(origin)
        }))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(tower_http::cors::AllowHeaders::mirror_request())
        .expose_headers([header::LOCATION, header::RETRY_AFTER, gate::REQUEST_ID])
}
