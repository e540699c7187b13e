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

use super::database::Database;
use super::sql::sql;
use super::values::random_hex;

const CHANNEL: &str = "solvery";
/// Postgres takes up to 8,000 bytes a notice.
const TOPICS_PER_NOTICE: usize = 100;
const POLL_WITH_NOTICES: Duration = Duration::from_secs(1);
const POLL_WITHOUT_NOTICES: Duration = Duration::from_millis(40);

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

#[derive(Clone)]
pub(super) struct Signals {
    waiters: Waiters,
    to_other_processes: Option<mpsc::UnboundedSender<String>>,
}

impl Signals {
    pub fn start(database: &Database) -> Self {
        let waiters = Waiters::default();
        let to_other_processes = database.postgres().map(|pool| {
            let own_name = random_hex::<8>();
            let (sender, receiver) = mpsc::unbounded_channel();
            tokio::spawn(listen(pool.clone(), waiters.clone(), own_name.clone()));
            tokio::spawn(notify(database.clone(), receiver, own_name));
            sender
        });
        Self { waiters, to_other_processes }
    }

    pub fn subscribe(&self, topic: Topic) -> Subscription {
        let topic = topic.name();
        let receiver = self.waiters.lock().entry(topic.clone()).or_default().subscribe();
        let poll = match self.to_other_processes {
            Some(_) => POLL_WITH_NOTICES,
            None => POLL_WITHOUT_NOTICES,
        };
        Subscription { receiver, topic, waiters: self.waiters.clone(), poll }
    }

    pub fn announce(&self, topic: Topic) {
        let topic = topic.name();
        self.waiters.wake(&topic);
        if let Some(sender) = &self.to_other_processes {
            _ = sender.send(topic);
        }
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
        let send = sql!("SELECT pg_notify(?, ?)", CHANNEL, notice);
        if let Err(error) = database.read::<()>(send).await {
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
