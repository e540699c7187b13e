//! New jobs and results, committed in groups so that many share one sync.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::database::{Database, Session};
use super::idempotency::{self, Earlier, IdempotencyKey};
use super::sql::{Insert, Param, params, sql};
use super::{Error, Job, Json, Micros, Result, Status, Store, Topic, leaderboard, stats};

const LARGEST_GROUP: usize = 256;

enum Write {
    Insert { jobs: Arc<[Job]>, key: Option<IdempotencyKey>, lease: Duration },
    Finish(Arc<Job>),
}

enum Outcome {
    Done,
    Repeated(Earlier),
    /// The job is no longer this attempt's.
    Fenced,
}

type Order = (Write, oneshot::Sender<Result<Outcome>>);

pub(super) struct Writer(mpsc::Sender<Order>);

impl Store {
    /// Stores jobs in any status, all or none; a running one gets `lease`. If `key` has been used,
    /// nothing is stored, and the earlier use is given.
    pub async fn insert(
        &self,
        jobs: Arc<[Job]>,
        key: Option<IdempotencyKey>,
        lease: Duration,
    ) -> Result<Option<Earlier>> {
        let queues = jobs.iter().any(|job| job.status == Status::Queued);
        if let Outcome::Repeated(earlier) =
            self.writer.write(Write::Insert { jobs, key, lease }).await?
        {
            return Ok(Some(earlier));
        }
        if queues {
            self.announce(Topic::Queue);
        }
        Ok(None)
    }

    /// Stores a running job's end. False if another attempt has taken the job over.
    pub async fn finish(&self, job: Arc<Job>) -> Result<bool> {
        let outcome = self.writer.write(Write::Finish(Arc::clone(&job))).await?;
        self.announce_change(&job.id, job.batch.as_deref());
        Ok(matches!(outcome, Outcome::Done))
    }
}

impl Writer {
    pub fn start(database: Database) -> Self {
        let (sender, mut receiver) = mpsc::channel(LARGEST_GROUP);
        tokio::spawn(async move {
            let mut orders: Vec<Order> = Vec::new();
            while receiver.recv_many(&mut orders, LARGEST_GROUP).await > 0 {
                let (writes, replies): (Vec<_>, Vec<_>) = orders.drain(..).unzip();
                match commit(&database, &writes).await {
                    Ok(outcomes) => replies
                        .into_iter()
                        .zip(outcomes)
                        .for_each(|(to, outcome)| _ = to.send(Ok(outcome))),
                    Err(error) => {
                        replies.into_iter().for_each(|to| _ = to.send(Err(error.clone())))
                    }
                }
            }
        });
        Self(sender)
    }

    async fn write(&self, write: Write) -> Result<Outcome> {
        let (reply, outcome) = oneshot::channel();
        self.0.send((write, reply)).await.map_err(Error::new)?;
        outcome.await.map_err(Error::new)?
    }
}

async fn commit(database: &Database, writes: &[Write]) -> Result<Vec<Outcome>> {
    let mut session = database.begin().await?;
    let (mut outcomes, mut new, mut ended) = (Vec::new(), Vec::new(), Vec::new());
    for write in writes {
        outcomes.push(match write {
            Write::Insert { jobs, key, lease } => {
                match idempotency::take(&mut session, key.as_ref(), &jobs[0]).await? {
                    Some(earlier) => Outcome::Repeated(earlier),
                    None => {
                        new.extend(jobs.iter().map(|job| (job, *lease)));
                        ended.extend(jobs.iter());
                        Outcome::Done
                    }
                }
            }
            Write::Finish(job) if finish(&mut session, job).await? => {
                ended.push(job);
                Outcome::Done
            }
            Write::Finish(_) => Outcome::Fenced,
        });
    }
    ended.retain(|job| job.status == Status::Succeeded);
    insert_jobs(&mut session, &new).await?;
    count_runs(&mut session, &new).await?;
    leaderboard::record(&mut session, &ended).await?;
    stats::record(&mut session, &ended).await?;
    session.commit().await?;
    Ok(outcomes)
}

