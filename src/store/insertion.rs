//! The rows of new jobs and their instances, and each queued job's turn.

use std::collections::{BTreeMap, HashMap};

use super::error::Result;
use super::lifecycle::{Attempt, NewJob, Stage};
use super::session::{Session, only};
use super::sql::{FromNow, Insert, Param, params, sql};
use super::values::Micros;

const INSERT_JOBS: Insert = Insert {
    head: "INSERT INTO jobs (id, game, operation, size, instance, batch, owner, submitter, label, \
           public, time_limit_ms, created_at, request, status, lane, turn, attempt, lease_until, \
           queue_micros, finished_at, solve_micros, result, error)",
    on_conflict: "",
};

const UPSERT_INSTANCES: Insert = Insert {
    head: "INSERT INTO instances (id, game, size, runs, last_run_at, puzzle)",
    on_conflict: "ON CONFLICT (id) DO UPDATE \
                  SET runs = instances.runs + excluded.runs, last_run_at = excluded.last_run_at",
};

pub(super) async fn insert(session: &mut Session, jobs: &[&NewJob]) -> Result<()> {
    let mut turns = Turns::default();
    let mut rows = Vec::new();
    for job in jobs {
        let turn = match job.stage {
            Stage::Queued => Some(turns.next(session, &job.lane).await?),
            Stage::Running { .. } | Stage::Ended { .. } => None,
        };
        rows.push(job_row(job, turn));
    }
    session.insert(&INSERT_JOBS, rows).await?;
    session.insert(&UPSERT_INSTANCES, instance_rows(jobs)).await
}

fn job_row(NewJob { spec, lane, stage, .. }: &NewJob, turn: Option<i64>) -> Vec<Param> {
    let (attempt, lease_until) = match stage {
        Stage::Queued => (0, None),
        Stage::Running { lease, .. } => (Attempt::FIRST, Some(FromNow(Micros::from(*lease).0))),
        Stage::Ended { .. } => (Attempt::FIRST, None),
    };
    let ending = stage.ending();
    params![
        spec.id,
        spec.game,
        spec.operation,
        spec.size,
        spec.instance,
        spec.batch,
        spec.owner,
        spec.submitter,
        spec.label,
        spec.public,
        spec.time_limit_ms,
        spec.created_at,
        spec.request,
        stage.status(),
        lane,
        turn,
        attempt,
        lease_until,
        stage.queue_time(),
        ending.map(|ending| ending.finished_at),
        ending.and_then(|ending| ending.solve_time),
        ending.and_then(|ending| ending.result.as_ref()),
        ending.and_then(|ending| ending.failure.as_ref()),
    ]
}

fn instance_rows(jobs: &[&NewJob]) -> Vec<Vec<Param>> {
    // Sorted, as in every upsert of the store, so that processes lock rows in one order.
    let mut by_instance: BTreeMap<&str, (&NewJob, i64)> = BTreeMap::new();
    for job in jobs {
        if let Some(instance) = &job.spec.instance {
            let (_, runs) = by_instance.entry(instance).or_insert((job, 0));
            *runs += 1;
        }
    }
    let mut rows = Vec::new();
    for (id, (NewJob { spec, puzzle, .. }, runs)) in by_instance {
        rows.push(params![id, spec.game, spec.size, runs, spec.created_at, puzzle]);
    }
    rows
}

/// Fair queuing: jobs start in the order of their turns. A lane's jobs take one turn each, and an
/// idle lane joins one turn behind the front. So a client's one job waits for at most two of
/// another's thousand, besides those that a worker has already claimed.
#[derive(Default)]
struct Turns<'a> {
    /// The last turn of each lane that this transaction has added to.
    last: HashMap<&'a str, i64>,
}

impl<'a> Turns<'a> {
    async fn next(&mut self, session: &mut Session, lane: &'a str) -> Result<i64> {
        let last = match self.last.get(lane) {
            Some(last) => *last,
            None => last_stored_turn(session, lane).await?,
        };
        self.last.insert(lane, last + 1);
        Ok(last + 1)
    }
}

/// The lane's last turn, or else the queue's front. Turn 0 is for interrupted jobs, which go before
/// all others and say nothing of where the front is.
async fn last_stored_turn(session: &mut Session, lane: &str) -> Result<i64> {
    let select = sql!(
        "SELECT coalesce((SELECT max(turn) FROM jobs WHERE turn > 0 AND lane = ?), \
         (SELECT min(turn) FROM jobs WHERE turn > 0), 0)",
        lane
    );
    let (turn,) = only(session.query(select).await?)?;
    Ok(turn)
}
