//! The memory of bodies and replies, rationed among clients.
//!
//! A request takes room for its body, then for a large reply, and then a slot to work on. It never
//! waits for them in another order, so no two requests can wait for each other.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::{Notify, oneshot};

use super::connections::Peer;
use super::gate::Visitor;
use super::problem::Problem;
use crate::ration::{Portion, Ration};
use crate::search::MEGABYTE;

/// Every connection may hold this much without asking.
pub(super) const FREE_BYTES: usize = 4 << 10;
/// Bodies up to this size have room apart, so that they never wait behind large ones.
pub(super) const SMALL_BODY: usize = 128 << 10;
/// Enough for the largest formula, or for the largest batch with its reply.
pub(super) const LARGEST_WORK: usize = 48 * MEGABYTE;
const SHORTAGE_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Buffers {
    small_bodies: Ration,
    large_bodies: Ration,
    /// For what is known to be large before it is made, and so can wait.
    planned: Ration,
    /// For what has been made already. Waiting would hold it all the same, so nothing waits.
    held: Ration,
    /// The same for visitors who lack a key, or else one client could be two.
    held_for_public: Ration,
    /// Signalled while anyone is short of room.
    shortage: Arc<Notify>,
    client_timeout: Duration,
}

impl Buffers {
    pub fn new(units: usize, client_timeout: Duration) -> Self {
        Self {
            small_bodies: Ration::new(units * 4 * MEGABYTE),
            large_bodies: Ration::new(units * 16 * MEGABYTE),
            planned: Ration::new(units * LARGEST_WORK),
            held: Ration::new(units * 16 * MEGABYTE),
            held_for_public: Ration::new(units * 4 * MEGABYTE),
            shortage: Arc::default(),
            client_timeout,
        }
    }

    pub async fn for_body(&self, client: &str, bytes: usize) -> Result<Portion, Problem> {
        let ration = if bytes <= SMALL_BODY { &self.small_bodies } else { &self.large_bodies };
        self.wait_for(ration, client, bytes).await
    }

    pub async fn plan(&self, client: &str, bytes: usize) -> Result<Portion, Problem> {
        self.wait_for(&self.planned, client, bytes).await
    }

    /// For `bytes` that are read from the database, and then copied into a reply. A few need none.
    pub async fn plan_read_and_reply(
        &self,
        client: &str,
        bytes: usize,
    ) -> Result<Option<Portion>, Problem> {
        if bytes <= SMALL_BODY {
            return Ok(None);
        }
        self.plan(client, 2 * bytes).await.map(Some)
    }

    async fn wait_for(
        &self,
        ration: &Ration,
        client: &str,
        bytes: usize,
    ) -> Result<Portion, Problem> {
        // Long enough for a slow client who has the room to be dropped.
        let give_up_at = Instant::now() + 2 * self.client_timeout;
        let mut portion = pin!(ration.take(client, bytes));
        while Instant::now() < give_up_at {
            match tokio::time::timeout(SHORTAGE_INTERVAL, &mut portion).await {
                Ok(portion) => return Ok(portion),
                Err(_) => self.shortage.notify_waiters(),
            }
        }
        Err(Problem::no_room())
    }

    pub fn hold(&self, client: &str, bytes: usize) -> Result<Option<Portion>, Problem> {
        self.hold_in(None, client, bytes)
    }

    /// Uses the `room` that has been taken already, if that is enough.
    pub fn hold_in(
        &self,
        room: Option<Portion>,
        client: &str,
        bytes: usize,
    ) -> Result<Option<Portion>, Problem> {
        if bytes <= FREE_BYTES {
            return Ok(None);
        }
        if let Some(mut room) = room.filter(|room| room.amount() >= bytes) {
            room.shrink_to(bytes);
            return Ok(Some(room));
        }
        // One huge reply that is never read must not take the room of everyone's ordinary ones.
        let ration = if self.held.leaves_half(bytes) { &self.held } else { &self.planned };
        self.take_at_once(ration, client, bytes)
    }

    fn take_at_once(
        &self,
        ration: &Ration,
        client: &str,
        bytes: usize,
    ) -> Result<Option<Portion>, Problem> {
        let Some(portion) = ration.try_take(client, bytes) else {
            self.shortage.notify_waiters();
            return Err(Problem::no_room());
        };
        Ok(Some(portion))
    }

    /// Makes a reply count until its last byte has been sent, or refuses it. A stream has no size,
    /// and must count its own parts.
    pub async fn count_until_sent(
        &self,
        visitor: &Visitor,
        peer: &Peer,
        mut reply: Response,
    ) -> Response {
        let size = reply.body().size_hint().exact().unwrap_or(0) as usize;
        if size <= FREE_BYTES || reply.extensions().get::<Embedded>().is_some() {
            return reply;
        }
        let client = &visitor.client.identity;
        let room = reply.extensions_mut().remove::<Room>().and_then(|room| Arc::into_inner(room.0));
        let room = match visitor.is_let_in {
            true => self.hold_in(room, client, size),
            false => self.take_at_once(&self.held_for_public, client, size),
        };
        let Ok(room) = room else { return refusal_in_place_of(&reply) };

        let (parts, body) = reply.into_parts();
        let bytes =
            axum::body::to_bytes(body, size).await.expect("a body with a size is in memory");
        let counted = Counted { bytes, _sending: self.while_sending(room, peer) };
        Response::from_parts(parts, Body::from(Bytes::from_owner(counted)))
    }

    /// A client may read as slowly as it likes until its room is wanted. Once it has had its time,
    /// its connection is then dropped.
    pub fn while_sending(&self, room: Option<Portion>, peer: &Peer) -> Option<Sending> {
        let room = room?;
        let (_until_dropped, sent) = oneshot::channel();
        let client_timeout = self.client_timeout;
        let shortage = Arc::clone(&self.shortage);
        let hang_up = peer.hang_up.clone();
        tokio::spawn(async move {
            let overstayed = async {
                tokio::time::sleep(client_timeout).await;
                shortage.notified().await;
            };
            tokio::select! {
                _ = sent => {}
                () = overstayed => hang_up.cancel(),
            }
        });
        Some(Sending { _room: room, _until_dropped })
    }
}

/// The room of something that is being sent. Drop it once that has gone.
pub(super) struct Sending {
    _room: Portion,
    _until_dropped: oneshot::Sender<()>,
}

/// Marks a reply whose bytes all requests share, so that it needs no room.
#[derive(Clone)]
pub(super) struct Embedded;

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
    _sending: Option<Sending>,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
