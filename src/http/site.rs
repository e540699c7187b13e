//! The front page, embedded from `web/`.

use axum::Router;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::app::App;
use super::extract::Id;
use super::problem::Problem;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/", get(async || file("index.html", POLICY)))
        .route("/web/{*path}", get(async |Id(path)| file(&path, POLICY)))
}

pub(super) fn file(path: &str, policy: &str) -> Result<Response, Problem> {
    let file = Files::get(path).ok_or_else(|| Problem::not_found("file"))?;
    let headers = [
        (header::CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype())),
        (header::CONTENT_SECURITY_POLICY, policy.into()),
        (header::CACHE_CONTROL, "no-cache".into()),
    ];
    Ok((headers, file.data).into_response())
}
