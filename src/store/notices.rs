//! Passing signals between processes on Postgres, by `LISTEN` and `NOTIFY`.

use std::collections::BTreeSet;
use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::PgListener;
use tokio::sync::mpsc;

use super::database::Database;
use super::sql::sql;
use super::values::random_hex;
use super::waiters::Waiters;

const CHANNEL: &str = "solvery";
/// Postgres takes up to 8,000 bytes a notice.
const TOPICS_PER_NOTICE: usize = 100;

/// Gives the way to send topics to the other processes, if the database has one.
pub(super) fn start(
    database: &Database,
    waiters: &Waiters,
) -> Option<mpsc::UnboundedSender<String>> {
    let pool = database.postgres()?;
    let own_name = random_hex::<8>();
    let (sender, receiver) = mpsc::unbounded_channel();
    tokio::spawn(listen(pool.clone(), waiters.clone(), own_name.clone()));
    tokio::spawn(notify(database.clone(), receiver, own_name));
    Some(sender)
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
