//! The memory of bodies and replies, rationed among clients.
//!
//! A request takes room for its body, then for a large reply, and then a slot to work on. It never
//! waits for them in another order, so no two requests can wait for each other.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::problem::Problem;
use crate::jobs::{Portion, Ration};
use crate::search::MEGABYTE;

/// Every connection may hold this much without asking.
pub(super) const FREE_BYTES: usize = 4 << 10;
/// Bodies up to this size have room apart, so that they never wait behind large ones.
pub(super) const SMALL_BODY: usize = 128 << 10;
/// Enough for the largest formula, or for the largest batch with its reply.
pub(super) const LARGEST_WORK: usize = 48 * MEGABYTE;

pub(super) struct Buffers {
    small_bodies: Ration,
    large_bodies: Ration,
    /// For what is known to be large before it is made, and so can wait.
    planned: Ration,
    /// For what has been made already. Waiting would hold it all the same, so nothing waits.
    held: Ration,
    longest_wait: Duration,
}

impl Buffers {
    pub fn new(units: usize, longest_wait: Duration) -> Self {
        Self {
            small_bodies: Ration::new(units * 4 * MEGABYTE),
            large_bodies: Ration::new(units * 16 * MEGABYTE),
            planned: Ration::new(units * LARGEST_WORK),
            held: Ration::new(units * 16 * MEGABYTE),
            longest_wait,
        }
    }

    pub async fn for_body(&self, client: &str, bytes: usize) -> Result<Portion, Problem> {
        let ration = if bytes <= SMALL_BODY { &self.small_bodies } else { &self.large_bodies };
        self.wait_for(ration, client, bytes).await
    }

    pub async fn plan(&self, client: &str, bytes: usize) -> Result<Portion, Problem> {
        self.wait_for(&self.planned, client, bytes).await
    }

    async fn wait_for(
        &self,
        ration: &Ration,
        client: &str,
        bytes: usize,
    ) -> Result<Portion, Problem> {
        let portion = tokio::time::timeout(self.longest_wait, ration.take(client, bytes));
        portion.await.map_err(|_| Problem::no_room())
    }

    pub fn hold(&self, client: &str, bytes: usize) -> Result<Option<Portion>, Problem> {
        if bytes <= FREE_BYTES {
            return Ok(None);
        }
        self.try_hold(client, bytes).map(Some).ok_or_else(Problem::no_room)
    }

    fn try_hold(&self, client: &str, bytes: usize) -> Option<Portion> {
        // One huge reply that is never read must not take the room of everyone's ordinary ones.
        let ration = if self.held.leaves_half(bytes) { &self.held } else { &self.planned };
        ration.try_take(client, bytes)
    }

    /// Makes a reply count until its last byte has been sent, or refuses it. A stream has no size,
    /// and must count its own parts.
    pub async fn count_until_sent(&self, client: &str, mut reply: Response) -> Response {
        let size = reply.body().size_hint().exact().unwrap_or(0) as usize;
        if size <= FREE_BYTES {
            return reply;
        }
        let planned =
            reply.extensions_mut().remove::<Room>().and_then(|room| Arc::into_inner(room.0));
        let planned = planned.filter(|portion| portion.amount() >= size);
        let Some(mut portion) = planned.or_else(|| self.try_hold(client, size)) else {
            return refusal_in_place_of(&reply);
        };
        portion.shrink_to(size);

        let (parts, body) = reply.into_parts();
        let bytes =
            axum::body::to_bytes(body, size).await.expect("a body with a size is in memory");
        let counted = Bytes::from_owner(Counted { bytes, _portion: portion });
        Response::from_parts(parts, Body::from(counted))
    }
}

/// The request's work is done, so the refusal says where its result can be read.
fn refusal_in_place_of(reply: &Response) -> Response {
    let mut refusal = Problem::no_room().into_response();
    let headers = reply.headers();
    if let Some(place) = headers.get(header::LOCATION).or(headers.get(header::CONTENT_LOCATION)) {
        refusal.headers_mut().insert(header::LOCATION, place.clone());
    }
    refusal
}

/// Room that a handler took for its reply, passed on among the reply's extensions.
#[derive(Clone)]
struct Room(Arc<Portion>);

pub(super) fn with_room(mut reply: Response, room: Option<Portion>) -> Response {
    if let Some(room) = room {
        reply.extensions_mut().insert(Room(Arc::new(room)));
    }
    reply
}

struct Counted {
    bytes: Bytes,
    _portion: Portion,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
