//! Choosing the messages to try next. Each listed host has a dispatcher of its own.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::{self, JoinError, JoinSet};

use super::bulkheads::{Bulkheads, TRIES_PER_HOST};
use super::courier::{Compose, Courier};
use super::schedule::PATIENCE;
use super::transport::REPLY_TIMEOUT;
use crate::jobs::Jobs;
use crate::store::{self, Message, Topic, TryOutcome};

/// A try that a crash cut off is repeated once this is over.
const LEASE: Duration = REPLY_TIMEOUT.saturating_add(Duration::from_secs(5));
/// A signal can be lost, and on SQLite none comes from another process.
const POLL: Duration = Duration::from_secs(1);
/// Between two rounds, so that a flood of messages takes only some of the database's commits.
const REST: Duration = Duration::from_millis(5);
/// The look for messages passes over the whole backlog of a busy receiver. The rest after it is so
/// many times as long, which leaves the database to others.
const REST_PER_LOOK: u32 = 9;
const TIDYING_INTERVAL: Duration = Duration::from_secs(60);

pub(crate) fn start_delivering(jobs: &Arc<Jobs>, compose: Compose) {
    jobs.every(TIDYING_INTERVAL, "tidying the webhooks' outbox", async |jobs: Arc<Jobs>| {
        jobs.store.release_overlooked_messages().await?;
        jobs.store.abandon_messages(PATIENCE, jobs.settings.webhook_hosts.all()).await
    });
    let hosts = jobs.settings.webhook_hosts.all();
    if hosts.is_empty() {
        return;
    }
    let courier = Arc::new(Courier::new(Arc::clone(jobs), compose));
    for host in hosts {
        let dispatcher = Dispatcher {
            jobs: Arc::clone(jobs),
            courier: Arc::clone(&courier),
            host: host.clone(),
            tries: JoinSet::new(),
            under_way: HashMap::new(),
            unrecorded: Vec::new(),
            last_look: Duration::ZERO,
        };
        jobs.spawn(dispatcher.run());
    }
}

struct Dispatcher {
    jobs: Arc<Jobs>,
    courier: Arc<Courier>,
    host: String,
    tries: JoinSet<TryOutcome>,
    /// The message of each of the `tries`.
    under_way: HashMap<task::Id, Message>,
    /// Tries that have ended. Those of one round share a commit.
    unrecorded: Vec<(Message, TryOutcome)>,
    last_look: Duration,
}

impl Dispatcher {
    async fn run(mut self) {
        let shutdown = self.jobs.shutdown.clone();
        let mut news = self.jobs.store.subscribe(Topic::Outbox);
        while !shutdown.is_cancelled() {
            let wait = self.do_round().await.unwrap_or_else(|error| {
                tracing::debug!(%error, "webhooks are held up");
                POLL
            });
            let rest = (REST_PER_LOOK * self.last_look).clamp(REST, POLL);
            tokio::time::sleep(rest).await;
            tokio::select! {
                Some(ended) = self.tries.join_next_with_id() => self.take_in(ended),
                () = news.next() => {}
                () = tokio::time::sleep(wait.saturating_sub(rest)) => {}
                () = shutdown.cancelled() => {}
            }
        }
        while let Some(ended) = self.tries.join_next_with_id().await {
            self.take_in(ended);
        }
        // If this fails, the leases run out.
        _ = self.record().await;
    }

    /// Gives the time until the next round is needed, unless something happens first.
    async fn do_round(&mut self) -> store::Result<Duration> {
        while let Some(ended) = self.tries.try_join_next_with_id() {
            self.take_in(ended);
        }
        self.record().await?;
        self.start_due().await
    }

    fn take_in(&mut self, ended: Result<(task::Id, TryOutcome), JoinError>) {
        let (task, outcome) = ended.unwrap_or_else(|panic| {
            let error = "the server made a mistake; its log has the cause".into();
            (panic.id(), TryOutcome::GiveUp { error })
        });
        let message = self.under_way.remove(&task).expect("every try has one");
        self.log(&message, &outcome);
        self.unrecorded.push((message, outcome));
    }

    /// The rest of the URL may hold a token, so only the host is logged.
    fn log(&self, Message { target: id, tries, .. }: &Message, outcome: &TryOutcome) {
        let host = &self.host;
        match outcome {
            TryOutcome::Delivered => tracing::debug!(id, host, "a webhook was delivered"),
            TryOutcome::TryAgain { error, .. } if *tries == 1 => {
                tracing::info!(id, host, error, "a webhook will be tried again");
            }
            TryOutcome::TryAgain { error, .. } => {
                tracing::debug!(id, host, tries, error, "a webhook will be tried again");
            }
            TryOutcome::GiveUp { error } => {
                tracing::warn!(id, host, tries, error, "a webhook is given up");
            }
        }
    }

    async fn record(&mut self) -> store::Result<()> {
        if self.unrecorded.is_empty() {
            return Ok(());
        }
        let recorded = self.jobs.store.record_tries(&self.unrecorded).await;
        // Otherwise they are kept for the next round.
        if recorded.as_ref().err().is_none_or(|error| error.is_permanent()) {
            self.unrecorded.clear();
        }
        recorded
    }

    async fn start_due(&mut self) -> store::Result<Duration> {
        let free = TRIES_PER_HOST - self.under_way.len();
        if free == 0 {
            return Ok(POLL);
        }
        let mut bulkheads = Bulkheads::default();
        for message in self.under_way.values() {
            bulkheads.admit(&message.groups);
        }
        let began = Instant::now();
        let busy = bulkheads.full_groups();
        let upcoming = self.jobs.store.upcoming_messages(&self.host, &busy, free).await?;
        // With nothing to pass over, a slow look is not ours to make up for.
        self.last_look = if busy.is_empty() { Duration::ZERO } else { began.elapsed() };

        let due = upcoming.iter().take_while(|message| message.wait.0 == 0);
        let admitted = due.filter(|message| bulkheads.admit(&message.groups));
        let chosen: Vec<&str> = admitted.map(|message| message.target.as_str()).collect();
        if chosen.is_empty() {
            return Ok(upcoming.first().map_or(POLL, |next| POLL.min(next.wait.into())));
        }
        for message in self.jobs.store.claim_messages(&chosen, LEASE).await? {
            self.start(message);
        }
        // Others may be due behind those of a group that is now busy.
        Ok(Duration::ZERO)
    }

    fn start(&mut self, message: Message) {
        let courier = Arc::clone(&self.courier);
        let copy = message.clone();
        let task = self.tries.spawn(async move { courier.deliver(&copy).await });
        self.under_way.insert(task.id(), message);
    }
}
