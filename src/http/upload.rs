//! Receiving a request's body, within limits of size, time and memory.

use std::time::Instant;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::{HeaderMap, StatusCode, header};
use http_body_util::BodyExt;

use super::app::App;
use super::buffers::{FREE_BYTES, SMALL_BODY};
use super::extract::{Caller, list};
use super::problem::Problem;
use super::value_limit;
use crate::jobs::{Effort, Portion};
use crate::operation::{Body, Fields};
use crate::search::MEGABYTE;

/// A body up to this size is read sooner than it could be handed to another thread.
const READ_IN_PLACE: usize = 16 << 10;
const COMPRESSIONS: [&str; 6] = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];

pub(super) struct Upload {
    pub bytes: Vec<u8>,
    /// When its last byte came.
    pub arrived: Instant,
    /// It counts against the cap until this is dropped.
    pub room: Option<Portion>,
}

impl FromRequest<App> for Upload {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (mut parts, mut body) = request.into_parts();
        let Caller(client) = Caller::from_request_parts(&mut parts, app).await?;
        let limit = app.settings.max_body_mb as usize * MEGABYTE;
        let announced = announced_length(&parts.headers);
        let refusal = if announced > Some(limit) {
            Some(too_large(app))
        } else {
            refuse_compression(&parts.headers)
        };
        if let Some(refusal) = refusal {
            // A client that is already sending would see a reset if nothing were read.
            if !parts.headers.contains_key(header::EXPECT) {
                _ = tokio::time::timeout(app.settings.client_timeout, discard(body, limit)).await;
            }
            return Err(refusal);
        }

        let mut deadline = Instant::now() + app.settings.client_timeout;
        let mut bytes = Vec::new();
        let mut room: Option<Portion> = None;
        while let Some(data) = next_data(&mut body, deadline).await? {
            let length = bytes.len() + data.len();
            if length > limit {
                return Err(too_large(app));
            }
            if length > room.as_ref().map_or(FREE_BYTES, Portion::amount) {
                let guess = if length <= SMALL_BODY { SMALL_BODY } else { limit };
                let expected = announced.unwrap_or(guess);
                let asked_at = Instant::now();
                room = Some(app.buffers.for_body(&client.identity, expected).await?);
                // That wait is not the client's slowness.
                deadline += asked_at.elapsed();
                bytes.reserve_exact(expected.saturating_sub(bytes.len()));
            }
            bytes.extend_from_slice(&data);
        }
        if let Some(room) = &mut room {
            room.shrink_to(bytes.len());
        }
        Ok(Self { bytes, arrived: Instant::now(), room })
    }
}

fn announced_length(headers: &HeaderMap) -> Option<usize> {
    headers.get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}

fn too_large(app: &App) -> Problem {
    let detail = format!("a body may be up to {} MiB", app.settings.max_body_mb);
    Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body-too-large", detail)
}

/// Other values are let through, since some clients put a character set there.
fn refuse_compression(headers: &HeaderMap) -> Option<Problem> {
    let named =
        |name: &&str| list(headers, "content-encoding").any(|one| one.eq_ignore_ascii_case(name));
    let compression = COMPRESSIONS.into_iter().find(named)?;
    let detail = format!("this server does not unpack {compression}; send the body uncompressed");
    Some(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "compressed-body", detail))
}

async fn next_data(
    body: &mut axum::body::Body,
    deadline: Instant,
) -> Result<Option<axum::body::Bytes>, Problem> {
    match tokio::time::timeout_at(deadline.into(), body.frame()).await {
        Ok(None) => Ok(None),
        // The only other kind of frame has trailers.
        Ok(Some(Ok(frame))) => Ok(Some(frame.into_data().unwrap_or_default())),
        Ok(Some(Err(_))) => {
            Err(Problem::new(StatusCode::BAD_REQUEST, "unreadable-body", "the body was cut short"))
        }
        Err(_) => {
            let detail = "the body took too long to arrive";
            Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "slow-body", detail))
        }
    }
}

async fn discard(body: axum::body::Body, limit: usize) {
    let mut body = http_body_util::Limited::new(body, limit);
    while let Some(Ok(_)) = body.frame().await {}
}

impl Upload {
    pub fn effort(&self) -> Effort {
        Effort::for_bytes(self.bytes.len())
    }

    pub fn body(&self) -> Result<Body, Problem> {
        let text = Body::decode(&self.bytes)?;
        if Body::is_json(&text) {
            value_limit::check(&text)?;
        }
        Ok(Body::parse(&text)?)
    }

    /// For routes that have no text format.
    pub fn json(&self) -> Result<Fields, Problem> {
        Ok(self.body()?.into_json()?)
    }

    /// Runs `read` on the body, on another thread if it would hold up an async one.
    pub async fn read<T: Send + 'static>(
        self,
        app: &App,
        client: &str,
        read: impl FnOnce(&Self) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        if self.bytes.len() <= READ_IN_PLACE {
            return read(&self);
        }
        app.jobs.offload.run(client, self.effort(), move |_| read(&self)).await?
    }
}
