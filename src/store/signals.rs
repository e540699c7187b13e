//! Waking whoever waits for a change, in this process and, on Postgres, in all the others.
//!
//! A signal only says "look again". Notices are lost across a reconnect and SQLite has none, so
//! every wait also ends by itself.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::PgListener;
use tokio::sync::{mpsc, watch};

use super::Store;
use super::database::Database;
use super::sql::sql;
use super::values::random_hex;

const CHANNEL: &str = "solvery";
/// Postgres takes up to 8,000 bytes a notice.
const TOPICS_PER_NOTICE: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Topic<'a> {
    /// There may be a job to claim.
    Queue,
    /// The job or batch with this id has changed.
    Change(&'a str),
    /// The running job with this id should stop.
    Cancel(&'a str),
}

impl Topic<'_> {
    fn name(self) -> String {
        match self {
            Self::Queue => "queue".into(),
            Self::Change(id) => id.into(),
            Self::Cancel(id) => format!("cancel:{id}"),
        }
    }
}

#[derive(Clone, Default)]
struct Waiters(Arc<Mutex<HashMap<String, watch::Sender<()>>>>);

impl Waiters {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, topic: &str) {
        if let Some(sender) = self.lock().get(topic) {
            sender.send_replace(());
        }
    }
}

pub(super) struct Signals {
    waiters: Waiters,
    to_other_processes: Option<mpsc::UnboundedSender<String>>,
}

impl Signals {
    pub fn start(database: &Database) -> Self {
        let waiters = Waiters::default();
        let to_other_processes = database.postgres().map(|pool| {
            let (own_name, (sender, receiver)) = (random_hex::<8>(), mpsc::unbounded_channel());
            tokio::spawn(listen(pool.clone(), waiters.clone(), own_name.clone()));
            tokio::spawn(notify(database.clone(), receiver, own_name));
            sender
        });
        Self { waiters, to_other_processes }
    }
}

/// A notice is its sender's name and then topics, with spaces between.
async fn notify(
    database: Database,
    mut receiver: mpsc::UnboundedReceiver<String>,
    own_name: String,
) {
    let mut topics = Vec::new();
    while receiver.recv_many(&mut topics, TOPICS_PER_NOTICE).await > 0 {
        let distinct: BTreeSet<String> = topics.drain(..).collect();
        let notice = distinct.iter().fold(own_name.clone(), |notice, topic| notice + " " + topic);
        if let Err(error) = database.read(sql!("SELECT pg_notify(?, ?)", CHANNEL, &notice)).await {
            tracing::debug!(%error, "a notice was lost");
        }
    }
}

async fn listen(pool: PgPool, waiters: Waiters, own_name: String) {
    loop {
        let Err(error) = relay(&pool, &waiters, &own_name).await;
        tracing::debug!(%error, "cannot listen for notices");
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

async fn relay(
    pool: &PgPool,
    waiters: &Waiters,
    own_name: &str,
) -> sqlx::Result<std::convert::Infallible> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.listen(CHANNEL).await?;
    loop {
        let notice = listener.recv().await?;
        let mut words = notice.payload().split(' ');
        if words.next() != Some(own_name) {
            words.for_each(|topic| waiters.wake(topic));
        }
    }
}

impl Store {
    /// Subscribe before reading, or a change between the two is missed until the next poll.
    pub fn subscribe(&self, topic: Topic) -> Subscription {
        let (topic, waiters) = (topic.name(), self.signals.waiters.clone());
        let receiver = waiters.lock().entry(topic.clone()).or_default().subscribe();
        let poll_ms = if self.signals.to_other_processes.is_some() { 1000 } else { 40 };
        Subscription { receiver, topic, waiters, poll: Duration::from_millis(poll_ms) }
    }

    pub(super) fn announce(&self, topic: Topic) {
        let topic = topic.name();
        self.signals.waiters.wake(&topic);
        if let Some(sender) = &self.signals.to_other_processes {
            _ = sender.send(topic);
        }
    }

    pub(super) fn announce_change(&self, job: &str, batch: Option<&str>) {
        [job].into_iter().chain(batch).for_each(|id| self.announce(Topic::Change(id)));
    }
}

pub(crate) struct Subscription {
    receiver: watch::Receiver<()>,
    topic: String,
    waiters: Waiters,
    poll: Duration,
}

impl Subscription {
    /// Ends when it is worth looking again.
    pub async fn next(&mut self) {
        _ = tokio::time::timeout(self.poll, self.receiver.changed()).await;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut waiters = self.waiters.lock();
        // Swapped out under the lock, or two that leave at once would each count the other.
        self.receiver = watch::channel(()).1;
        if waiters.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            waiters.remove(&self.topic);
        }
    }
}
