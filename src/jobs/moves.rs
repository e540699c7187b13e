//! Moves that a bot waits for: run at once, answered, and only then stored.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OnceCell, oneshot};
use tokio::time::timeout;

use super::{Jobs, Refusal, Submission, cores};
use crate::store::{self, IdempotencyKey, Job, Viewer};

/// While the database is away, moves past this many are answered but not kept.
const MOST_UNSTORED: usize = 10_000;

/// A job with the hash of its request, once the first of the requests with one key has made it.
type KeyedMove = Arc<OnceCell<(Job, String)>>;

/// Moves between their arrival and their commit, so that they can be read and repeated meanwhile.
#[derive(Default)]
pub(super) struct Unstored {
    by_id: Mutex<HashMap<String, Job>>,
    by_key: Mutex<HashMap<(String, String), KeyedMove>>,
}

impl Unstored {
    pub fn job(&self, id: &str) -> Option<Job> {
        lock(&self.by_id).get(id).cloned()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Jobs {
    pub(super) async fn make_move(
        self: &Arc<Self>,
        submission: Submission,
        key: Option<IdempotencyKey>,
        arrived: Instant,
    ) -> Result<Job, Refusal> {
        let (reply, job) = oneshot::channel();
        // A task of its own, since it outlives the reply.
        self.tasks.spawn(Arc::clone(self).answer_then_store(submission, key, arrived, reply));
        job.await.unwrap_or(Err(Refusal::Panicked))
    }

    async fn answer_then_store(
        self: Arc<Self>,
        submission: Submission,
        key: Option<IdempotencyKey>,
        arrived: Instant,
        reply: oneshot::Sender<Result<Job, Refusal>>,
    ) {
        let name = key.as_ref().map(|key| (key.owner.clone(), key.name.clone()));
        let shared = name
            .clone()
            .map(|name| Arc::clone(lock(&self.unstored.by_key).entry(name).or_default()));
        let request_hash = key.as_ref().map(|key| key.request_hash.clone()).unwrap_or_default();
        let (own_id, mut first) = (submission.job.id.clone(), false);
        let play = || async {
            first = true;
            let job = self.recall_or_play(submission, key.as_ref(), arrived).await?;
            Ok((job, request_hash.clone()))
        };
        let outcome = shared.unwrap_or_default().get_or_try_init(play).await.cloned();
        let outcome =
            outcome.and_then(
                |(job, hash)| if hash == request_hash { Ok(job) } else { Err(Refusal::KeyReused) },
            );
        let new = outcome.as_ref().ok().filter(|job| job.id == own_id && self.hold(job)).cloned();
        _ = reply.send(outcome);
        if let Some(job) = new {
            if self.store_move(&job, key.clone()).await.is_err() {
                self.persist(|| self.store_move_again(&job, key.clone())).await;
            }
            lock(&self.unstored.by_id).remove(&own_id);
        }
        if let Some(name) = name.filter(|_| first) {
            lock(&self.unstored.by_key).remove(&name);
        }
    }

    fn hold(&self, job: &Job) -> bool {
        let mut unstored = lock(&self.unstored.by_id);
        unstored.len() < MOST_UNSTORED && unstored.insert(job.id.clone(), job.clone()).is_none()
    }

    /// Its id has been sent, so it is stored even if its key turns out to be another job's.
    async fn store_move(&self, job: &Job, key: Option<IdempotencyKey>) -> store::Result<()> {
        let insert = |key| self.store.insert([job.clone()].into(), key, Duration::ZERO);
        if insert(key).await?.is_some_and(|earlier| earlier.target != job.id) {
            insert(None).await?;
        }
        Ok(())
    }

    /// A commit that seemed to fail may have been made, and a second would fail its whole group.
    pub(super) async fn store_move_again(
        &self,
        job: &Job,
        key: Option<IdempotencyKey>,
    ) -> store::Result<()> {
        match self.store.job(&job.id, &Viewer(None)).await? {
            Some(_) => Ok(()),
            None => self.store_move(job, key).await,
        }
    }

    async fn recall_or_play(
        &self,
        submission: Submission,
        key: Option<&IdempotencyKey>,
        arrived: Instant,
    ) -> Result<Job, Refusal> {
        let Submission { mut job, task, limit, .. } = submission;
        let recall = async {
            match self.repeated(key).await? {
                Some(id) => self.earlier_job(&id).await.map(Some),
                None => Ok(None),
            }
        };
        // The deadline comes first, so a database that is slow or away is not waited for.
        match timeout(limit / 3, recall).await {
            Ok(Ok(Some(earlier))) => return Ok(earlier),
            Ok(Err(Refusal::KeyReused)) => return Err(Refusal::KeyReused),
            _ => {}
        }
        let slot = self.move_slots.try_take().ok_or(Refusal::MovesBusy)?;
        job.begin();
        let mut search =
            slot.run(task, limit.saturating_sub(arrived.elapsed() + self.time_to_reply(limit)));
        self.conclude(&mut job, (&mut search.answer).await, false);
        Ok(job)
    }

    /// What a move's limit keeps back. With more searches than cores, each thread that the reply
    /// passes through may have to wait for its turn.
    fn time_to_reply(&self, limit: Duration) -> Duration {
        let crowding = (self.job_slots.busy() + self.move_slots.busy()).saturating_sub(1) / cores();
        let reserve = Duration::from_millis(2 + 10 * crowding as u64)
            + (limit / 50).min(Duration::from_millis(20));
        reserve.min(limit * 2 / 3)
    }
}
