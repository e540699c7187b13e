//! Committing a group of writes in one transaction, such that none can fail the others.

use std::sync::Arc;

use super::database::Database;
use super::error::{Fault, Result};
use super::idempotency::{self, Earlier, IdempotencyKey};
use super::lifecycle::{Attempt, Ending, NewJob};
use super::retry::retrying;
use super::session::Session;
use super::signals::Signals;
use super::transition::Transition;

pub(super) enum Write {
    Insert { jobs: Arc<[NewJob]>, key: Option<IdempotencyKey> },
    Finish { attempt: Arc<Attempt>, ending: Ending },
}

#[derive(Clone)]
pub(super) enum Outcome {
    Done,
    Repeated(Earlier),
    /// The job is no longer this attempt's.
    Fenced,
}

/// Gives each write's outcome, in their order. A group that is refused is halved, and so on down
/// to the writes that are at fault.
pub(super) async fn commit(
    database: &Database,
    signals: &Signals,
    writes: &[Write],
) -> Vec<Result<Outcome>> {
    let mut outcomes = Vec::with_capacity(writes.len());
    let mut parts = vec![writes];
    while let Some(part) = parts.pop() {
        match retrying(|| commit_together(database, signals, part)).await {
            Ok(committed) => outcomes.extend(committed.into_iter().map(Ok)),
            // In an outage each half would only wait as long again, and might be stored twice.
            Err(error)
                if part.len() == 1 || matches!(error.fault(), Fault::Outage | Fault::Locked) =>
            {
                outcomes.extend(part.iter().map(|_| Err(error.clone())));
            }
            Err(_) => {
                let (first, second) = part.split_at(part.len() / 2);
                parts.extend([second, first]);
            }
        }
    }
    outcomes
}

/// The steps lock rows in the order that [`Database`] lays down, not in the order of arrival.
async fn commit_together(
    database: &Database,
    signals: &Signals,
    writes: &[Write],
) -> Result<Vec<Outcome>> {
    let mut outcomes = vec![Outcome::Done; writes.len()];
    let mut transition = Transition::begin(database, signals).await?;
    take_keys(&mut transition.session, writes, &mut outcomes).await?;
    finish_jobs(&mut transition, writes, &mut outcomes).await?;
    transition.insert(&new_jobs(writes, &outcomes)).await?;
    transition.commit().await?;
    Ok(outcomes)
}

async fn take_keys(
    session: &mut Session,
    writes: &[Write],
    outcomes: &mut [Outcome],
) -> Result<()> {
    let mut keyed = Vec::new();
    for (write, outcome) in writes.iter().zip(outcomes) {
        if let Write::Insert { jobs, key: Some(key) } = write {
            keyed.push((key, &jobs[0].spec, outcome));
        }
    }
    // The sort is stable, so of two writes with one key, the first still takes it.
    keyed.sort_by_key(|&(key, ..)| key.primary_key());
    for (key, job, outcome) in keyed {
        let target = job.batch.as_ref().unwrap_or(&job.id);
        if let Some(earlier) = idempotency::take(session, key, target).await? {
            *outcome = Outcome::Repeated(earlier);
        }
    }
    Ok(())
}

async fn finish_jobs<'a>(
    transition: &mut Transition<'a>,
    writes: &'a [Write],
    outcomes: &mut [Outcome],
) -> Result<()> {
    let mut finishes = Vec::new();
    for (write, outcome) in writes.iter().zip(outcomes) {
        if let Write::Finish { attempt, ending } = write {
            finishes.push(((&**attempt, ending), outcome));
        }
    }
    finishes.sort_by_key(|&((attempt, _), _)| &attempt.spec.id);
    let (finishes, outcomes): (Vec<_>, Vec<_>) = finishes.into_iter().unzip();
    for (outcome, was_held) in outcomes.into_iter().zip(transition.finish(&finishes).await?) {
        if !was_held {
            *outcome = Outcome::Fenced;
        }
    }
    Ok(())
}

fn new_jobs<'a>(writes: &'a [Write], outcomes: &[Outcome]) -> Vec<&'a NewJob> {
    let mut new_jobs = Vec::new();
    for (write, outcome) in writes.iter().zip(outcomes) {
        if let (Write::Insert { jobs, .. }, Outcome::Done) = (write, outcome) {
            new_jobs.extend(jobs.iter());
        }
    }
    new_jobs
}
