//! Sending each new state of something as a server-sent event.

use std::convert::Infallible;
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::app::App;
use super::buffers::Sending;
use super::connections::Peer;
use super::problem::Problem;
use crate::ration::Portion;
use crate::store::{Subscription, Topic};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// Something that changes until it ends, such as a job.
pub(super) trait Followed: Send + Sync + 'static {
    const EVENT: &'static str;
    type State: Send + Sync;

    /// Whose room the events take.
    fn client(&self) -> &str;

    fn topic(&self) -> Topic<'_>;

    fn read(&self, app: &App) -> impl Future<Output = Result<Self::State, Problem>> + Send;

    /// About the length of its JSON.
    fn bytes(state: &Self::State) -> usize;

    /// The id of its event, which is the same for states that need not both be sent.
    fn id(state: &Self::State) -> String;

    fn is_last(state: &Self::State) -> bool;

    /// As JSON.
    fn write(
        &self,
        app: &App,
        state: Self::State,
    ) -> impl Future<Output = Result<String, Problem>> + Send;
}

pub(super) async fn follow<F: Followed>(
    app: App,
    peer: Peer,
    headers: &HeaderMap,
    followed: F,
) -> Result<Response, Problem> {
    // Before the first read, or a change between the two would wait for the next poll.
    let changes = app.jobs.store.subscribe(followed.topic());
    let state = followed.read(&app).await?;
    let sent = headers.get("last-event-id").and_then(|id| id.to_str().ok()).map(String::from);
    // A browser connects again whenever a stream ends, unless it gets this.
    if F::is_last(&state) && sent == Some(F::id(&state)) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let unsent = Some(state);
    let shutdown = app.jobs.shutdown.clone().cancelled_owned();
    let follower =
        Follower { app, followed, peer, changes, unsent, sent, room: None, finished: false };
    let events = stream::unfold(follower, |mut follower| async move {
        Some((Ok::<_, Infallible>(follower.next().await?), follower))
    });
    Ok(Sse::new(events.take_until(shutdown)).keep_alive(KeepAlive::default()).into_response())
}

struct Follower<F: Followed> {
    app: App,
    followed: F,
    peer: Peer,
    changes: Subscription,
    unsent: Option<F::State>,
    /// The id of the last event that the client has.
    sent: Option<String>,
    /// For the last event. The next is asked for only once that has nearly all been sent.
    room: Option<Sending>,
    finished: bool,
}

impl<F: Followed> Follower<F> {
    /// The next state that differs from the last.
    async fn next(&mut self) -> Option<Event> {
        self.room = None;
        while !self.finished {
            let state = self.next_state().await?;
            let (state, room) = self.with_room(state).await?;
            self.finished = F::is_last(&state);
            let id = F::id(&state);
            if self.sent.as_ref() != Some(&id) {
                let json = self.followed.write(&self.app, state).await.ok()?;
                let event = Event::default().event(F::EVENT).data(json).id(&id);
                self.sent = Some(id);
                self.room = self.app.buffers.while_sending(room, &self.peer);
                return Some(event);
            }
        }
        None
    }

    /// `None` if it has been deleted.
    async fn next_state(&mut self) -> Option<F::State> {
        if self.unsent.is_some() {
            return self.unsent.take();
        }
        self.changes.next().await;
        self.read().await
    }

    /// If there is no room, the state is let go, and read again once there is.
    async fn with_room(&self, state: F::State) -> Option<(F::State, Option<Portion>)> {
        let client = self.followed.client();
        let bytes = F::bytes(&state);
        if let Ok(room) = self.app.buffers.hold(client, bytes) {
            return Some((state, room));
        }
        drop(state);
        loop {
            if let Ok(room) = self.app.buffers.plan(client, bytes).await {
                return Some((self.read().await?, Some(room)));
            }
        }
    }

    /// A database that is away is waited out.
    async fn read(&self) -> Option<F::State> {
        loop {
            match self.followed.read(&self.app).await {
                Err(problem) if problem.may_pass() => tokio::time::sleep(RETRY_PAUSE).await,
                outcome => return outcome.ok(),
            }
        }
    }
}
