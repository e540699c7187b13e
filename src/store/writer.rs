//! Group commit: new jobs and results share one transaction, and so one sync.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::database::Database;
use super::error::{Error, Result};
use super::group::{self, Outcome, Write};
use super::idempotency::{Earlier, IdempotencyKey};
use super::lifecycle::{Attempt, Ending, NewJob};
use super::signals::Signals;

const MOST_WRITES_IN_A_GROUP: usize = 256;
/// A write of more jobs than this is bulk.
const MOST_JOBS_IN_A_SMALL_WRITE: usize = 8;
/// A batch that is larger still has a group to itself.
const MOST_JOBS_IN_A_BULK_GROUP: usize = 2000;

struct PendingWrite {
    write: Write,
    reply: oneshot::Sender<Result<Outcome>>,
    /// A bulk write's share of [`Writer::bulk_room`].
    room: Option<OwnedSemaphorePermit>,
}

pub(super) struct Writer {
    sender: mpsc::Sender<PendingWrite>,
    /// Lets in one group's worth of bulk at a time, so that a small write never has more ahead.
    bulk_room: Arc<Semaphore>,
}

impl Writer {
    pub fn start(database: Database, signals: Signals) -> Self {
        let (sender, receiver) = mpsc::channel(MOST_WRITES_IN_A_GROUP);
        tokio::spawn(commit_groups(database, signals, receiver));
        Self { sender, bulk_room: Semaphore::new(MOST_JOBS_IN_A_BULK_GROUP).into() }
    }

    pub async fn insert(
        &self,
        jobs: Arc<[NewJob]>,
        key: Option<IdempotencyKey>,
    ) -> Result<Option<Earlier>> {
        let room = self.room_for(jobs.len()).await;
        Ok(match self.write(Write::Insert { jobs, key }, room).await? {
            Outcome::Repeated(earlier) => Some(earlier),
            Outcome::Done | Outcome::Fenced => None,
        })
    }

    pub async fn finish(&self, attempt: &Arc<Attempt>, ending: &Ending) -> Result<bool> {
        let end_with =
            |ending| self.write(Write::Finish { attempt: Arc::clone(attempt), ending }, None);
        let outcome = match end_with(ending.clone()).await {
            Err(error) if error.is_permanent() => {
                tracing::error!(job = attempt.spec.id, %error, "a result cannot be stored");
                end_with(ending.as_unstorable()).await
            }
            outcome => outcome,
        };
        Ok(matches!(outcome?, Outcome::Done))
    }

    async fn room_for(&self, jobs: usize) -> Option<OwnedSemaphorePermit> {
        if jobs <= MOST_JOBS_IN_A_SMALL_WRITE {
            return None;
        }
        let share = jobs.min(MOST_JOBS_IN_A_BULK_GROUP) as u32;
        let room = Arc::clone(&self.bulk_room).acquire_many_owned(share).await;
        Some(room.expect("it is never closed"))
    }

    async fn write(&self, write: Write, room: Option<OwnedSemaphorePermit>) -> Result<Outcome> {
        let (reply, outcome) = oneshot::channel();
        let pending = PendingWrite { write, reply, room };
        self.sender.send(pending).await.map_err(|_| Error::WriterGone)?;
        outcome.await.map_err(|_| Error::WriterGone)?
    }
}

/// A group is whatever arrived during the commit before it. Bulk follows in a group of its own.
async fn commit_groups(
    database: Database,
    signals: Signals,
    mut receiver: mpsc::Receiver<PendingWrite>,
) {
    let mut arrived = Vec::new();
    while receiver.recv_many(&mut arrived, MOST_WRITES_IN_A_GROUP).await > 0 {
        let (small, bulk) = arrived.drain(..).partition(|pending| pending.room.is_none());
        commit_and_reply(&database, &signals, small).await;
        commit_and_reply(&database, &signals, bulk).await;
    }
}

async fn commit_and_reply(database: &Database, signals: &Signals, group: Vec<PendingWrite>) {
    if group.is_empty() {
        return;
    }
    let (writes, senders): (Vec<_>, Vec<_>) =
        group.into_iter().map(|pending| (pending.write, (pending.reply, pending.room))).unzip();
    let outcomes = group::commit(database, signals, &writes).await;
    for ((reply, _room), outcome) in senders.into_iter().zip(outcomes) {
        // The sender may have hung up.
        _ = reply.send(outcome);
    }
}
