//! Taking jobs in.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::handle::Jobs;
use super::refusal::Refusal;
use super::running::{Running, Searched};
use super::submission::Submission;
use crate::operation::Kind;
use crate::store::{Attempt, Earlier, IdempotencyKey, JobRow, NewJob, Stage, Visibility, new_id};
use crate::webhook_url::WebhookUrl;

/// How long a job that is waited for may go unstored: once for a slot, and once for its search.
const UNSTORED: Duration = Duration::from_millis(50);

impl Jobs {
    /// Gives the job once it has finished, or as it stands after `wait`.
    pub async fn submit(
        self: &Arc<Self>,
        submission: Submission,
        key: Option<IdempotencyKey>,
        arrived: Instant,
        wait: Duration,
    ) -> Result<JobRow, Refusal> {
        if submission.kind == Kind::Move && wait >= submission.limit {
            return self.make_move(submission, key, arrived).await;
        }
        let job = if let Some(earlier) = self.repeated(key.as_ref()).await? {
            self.earlier_job(&earlier).await?
        } else if key.is_none() && wait >= 4 * UNSTORED {
            self.run_or_enqueue(submission).await?
        } else {
            let _places = self.queue_limit.admit(1, &submission.job.sender, &self.store).await?;
            let queued = submission.job.row();
            match self.insert([submission.job].into(), key).await? {
                Some(earlier) => self.earlier_job(&earlier).await?,
                None => queued,
            }
        };

        let wait = wait.saturating_sub(arrived.elapsed());
        if job.status.is_finished() || wait.is_zero() {
            return Ok(job);
        }
        // The job is stored, so its sender must hear of it even if the database is now away.
        let later = self.wait_for_job(&job.spec.id, &Visibility::Everything, wait).await;
        Ok(later.ok().flatten().unwrap_or(job))
    }

    /// Queues all the jobs or none, and gives them with their batch's id.
    pub async fn submit_batch(
        &self,
        mut jobs: Vec<NewJob>,
        webhook: Option<Arc<WebhookUrl>>,
        visibility: &Visibility,
        key: Option<IdempotencyKey>,
    ) -> Result<(String, Vec<JobRow>), Refusal> {
        if jobs.len() > self.settings.max_queue {
            return Err(Refusal::BatchTooLarge(self.settings.max_queue));
        }
        let id = new_id();
        for job in &mut jobs {
            job.spec.batch = Some(id.clone());
            job.batch_webhook = webhook.clone();
        }
        let jobs: Arc<[NewJob]> = jobs.into();
        let mut earlier = self.repeated(key.as_ref()).await?;
        if earlier.is_none() {
            let _places = self.queue_limit.admit(jobs.len(), &jobs[0].sender, &self.store).await?;
            earlier = self.insert(Arc::clone(&jobs), key).await?;
        }
        match earlier {
            Some(batch) => {
                drop(jobs);
                let jobs = self.store.batch_jobs(&batch, visibility).await?;
                Ok((batch, jobs))
            }
            None => Ok((id, jobs.iter().map(NewJob::row).collect())),
        }
    }

    /// The job or batch that the key has already made.
    pub(super) async fn repeated(
        &self,
        key: Option<&IdempotencyKey>,
    ) -> Result<Option<String>, Refusal> {
        let Some(key) = key else { return Ok(None) };
        target_if_same_request(self.store.earlier_use(key).await?, &key.request_hash)
    }

    pub(super) async fn earlier_job(&self, id: &str) -> Result<JobRow, Refusal> {
        self.store.job(id, &Visibility::Everything).await?.ok_or(Refusal::KeyReused)
    }

    /// Stores the jobs, unless a repeat of the request has taken the key since
    /// [`repeated`](Self::repeated) looked. Then it gives what the repeat made.
    async fn insert(
        &self,
        jobs: Arc<[NewJob]>,
        key: Option<IdempotencyKey>,
    ) -> Result<Option<String>, Refusal> {
        let request_hash = key.as_ref().map(|key| key.request_hash.clone()).unwrap_or_default();
        target_if_same_request(self.store.insert(jobs, key).await?, &request_hash)
    }

    /// A sender who waits has not been told the job's id, so nothing is promised yet. If the job
    /// can run here and is quick, it is stored once, finished, and never goes through the queue.
    async fn run_or_enqueue(self: &Arc<Self>, submission: Submission) -> Result<JobRow, Refusal> {
        let place = self.queue_limit.admit(1, &submission.job.sender, &self.store).await?;
        let Submission { job, task, limit, .. } = submission;
        if self.settings.workers > 0
            && !self.shutdown.is_cancelled()
            && let Some(search) = self.job_slots.line_up(task, limit).start(sleep(UNSTORED)).await
        {
            place.give_back();
            let (stored, row) = oneshot::channel();
            // A task of its own, since this one ends if the sender hangs up.
            self.tasks.spawn(Arc::clone(self).run_here(job, search, stored));
            return row.await.unwrap_or(Err(Refusal::Panicked));
        }
        let queued = job.row();
        self.insert([job].into(), None).await?;
        Ok(queued)
    }

    async fn run_here(
        self: Arc<Self>,
        mut job: NewJob,
        mut search: Running<Searched>,
        stored: oneshot::Sender<Result<JobRow, Refusal>>,
    ) {
        let searched_for = search.budget.elapsed();
        let queue_time = job.spec.created_at.elapsed().less(searched_for);
        job.stage = match timeout(UNSTORED.saturating_sub(searched_for), search.outcome()).await {
            Ok(outcome) => {
                let ending = self.conclude(&job.spec, outcome, false);
                Stage::Ended { queue_time, ending }
            }
            Err(_) => Stage::Running { queue_time, lease: self.settings.lease },
        };

        if let Stage::Ended { .. } = job.stage {
            // Now, since a displaced search may be waiting for this one to go.
            drop(search);
            _ = stored.send(self.store_ended(job).await);
            return;
        }

        let row = job.row();
        let attempt = Attempt::first(job.spec.clone());
        let inserted = self.insert([job].into(), None).await;
        let is_stored = inserted.is_ok();
        _ = stored.send(inserted.map(|_| row));
        if is_stored {
            self.supervise(attempt, search).await;
        }
    }

    /// As with a job that was stored earlier, a result that the database refuses fails the job.
    async fn store_ended(&self, job: NewJob) -> Result<JobRow, Refusal> {
        let jobs: Arc<[NewJob]> = [job].into();
        let error = match self.store.insert(Arc::clone(&jobs), None).await {
            Ok(_) => return Ok(jobs[0].row()),
            Err(error) if error.is_permanent() => error,
            Err(error) => return Err(error.into()),
        };
        let mut failed = jobs[0].clone();
        tracing::error!(job = failed.spec.id, %error, "a result cannot be stored");
        if let Stage::Ended { ending, .. } = &mut failed.stage {
            *ending = ending.as_unstorable();
        }
        let row = failed.row();
        self.store.insert([failed].into(), None).await?;
        Ok(row)
    }
}

fn target_if_same_request(
    earlier: Option<Earlier>,
    request_hash: &str,
) -> Result<Option<String>, Refusal> {
    match earlier {
        None => Ok(None),
        Some(earlier) if earlier.request_hash == request_hash => Ok(Some(earlier.target)),
        Some(_) => Err(Refusal::KeyReused),
    }
}