/// The values of `finished_at`, `queue_micros`, `solve_micros`, `result` and `error`.
fn ending(job: &Job) -> Vec<Param> {
    params![
        job.finished_at.map(|time| time.0),
        job.timing.queue_ms.map(|micros| micros.0),
        job.timing.solve_ms.map(|micros| micros.0),
        job.result.as_ref().map(Json::get),
        job.error.as_ref().map(Json::get),
    ]
}

async fn finish(session: &mut Session, job: &Job) -> Result<bool> {
    let update =
        sql!("UPDATE jobs SET status = ?, progress = NULL, lease_until = NULL,", job.status.name())
            .then(
                "finished_at = ?, queue_micros = ?, solve_micros = ?, result = ?, error = ?",
                ending(job),
            )
            .if_held(job)
            .then("RETURNING id", params![]);
    Ok(!session.run(update).await?.is_empty())
}

async fn insert_jobs(session: &mut Session, jobs: &[(&Job, Duration)]) -> Result<()> {
    const INSERT: Insert = Insert {
        head: "INSERT INTO jobs (id, game, operation, status, size, instance, batch, owner, submitter, \
               label, public, time_limit_ms, lane, turn, attempt, lease_until, created_at, request, \
               finished_at, queue_micros, solve_micros, result, error) VALUES",
        row: "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NOW + ?, ?, ?, ?, ?, ?, ?, ?)",
        tail: "",
    };
    let (mut rows, mut turns) = (Vec::new(), HashMap::new());
    for (job, lease) in jobs {
        let turn = match job.status {
            Status::Queued => Some(next_turn(session, &mut turns, &job.lane).await?),
            _ => None,
        };
        let lease = (job.status == Status::Running).then_some(Micros::from(*lease).0);
        let mut row = params![&job.id, &job.game, &job.operation, job.status.name(), &job.size];
        row.extend(params![&job.instance, &job.batch, &job.owner, &job.submitter, &job.label]);
        row.extend(params![i64::from(job.public), job.time_limit_ms, &job.lane, turn, job.attempt]);
        row.extend(params![lease, job.created_at.0, job.request.get()]);
        row.extend(ending(job));
        rows.push(row);
    }
    session.insert(&INSERT, rows).await
}

/// A lane's jobs follow each other, but an idle lane joins at the front. So one client's
/// thousand jobs hold up another's one for a turn or two, and no longer.
async fn next_turn<'a>(
    session: &mut Session,
    turns: &mut HashMap<&'a str, i64>,
    lane: &'a str,
) -> Result<i64> {
    let last = match turns.get(lane) {
        Some(last) => *last,
        None => {
            let last = sql!(
                "SELECT coalesce((SELECT max(turn) FROM jobs WHERE turn IS NOT NULL AND lane = ?), \
                 (SELECT min(turn) FROM jobs WHERE turn > 0), 0) AS turn",
                lane
            );
            session.run(last).await?[0].get("turn")?
        }
    };
    turns.insert(lane, last + 1);
    Ok(last + 1)
}

async fn count_runs(session: &mut Session, jobs: &[(&Job, Duration)]) -> Result<()> {
    const UPSERT: Insert = Insert {
        head: "INSERT INTO instances (id, game, size, runs, last_run_at, puzzle) VALUES",
        row: "(?, ?, ?, ?, ?, ?)",
        tail: "ON CONFLICT (id) DO UPDATE SET runs = instances.runs + excluded.runs, last_run_at = excluded.last_run_at",
    };
    // Sorted, as in every upsert here, so that processes lock rows in one order.
    let mut runs = BTreeMap::new();
    for (job, _) in jobs {
        if let Some(instance) = &job.instance {
            runs.entry(instance).or_insert((job, 0_i64)).1 += 1;
        }
    }
    let row = |(id, (job, runs)): (&String, (&&Job, i64))| {
        params![id, &job.game, &job.size, runs, job.created_at.0, &job.puzzle]
    };
    let rows = runs.into_iter().map(row).collect();
    session.insert(&UPSERT, rows).await
}
