//! Taking jobs in.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::timeout;

use super::pool::Slot;
use super::{Jobs, Refusal};
use crate::input::Invalid;
use crate::operation::{Endpoint, Request, Task};
use crate::operation::{Fields, Kind};
use crate::store::{
    Earlier, IdempotencyKey, Job, Json, Status, Time, Timing, Viewer, hash_of, new_id,
};

/// How long a job that is waited for may go unstored: once for a slot, and once for its search.
const UNSTORED: Duration = Duration::from_millis(50);

/// Who sends a job.
#[derive(Clone, Debug, Default)]
pub(crate) struct Client {
    pub viewer: Viewer,
    /// The API key's name.
    pub name: Option<String>,
    /// The key, or else the address.
    pub identity: String,
}

/// A request that is known to be right, as a job that is not yet stored.
pub(crate) struct Submission {
    pub job: Job,
    pub task: Arc<dyn Task>,
    pub kind: Kind,
    pub limit: Duration,
}

impl Submission {
    pub fn new(
        entry: Endpoint,
        fields: Fields,
        client: &Client,
        max_time_limit_ms: u64,
    ) -> Result<Self, Invalid> {
        let as_sent = Json::of(&fields);
        let request = Request::new(entry, fields)?;
        let limit = request.time_limit(max_time_limit_ms)?;
        let Request { options, task, .. } = request;
        let puzzle = task.instance().map(|instance| instance.0);
        let submitter = client.name.clone().or(options.submitter);
        let job = Job {
            id: new_id(),
            game: entry.game.name.into(),
            operation: entry.operation.name.into(),
            status: Status::Queued,
            instance: puzzle
                .as_ref()
                .map(|puzzle| hash_of(&format!("{} {puzzle}", entry.game.name))[..32].to_owned()),
            batch: None,
            size: task.size().to_string(),
            lane: format!("{} {}", client.identity, submitter.as_deref().unwrap_or_default()),
            submitter,
            label: options.label,
            request: as_sent,
            result: None,
            progress: None,
            error: None,
            timing: Timing::default(),
            created_at: Time::now(),
            finished_at: None,
            owner: client.viewer.0.clone(),
            public: options.public.unwrap_or(client.name.is_none()),
            time_limit_ms: limit.as_millis() as i64,
            attempt: 0,
            puzzle,
            method: None,
            ranked: false,
        };
        Ok(Self { job, task: task.into(), kind: entry.operation.kind, limit })
    }
}

impl Job {
    pub(super) fn begin(&mut self) {
        (self.status, self.attempt) = (Status::Running, 1);
        self.timing.queue_ms = Some(self.created_at.elapsed());
    }
}

impl Jobs {
    /// Gives the job once it has finished, or as it stands after `wait`.
    pub async fn submit(
        self: &Arc<Self>,
        submission: Submission,
        key: Option<IdempotencyKey>,
        arrived: Instant,
        wait: Duration,
    ) -> Result<Job, Refusal> {
        if submission.kind == Kind::Move && wait >= submission.limit {
            return self.make_move(submission, key, arrived).await;
        }
        let job = match self.repeated(key.as_ref()).await? {
            Some(earlier) => self.earlier_job(&earlier).await?,
            None if key.is_none() && wait >= 4 * UNSTORED => {
                self.run_or_enqueue(submission).await?
            }
            None => {
                self.make_room(1).await?;
                match self.enqueue([submission.job.clone()].into(), key).await? {
                    Some(earlier) => self.earlier_job(&earlier).await?,
                    None => submission.job,
                }
            }
        };
        let wait = wait.saturating_sub(arrived.elapsed());
        if job.status.is_finished() || wait.is_zero() {
            return Ok(job);
        }
        // The job is stored, so its sender must hear of it even if the database is now away.
        Ok(self.wait_for_job(&job.id, &Viewer(None), wait).await.ok().flatten().unwrap_or(job))
    }

