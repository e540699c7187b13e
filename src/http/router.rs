//! Every route, and the layers round them.

use std::sync::Arc;

use axum::http::{Method, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::app::App;
use super::buffers::Embedded;
use super::notes::NOTE;
use super::problem::Problem;
use super::settings::Settings;
use super::{middleware, operations, reference, resources, site};

pub(super) fn router(app: App) -> Router {
    let embedded = reference::routes().merge(site::routes());
    let embedded =
        embedded.route_layer(map_response(async |reply: Response| (Extension(Embedded), reply)));
    let mut router = Router::from(resources::routes())
        .merge(operations::routes())
        .merge(embedded)
        .fallback(async || Problem::not_found("route; /docs lists them"))
        .method_not_allowed_fallback(async |method: Method| Problem::wrong_method(&method))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .layer(axum::middleware::from_fn_with_state(Arc::clone(&app), middleware::admit));
    if !app.settings.cors_origin.is_empty() {
        router = router.layer(cors(&app.settings));
    }
    router.with_state(app)
}

fn cors(settings: &Settings) -> CorsLayer {
    let settings = settings.clone();
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| settings.allows_origin(origin)))
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::LOCATION, header::RETRY_AFTER, middleware::REQUEST_ID, NOTE])
}
