//! The front page, embedded from `web/`.

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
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
        .route("/", get(async |request: HeaderMap| file("index.html", POLICY, &request)))
        .route(
            "/web/{*path}",
            get(async |Id(path), request: HeaderMap| file(&path, POLICY, &request)),
        )
}

/// A browser asks again on every visit, so that it never mixes two releases' files, but is not sent
/// what it has already.
pub(super) fn file(path: &str, policy: &str, request: &HeaderMap) -> Result<Response, Problem> {
    let file = Files::get(path).ok_or_else(|| Problem::not_found("file"))?;
    let tag = format!("\"{}\"", hex::encode(file.metadata.sha256_hash()));
    // A proxy that compresses the file puts `W/` before its tag.
    let held_tags = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    let is_held = held_tags.is_some_and(|tags| tags.contains(&tag));
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy.into()),
        (header::CACHE_CONTROL, "no-cache".into()),
        (header::ETAG, tag),
    ];
    if is_held {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
    Ok((headers, [(header::CONTENT_TYPE, media_type)], file.data).into_response())
}
