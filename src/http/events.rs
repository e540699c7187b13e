//! Following a job as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{Stream, StreamExt, stream};
use utoipa::ToSchema;

use super::app::App;
use super::buffers::Sending;
use super::connections::Peer;
use super::extract::{Caller, Id};
use super::jobs::found;
use super::problem::Problem;
use super::wire::Job;
use crate::jobs::Client;
use crate::ration::Portion;
use crate::store::{JobRow, Subscription, Topic, hash_of};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// One server-sent event.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
struct JobEvent {
    /// Always `job`.
    event: String,
    /// The job, as JSON.
    data: String,
}

/// Follow a job as server-sent events
#[utoipa::path(get, path = "/v1/jobs/{id}/events", tag = "jobs", params(("id" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "Events named `job`, each holding the job, up to the finished one", body = JobEvent, content_type = "text/event-stream")))]
pub(super) async fn follow_job(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    Extension(peer): Extension<Peer>,
) -> Result<Sse<impl Stream<Item = Result<Event, Infallible>>>, Problem> {
    // Before the first read, or a change between the two would wait for the next poll.
    let changes = app.jobs.store.subscribe(Topic::Change(&id));
    let visibility = client.visibility();
    let unsent = Some(found(app.jobs.job(&id, &visibility).await?)?);
    let shutdown = app.jobs.shutdown.clone().cancelled_owned();
    let follower = Follower {
        app,
        id,
        client,
        peer,
        changes,
        unsent,
        sent: None,
        room: None,
        finished: false,
    };
    let events =
        stream::unfold(follower, async |mut follower| Some((Ok(follower.next().await?), follower)));
    Ok(Sse::new(events.take_until(shutdown)).keep_alive(KeepAlive::default()))
}

struct Follower {
    app: App,
    id: String,
    client: Client,
    peer: Peer,
    changes: Subscription,
    unsent: Option<JobRow>,
    /// A hash of the last event.
    sent: Option<String>,
    /// For the last event. The next is asked for only once that has nearly all been sent.
    room: Option<Sending>,
    finished: bool,
}

impl Follower {
    /// The next state that differs from the last.
    async fn next(&mut self) -> Option<Event> {
        self.room = None;
        while !self.finished {
            let job = self.next_state().await?;
            let (job, room) = self.with_room(job).await?;
            self.finished = job.status.is_finished();
            let json = serde_json::to_string(&Job::from(job)).expect("a job is plain data");
            let hash = Some(hash_of(&json));
            if hash != self.sent {
                self.sent = hash;
                self.room = self.app.buffers.while_sending(room, &self.peer);
                return Some(Event::default().event("job").data(json));
            }
        }
        None
    }

    /// `None` if the job has been deleted.
    async fn next_state(&mut self) -> Option<JobRow> {
        if self.unsent.is_some() {
            return self.unsent.take();
        }
        self.changes.next().await;
        self.read().await
    }

    /// If there is no room, the job is let go, and read again once there is.
    async fn with_room(&self, job: JobRow) -> Option<(JobRow, Option<Portion>)> {
        let client = &self.client.identity;
        let bytes = job.bytes();
        if let Ok(room) = self.app.buffers.hold(client, bytes) {
            return Some((job, room));
        }
        drop(job);
        loop {
            if let Ok(room) = self.app.buffers.plan(client, bytes).await {
                return Some((self.read().await?, Some(room)));
            }
        }
    }

    /// A database that is away is waited out.
    async fn read(&self) -> Option<JobRow> {
        loop {
            match self.app.jobs.job(&self.id, &self.client.visibility()).await {
                Ok(job) => return job,
                Err(_) => tokio::time::sleep(RETRY_PAUSE).await,
            }
        }
    }
}
