//! The API's reference: the OpenAPI document, and the page that shows it.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use utoipa_swagger_ui::Config;

use super::app::App;
use super::extract::Id;
use super::problem::Problem;
use super::{openapi, site};

/// Swagger UI styles its elements one by one, and has its icons in its style sheet.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) fn routes() -> Router<App> {
    let text = Bytes::from(openapi::document().to_string());
    Router::new()
        .route("/openapi.json", get(async || ([(header::CONTENT_TYPE, "application/json")], text)))
        .route("/docs", get(page))
        .route("/docs/", get(page))
        .route("/docs/index.html", get(page))
        .route("/docs/{*path}", get(file_of_swagger_ui))
}

async fn page(request: HeaderMap) -> Result<Response, Problem> {
    site::file("reference/index.html", POLICY, &request)
}

async fn file_of_swagger_ui(Id(path): Id) -> Result<Response, Problem> {
    let file = utoipa_swagger_ui::serve(&path, Arc::new(Config::default())).ok().flatten();
    let file = file.ok_or_else(|| Problem::not_found("file"))?;
    Ok(([(header::CONTENT_TYPE, file.content_type)], file.bytes).into_response())
}
