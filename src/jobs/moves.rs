//! Moves that a bot waits for: run at once, answered, and only then stored.
//!
//! Answering first keeps the database out of the deadline. The price is a gap between the reply
//! and the commit, in which the bot may read the job or repeat the request. `Unstored` answers for
//! the database during that gap.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{OnceCell, oneshot};
use tokio::time::timeout;

use super::handle::Jobs;
use super::refusal::Refusal;
use super::submission::Submission;
use super::unstored::KeyedMove;
use crate::search::cores;
use crate::store::{self, IdempotencyKey, JobRow, NewJob, Stage, Status, Visibility};

type Reply = oneshot::Sender<Result<JobRow, Refusal>>;

/// A move that has been searched.
struct Played {
    job: JobRow,
    /// The job to store, unless too many are waiting for the database.
    held: Option<NewJob>,
}

impl Jobs {
    pub(super) async fn make_move(
        self: &Arc<Self>,
        submission: Submission,
        key: Option<IdempotencyKey>,
        arrived: Instant,
    ) -> Result<JobRow, Refusal> {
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
        mut reply: Reply,
    ) {
        // Kept until the commit is over, so a repeat finds the key either here or in the database.
        let shared_key = key.as_ref().map(|key| self.unstored.share(key));

        let mut to_store = None;
        let recall_or_play = async {
            if let Some(earlier) = self.recall(key.as_ref(), submission.limit).await? {
                return Ok(earlier);
            }
            let Played { job, held } = self.play(submission, arrived, &mut reply).await?;
            to_store = held;
            // A repeat must not get a move that was cut short, so this one leaves the key free.
            if job.status == Status::Cancelled { Err(Refusal::Abandoned) } else { Ok(job) }
        };
        let outcome = match shared_key.as_ref().zip(key.as_ref()) {
            Some((shared, key)) => once_for_key(&shared.made, key, recall_or_play).await,
            None => recall_or_play.await,
        };
        let key = key.filter(|_| outcome.is_ok());
        _ = reply.send(outcome);

        if let Some(job) = to_store {
            if self.store_move(&job, key.clone()).await.is_err() {
                self.persist(|| self.store_move_again(&job, key.clone())).await;
            }
            // Only after the commit, so a reader who misses it in memory finds it in the database.
            self.unstored.release(&job.spec.id);
        }
    }

    /// The stored job that this key has already made. The deadline comes first, so a database that
    /// is slow or away is not waited for, and the move is then played again.
    async fn recall(
        &self,
        key: Option<&IdempotencyKey>,
        limit: Duration,
    ) -> Result<Option<JobRow>, Refusal> {
        let look_up = async {
            match self.repeated(key).await? {
                Some(id) => self.earlier_job(&id).await.map(Some),
                None => Ok(None),
            }
        };
        match timeout(limit / 3, look_up).await {
            Ok(Ok(earlier)) => Ok(earlier),
            Ok(Err(Refusal::KeyReused)) => Err(Refusal::KeyReused),
            Ok(Err(_)) | Err(_) => Ok(None),
        }
    }

    /// The search ends early if nobody is left to take the `reply`.
    async fn play(
        &self,
        submission: Submission,
        arrived: Instant,
        reply: &mut Reply,
    ) -> Result<Played, Refusal> {
        let Submission { mut job, task, limit, .. } = submission;
        let slot = self.move_slots.try_take(&job.sender).ok_or(Refusal::MovesBusy)?;
        let queue_time = job.spec.created_at.elapsed();
        let thinking_time = limit.saturating_sub(arrived.elapsed() + self.time_to_reply(limit));
        // There are more slots for moves than cores, and a thread with no core would only make
        // moves late.
        let idle_cores = cores().saturating_sub(self.searches());
        let spare = std::iter::from_fn(|| self.move_slots.try_take_usual(&job.sender));
        let mut search = slot.run(spare.take(idle_cores), task, thinking_time);
        let (outcome, cancelled) = tokio::select! {
            biased;
            outcome = search.outcome() => (outcome, false),
            () = reply.closed() => {
                search.budget.stop();
                (search.outcome().await, true)
            }
        };
        let ending = self.conclude(&job.spec, outcome, cancelled);
        job.stage = Stage::Ended { queue_time, ending };

        // Before anyone learns its id, or a quick read of the job would get a 404.
        let row = job.row();
        let is_held = self.unstored.hold(&row);
        Ok(Played { job: row, held: is_held.then_some(job) })
    }

    /// What a move's limit keeps back. With more searches than cores, each thread that the reply
    /// passes through may have to wait for its turn.
    fn time_to_reply(&self, limit: Duration) -> Duration {
        let crowding = self.searches().saturating_sub(1) / cores();
        let for_scheduling = Duration::from_millis(2 + 10 * crowding as u64);
        let for_overrun = (limit / 50).min(Duration::from_millis(20));
        (for_scheduling + for_overrun).min(limit * 2 / 3)
    }

    /// The threads that are searching.
    fn searches(&self) -> usize {
        self.job_slots.busy() + self.trial_slots.busy() + self.move_slots.busy() + self.house.busy()
    }

    /// Another process may have taken the key for a job of its own. This job's id has been sent
    /// all the same, so it is then stored without the key.
    async fn store_move(&self, job: &NewJob, key: Option<IdempotencyKey>) -> store::Result<()> {
        let insert = |key| self.store.insert([job.clone()].into(), key);
        let earlier = insert(key).await?;
        if earlier.is_some_and(|earlier| earlier.target != job.spec.id) {
            insert(None).await?;
        }
        Ok(())
    }

    /// A commit that seemed to fail may have been made, and a second would fail its whole group.
    pub(super) async fn store_move_again(
        &self,
        job: &NewJob,
        key: Option<IdempotencyKey>,
    ) -> store::Result<()> {
        match self.store.job(&job.spec.id, &Visibility::Everything).await? {
            Some(_) => Ok(()),
            None => self.store_move(job, key).await,
        }
    }
}

/// Of the requests in hand with one key, only the first runs `make`. The others get its job, or
/// are refused if they ask for something else.
async fn once_for_key(
    made: &OnceCell<KeyedMove>,
    key: &IdempotencyKey,
    make: impl Future<Output = Result<JobRow, Refusal>>,
) -> Result<JobRow, Refusal> {
    let make_keyed = || async {
        make.await.map(|job| KeyedMove { job, request_hash: key.request_hash.clone() })
    };
    let KeyedMove { job, request_hash } = made.get_or_try_init(make_keyed).await?;
    if *request_hash == key.request_hash { Ok(job.clone()) } else { Err(Refusal::KeyReused) }
}
