//! What surrounds every request: the gate, its id, its reply's memory, and the record of it.

use std::time::Instant;

use axum::Extension;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::app::App;
use super::connections::Peer;
use super::extract::{Arrival, Caller};
use super::gate::client_address;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub(super) async fn admit(
    State(app): State<App>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let arrived = Instant::now();
    let id = request_id(request.headers());
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("none", MatchedPath::as_str);
    let address = client_address(peer.address.ip(), request.headers(), &app.settings.trusted_proxy);

    let checked = app.gate.check(request.headers(), address, route, &app.jobs.store, &app.settings);
    let mut response = match checked.await {
        Ok(visitor) => {
            request.extensions_mut().insert(Arrival(arrived));
            if visitor.is_let_in {
                request.extensions_mut().insert(Caller(visitor.client.clone()));
            }
            app.buffers.count_until_sent(&visitor, &peer, next.run(request).await).await
        }
        Err(problem) => problem.into_response(),
    };

    let status = response.status();
    app.jobs.metrics.count_request(route, status.as_str());
    let request_id = id.to_str().unwrap_or_default();
    let ms = arrived.elapsed().as_micros() as f64 / 1000.0;
    // The level of an event must be a constant.
    macro_rules! log {
        ($level:ident) => {
            tracing::$level!(request_id, %method, route, status = status.as_u16(), ms, %address, "request")
        };
    }
    match status.as_u16() {
        500.. => log!(warn),
        400.. => log!(info),
        _ => log!(debug),
    }

    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The client's own id, if that is safe to put in a log.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    match headers.get(REQUEST_ID) {
        Some(id) if (1..=64).contains(&id.len()) && id.as_bytes().iter().all(is_plain) => {
            id.clone()
        }
        _ => HeaderValue::try_from(format!("{:016x}", fastrand::u64(..))).expect("it is hex"),
    }
}
