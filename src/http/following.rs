//! Sending each new state of something as a server-sent event.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use utoipa::ToSchema;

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

    fn write(
        &self,
        app: &App,
        state: Self::State,
    ) -> impl Future<Output = Result<Update, Problem>> + Send;
}

pub(super) struct Update {
    pub json: String,
    /// It is the same for states that need not both be sent.
    pub mark: String,
    pub is_last: bool,
}

/// One server-sent event.
#[derive(ToSchema)]
#[schema(as = JobEvent)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
pub(super) struct ServerEvent {
    /// What is followed: `job` or `game`.
    event: String,
    /// That, as JSON.
    data: String,
}

pub(super) async fn follow(
    app: App,
    peer: Peer,
    followed: impl Followed,
) -> Result<Response, Problem> {
    // Before the first read, or a change between the two would wait for the next poll.
    let changes = app.jobs.store.subscribe(followed.topic());
    let unsent = Some(followed.read(&app).await?);
    let shutdown = app.jobs.shutdown.clone().cancelled_owned();
    let follower =
        Follower { app, followed, peer, changes, unsent, sent: None, room: None, finished: false };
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
    /// The mark of the last event.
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
            let Update { json, mark, is_last } =
                self.followed.write(&self.app, state).await.ok()?;
            self.finished = is_last;
            if self.sent.as_ref() != Some(&mark) {
                self.sent = Some(mark);
                self.room = self.app.buffers.while_sending(room, &self.peer);
                return Some(Event::default().event(F::EVENT).data(json));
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
