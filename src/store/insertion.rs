//! The rows of new jobs and their instances.

use std::collections::BTreeMap;

use super::error::Result;
use super::lifecycle::{Attempt, NewJob, Stage};
use super::session::Session;
use super::sql::{FromNow, Insert, Param, params};
use super::turns::Turns;
use super::values::Micros;

const INSERT_JOBS: Insert = Insert {
    head: "INSERT INTO jobs (id, game, operation, size, instance, batch, owner, submitter, label, \
           public, time_limit_ms, created_at, request, notes, status, lane, turn, attempt, \
           lease_until, queue_micros, finished_at, solve_micros, threads, result, error, stopped_by)",
    on_conflict: "",
};

const UPSERT_INSTANCES: Insert = Insert {
    head: "INSERT INTO instances (id, game, size, runs, last_run_at, puzzle)",
    on_conflict: "ON CONFLICT (id) DO UPDATE \
                  SET runs = instances.runs + excluded.runs, last_run_at = excluded.last_run_at",
};

/// A statement's values are copies, so a large batch is not turned into values all at once.
const ROWS_AT_A_TIME: usize = 256;

pub(super) async fn insert(session: &mut Session, jobs: &[&NewJob]) -> Result<()> {
    let mut turns = Turns::default();
    for jobs in jobs.chunks(ROWS_AT_A_TIME) {
        let mut rows = Vec::new();
        for job in jobs {
            let turn = match job.stage {
                Stage::Queued => Some(turns.next(session, job.lane()).await?),
                Stage::Running { .. } | Stage::Ended { .. } => None,
            };
            rows.push(job_row(job, turn));
        }
        session.insert(&INSERT_JOBS, rows).await?;
    }
    for instances in runs_by_instance(jobs).chunks(ROWS_AT_A_TIME) {
        session.insert(&UPSERT_INSTANCES, instances.iter().map(instance_row).collect()).await?;
    }
    Ok(())
}

fn job_row(job: &NewJob, turn: Option<i64>) -> Vec<Param> {
    let NewJob { spec, stage, .. } = job;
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
        spec.notes,
        stage.status(),
        job.lane(),
        turn,
        attempt,
        lease_until,
        stage.queue_time(),
        ending.map(|ending| ending.finished_at),
        ending.and_then(|ending| ending.solve_time),
        ending.and_then(|ending| ending.threads),
        ending.and_then(|ending| ending.result.as_ref()),
        ending.and_then(|ending| ending.failure.as_ref()),
        ending.and_then(|ending| ending.stopped_by),
    ]
}

/// One job of each instance, with the number of its jobs.
fn runs_by_instance<'a>(jobs: &[&'a NewJob]) -> Vec<(&'a NewJob, i64)> {
    // Sorted, as in every upsert of the store, so that processes lock rows in one order.
    let mut by_instance: BTreeMap<&str, (&NewJob, i64)> = BTreeMap::new();
    for job in jobs {
        if let Some(instance) = &job.spec.instance {
            let (_, runs) = by_instance.entry(instance).or_insert((job, 0));
            *runs += 1;
        }
    }
    by_instance.into_values().collect()
}

fn instance_row((NewJob { spec, puzzle, .. }, runs): &(&NewJob, i64)) -> Vec<Param> {
    params![spec.instance, spec.game, spec.size, runs, spec.created_at, puzzle]
}
