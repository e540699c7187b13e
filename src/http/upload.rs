//! Receiving a request's body, within limits of size, time and memory.

use std::time::Instant;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::{HeaderMap, StatusCode, header};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;

use super::app::App;
use super::buffers::{FREE_BYTES, SMALL_BODY};
use super::extract::{Caller, list};
use super::problem::Problem;
use super::value_limit;
use crate::input::deserialize;
use crate::jobs::Effort;
use crate::operation::{Body, Fields};
use crate::ration::Portion;
use crate::search::MEGABYTE;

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
        let (mut parts, body) = request.into_parts();
        let Caller(client) = Caller::from_request_parts(&mut parts, app).await?;
        let mut incoming = Incoming {
            app,
            body,
            announced: announced_length(&parts.headers),
            limit: app.settings.max_body_mb as usize * MEGABYTE,
            deadline: Instant::now() + app.settings.client_timeout,
        };
        let refusal = match incoming.announced {
            Some(length) if length > incoming.limit => Some(too_large(app)),
            _ => refuse_compression(&parts.headers),
        };
        let Some(refusal) = refusal else { return incoming.receive(&client.identity).await };
        if !parts.headers.contains_key(header::EXPECT) {
            incoming.discard().await;
        }
        Err(refusal)
    }
}

/// A body on its way in.
struct Incoming<'a> {
    app: &'a App,
    body: axum::body::Body,
    announced: Option<usize>,
    limit: usize,
    deadline: Instant,
}

impl Incoming<'_> {
    async fn receive(&mut self, client: &str) -> Result<Upload, Problem> {
        let mut bytes = Vec::new();
        let mut room: Option<Portion> = None;
        while let Some(data) = self.next_data().await? {
            let length = bytes.len() + data.len();
            if length > self.limit {
                return Err(too_large(self.app));
            }
            if length > room.as_ref().map_or(FREE_BYTES, Portion::amount) {
                let larger = self.room_for(client, length).await?;
                bytes.reserve_exact(larger.amount().saturating_sub(bytes.len()));
                room = Some(larger);
            }
            bytes.extend_from_slice(&data);
        }
        if let Some(room) = &mut room {
            room.shrink_to(bytes.len());
        }
        Ok(Upload { bytes, arrived: Instant::now(), room })
    }

    /// For the whole of a body of which `length` bytes have come.
    async fn room_for(&mut self, client: &str, length: usize) -> Result<Portion, Problem> {
        let guess = if length <= SMALL_BODY { SMALL_BODY } else { self.limit };
        let asked_at = Instant::now();
        let room = self.app.buffers.for_body(client, self.announced.unwrap_or(guess)).await;
        // That wait is not the client's slowness.
        self.deadline += asked_at.elapsed();
        if room.is_err() {
            self.discard().await;
        }
        room
    }

    /// A client that is already sending would see a reset, not the refusal, if nothing were read.
    async fn discard(&mut self) {
        let mut discarded = 0;
        while discarded <= self.limit
            && let Ok(Some(data)) = self.next_data().await
        {
            discarded += data.len();
        }
    }

    async fn next_data(&mut self) -> Result<Option<Bytes>, Problem> {
        match tokio::time::timeout_at(self.deadline.into(), self.body.frame()).await {
            Ok(None) => Ok(None),
            // The only other kind of frame has trailers.
            Ok(Some(Ok(frame))) => Ok(Some(frame.into_data().unwrap_or_default())),
            Ok(Some(Err(_))) => {
                let detail = "the body was cut short";
                Err(Problem::new(StatusCode::BAD_REQUEST, "unreadable-body", detail))
            }
            Err(_) => {
                let detail = "the body took too long to arrive";
                Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "slow-body", detail))
            }
        }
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

    /// For a route whose whole request is one plain JSON object.
    pub async fn read_json<T: DeserializeOwned + Send + 'static>(
        self,
        app: &App,
        client: &str,
    ) -> Result<T, Problem> {
        self.read(app, client, |upload| Ok(deserialize(&upload.json()?.into())?)).await
    }

    /// Runs `read` on the body, on another thread if it would hold up an async one.
    pub async fn read<T: Send + 'static>(
        self,
        app: &App,
        client: &str,
        read: impl FnOnce(&Self) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        app.jobs.offload.run_unless_tiny(client, self.bytes.len(), move || read(&self)).await?
    }
}
