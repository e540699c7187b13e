//! Group commit: new jobs and results share one transaction, and so one sync.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::database::Database;
use super::error::{Error, Result};
use super::idempotency::{self, Earlier, IdempotencyKey};
use super::lifecycle::{Attempt, Ending, NewJob};
use super::signals::Signals;
use super::transition::Transition;

const LARGEST_GROUP: usize = 256;

enum Write {
    Insert { jobs: Arc<[NewJob]>, key: Option<IdempotencyKey> },
    Finish { attempt: Arc<Attempt>, ending: Ending },
}

enum Outcome {
    Done,
    Repeated(Earlier),
    /// The job is no longer this attempt's.
    Fenced,
}

/// A write, and where to send its outcome.
type PendingWrite = (Write, oneshot::Sender<Result<Outcome>>);

pub(super) struct Writer(mpsc::Sender<PendingWrite>);

impl Writer {
    pub fn start(database: Database, signals: Signals) -> Self {
        let (sender, receiver) = mpsc::channel(LARGEST_GROUP);
        tokio::spawn(commit_groups(database, signals, receiver));
        Self(sender)
    }

    pub async fn insert(
        &self,
        jobs: Arc<[NewJob]>,
        key: Option<IdempotencyKey>,
    ) -> Result<Option<Earlier>> {
        Ok(match self.write(Write::Insert { jobs, key }).await? {
            Outcome::Repeated(earlier) => Some(earlier),
            Outcome::Done | Outcome::Fenced => None,
        })
    }

    pub async fn finish(&self, attempt: Arc<Attempt>, ending: Ending) -> Result<bool> {
        Ok(matches!(self.write(Write::Finish { attempt, ending }).await?, Outcome::Done))
    }

    async fn write(&self, write: Write) -> Result<Outcome> {
        let (reply, outcome) = oneshot::channel();
        self.0.send((write, reply)).await.map_err(|_| Error::WriterGone)?;
        outcome.await.map_err(|_| Error::WriterGone)?
    }
}

/// A group is whatever arrived during the commit before it.
async fn commit_groups(
    database: Database,
    signals: Signals,
    mut receiver: mpsc::Receiver<PendingWrite>,
) {
    let mut group = Vec::new();
    while receiver.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        let (writes, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
        let outcomes: Vec<Result<Outcome>> = match commit(&database, &signals, &writes).await {
            Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
            Err(error) => writes.iter().map(|_| Err(error.clone())).collect(),
        };
        for (reply, outcome) in replies.into_iter().zip(outcomes) {
            // The sender may have hung up.
            _ = reply.send(outcome);
        }
    }
}

async fn commit(database: &Database, signals: &Signals, writes: &[Write]) -> Result<Vec<Outcome>> {
    let mut transition = Transition::begin(database, signals).await?;
    let mut outcomes = Vec::new();
    let mut new_jobs = Vec::new();
    for write in writes {
        let outcome = match write {
            Write::Insert { jobs, key } => {
                let earlier = match key {
                    Some(key) => {
                        idempotency::take(&mut transition.session, key, &jobs[0].spec).await?
                    }
                    None => None,
                };
                if earlier.is_none() {
                    new_jobs.extend(jobs.iter());
                }
                earlier.map_or(Outcome::Done, Outcome::Repeated)
            }
            Write::Finish { attempt, ending } => {
                let is_held = transition.finish(attempt, ending).await?;
                if is_held { Outcome::Done } else { Outcome::Fenced }
            }
        };
        outcomes.push(outcome);
    }
    transition.insert(&new_jobs).await?;
    transition.commit().await?;
    Ok(outcomes)
}