    /// Queues all the jobs or none, and gives them with their batch's id.
    pub async fn submit_batch(
        &self,
        mut jobs: Vec<Job>,
        key: Option<IdempotencyKey>,
    ) -> Result<(String, Arc<[Job]>), Refusal> {
        if jobs.len() as i64 > self.settings.max_queue {
            return Err(Refusal::BatchTooLarge(self.settings.max_queue));
        }
        let id = new_id();
        for job in &mut jobs {
            job.batch = Some(id.clone());
            // A lane apart, so that a client's batch does not hold up its own single jobs.
            job.lane.insert_str(0, "batch ");
        }
        let jobs: Arc<[Job]> = jobs.into();
        let mut earlier = self.repeated(key.as_ref()).await?;
        if earlier.is_none() {
            self.make_room(jobs.len() as i64).await?;
            earlier = self.enqueue(Arc::clone(&jobs), key).await?;
        }
        Ok(match earlier {
            Some(batch) => (batch.clone(), self.store.batch_jobs(&batch).await?.into()),
            None => (id, jobs),
        })
    }

    /// The job or batch that the key has already made.
    pub(super) async fn repeated(
        &self,
        key: Option<&IdempotencyKey>,
    ) -> Result<Option<String>, Refusal> {
        let Some(key) = key else { return Ok(None) };
        self.store
            .earlier_use(key)
            .await?
            .map(|earlier| if_same_request(earlier, &key.request_hash))
            .transpose()
    }

    pub(super) async fn earlier_job(&self, id: &str) -> Result<Job, Refusal> {
        self.store.job(id, &Viewer(None)).await?.ok_or(Refusal::KeyReused)
    }

    /// As [`repeated`](Self::repeated), for a request that another has overtaken.
    async fn enqueue(
        &self,
        jobs: Arc<[Job]>,
        key: Option<IdempotencyKey>,
    ) -> Result<Option<String>, Refusal> {
        let request_hash = key.as_ref().map(|key| key.request_hash.clone()).unwrap_or_default();
        let earlier = self.store.insert(jobs, key, self.settings.lease).await?;
        earlier.map(|earlier| if_same_request(earlier, &request_hash)).transpose()
    }

    /// Counts the queue only when it may be full.
    async fn make_room(&self, count: i64) -> Result<(), Refusal> {
        let most = self.settings.max_queue;
        let admit = || {
            self.queued_at_most.fetch_update(Relaxed, Relaxed, |queued| {
                Some(queued + count).filter(|all| *all <= most)
            })
        };
        if admit().is_err() {
            self.queued_at_most.store(self.count_queue().await?, Relaxed);
            admit().map_err(|_| Refusal::QueueFull(most))?;
        }
        Ok(())
    }

    /// A sender who waits has not been told the job's id, so nothing is promised yet. If the job
    /// can run here and is quick, it is stored once, finished, and never goes through the queue.
    async fn run_or_enqueue(self: &Arc<Self>, submission: Submission) -> Result<Job, Refusal> {
        self.make_room(1).await?;
        if self.settings.workers > 0
            && !self.shutdown.is_cancelled()
            && let Ok(slot) = timeout(UNSTORED, self.job_slots.take()).await
        {
            _ = self
                .queued_at_most
                .fetch_update(Relaxed, Relaxed, |queued| Some((queued - 1).max(0)));
            let (stored, job) = oneshot::channel();
            // A task of its own, since this one ends if the sender hangs up.
            self.tasks.spawn(Arc::clone(self).run_here(submission, slot, stored));
            return job.await.unwrap_or(Err(Refusal::Panicked));
        }
        self.enqueue([submission.job.clone()].into(), None).await?;
        Ok(submission.job)
    }

    async fn run_here(
        self: Arc<Self>,
        submission: Submission,
        slot: Slot,
        stored: oneshot::Sender<Result<Job, Refusal>>,
    ) {
        let Submission { mut job, task, limit, .. } = submission;
        job.begin();
        let mut search = slot.run(task, limit);
        if let Ok(answer) = timeout(UNSTORED, &mut search.answer).await {
            self.conclude(&mut job, answer, false);
        }
        if let Err(refusal) = self.enqueue([job.clone()].into(), None).await {
            _ = stored.send(Err(refusal));
        } else if job.status.is_finished() {
            _ = stored.send(Ok(job));
        } else {
            _ = stored.send(Ok(job.clone()));
            self.supervise(job, search).await;
        }
    }
}

fn if_same_request(earlier: Earlier, request_hash: &str) -> Result<String, Refusal> {
    if earlier.request_hash == request_hash { Ok(earlier.target) } else { Err(Refusal::KeyReused) }
}
