//! The transaction through which jobs are added and ended, and the one place where a job ends.
//!
//! A job can end by finishing, by being stored finished, by a cancel, by being handed back after
//! a cancel, or by losing its last lease. Each goes through a [`Transition`], so whatever must
//! follow an ending belongs in [`on_ending`], and is committed with the ending or not at all.

use std::collections::BTreeSet;

use sqlx_macros::FromRow;

use super::database::Database;
use super::error::Result;
use super::job::Status;
use super::lifecycle::{Attempt, Ending, NewJob, Run};
use super::session::Session;
use super::signals::{Signals, Topic};
use super::sql::Sql;
use super::values::Flag;
use super::{endings, insertion, outbox, records, timings};

const MOST_ENDINGS_IN_A_STATEMENT: usize = 64;

pub(super) struct Transition<'a> {
    pub session: Session,
    signals: &'a Signals,
    changes: Vec<Change<'a>>,
}

/// A job that the transaction has added or updated.
struct Change<'a> {
    job: ChangedRow,
    /// Nobody can be waiting for it yet.
    is_new: bool,
    /// Its search, if that is what ended it.
    run: Option<Run<'a>>,
}

#[derive(FromRow)]
struct ChangedRow {
    id: String,
    status: Status,
    batch: Option<String>,
    /// Of its own or of its batch's.
    has_webhook: Flag,
}

impl<'a> Transition<'a> {
    pub async fn begin(database: &Database, signals: &'a Signals) -> Result<Self> {
        Ok(Self { session: database.begin().await?, signals, changes: Vec::new() })
    }

    pub async fn insert(&mut self, jobs: &[&'a NewJob]) -> Result<()> {
        insertion::insert(&mut self.session, jobs).await?;
        outbox::insert(&mut self.session, jobs).await?;
        for NewJob { spec, stage, webhook, batch_webhook, .. } in jobs {
            let job = ChangedRow {
                id: spec.id.clone(),
                status: stage.status(),
                batch: spec.batch.clone(),
                has_webhook: Flag(webhook.is_some() || batch_webhook.is_some()),
            };
            let run = stage.ending().map(|ending| Run { spec, ending });
            self.changes.push(Change { job, is_new: true, run });
        }
        Ok(())
    }

    /// Ends the jobs of some attempts, which are in the order of their ids. For each, false if
    /// another attempt has taken its job over.
    pub async fn finish(&mut self, finishes: &[(&'a Attempt, &'a Ending)]) -> Result<Vec<bool>> {
        let mut were_held = Vec::with_capacity(finishes.len());
        // A row is matched to its attempt by its id, so no statement has a job twice.
        let stretches = finishes.chunk_by(|(one, _), (next, _)| one.spec.id != next.spec.id);
        // Postgres locks a statement's rows in an order of its own, which could deadlock.
        let at_a_time = if self.session.is_sqlite() { MOST_ENDINGS_IN_A_STATEMENT } else { 1 };
        for together in stretches.flat_map(|stretch| stretch.chunks(at_a_time)) {
            let mut ended = self.changed_by(endings::update(together)).await?;
            ended.sort_unstable_by(|one, other| one.id.cmp(&other.id));
            let mut ended = ended.into_iter().peekable();
            for &(Attempt { spec, .. }, ending) in together {
                let job = ended.next_if(|job| job.id == spec.id);
                were_held.push(job.is_some());
                let run = Some(Run { spec, ending });
                self.changes.extend(job.map(|job| Change { job, is_new: false, run }));
            }
        }
        Ok(were_held)
    }

    /// Runs an `UPDATE` of unfinished jobs, and gives the number that it changed.
    pub async fn update(&mut self, update: Sql) -> Result<usize> {
        let jobs = self.changed_by(update).await?;
        let count = jobs.len();
        self.changes.extend(jobs.into_iter().map(|job| Change { job, is_new: false, run: None }));
        Ok(count)
    }

    async fn changed_by(&mut self, update: Sql) -> Result<Vec<ChangedRow>> {
        let update = update.then("RETURNING id, status, batch,");
        self.session.query(update.then(outbox::HAS_WEBHOOK).then("AS has_webhook")).await
    }

    pub async fn commit(mut self) -> Result<()> {
        let ended: Vec<&Change> =
            self.changes.iter().filter(|change| change.job.status.is_finished()).collect();
        let is_message_due = on_ending(&mut self.session, &ended).await?;
        self.session.commit().await?;
        // Only now, or whoever is woken would read the rows as they were, and sleep again.
        announce(self.signals, &self.changes);
        if is_message_due {
            self.signals.announce(Topic::Outbox);
        }
        Ok(())
    }
}

/// Sees every job that ends, exactly once, however it ends. True if a webhook's message fell due.
async fn on_ending(session: &mut Session, ended: &[&Change<'_>]) -> Result<bool> {
    let runs = ended.iter().filter_map(|change| change.run);
    let succeeded: Vec<Run> = runs.filter(|run| run.ending.status == Status::Succeeded).collect();
    records::enter(session, &succeeded).await?;
    timings::enter(session, &succeeded).await?;

    let mut targets = BTreeSet::new();
    for Change { job, .. } in ended.iter().filter(|change| change.job.has_webhook.0) {
        targets.insert(job.id.as_str());
        targets.extend(job.batch.as_deref());
    }
    outbox::release(session, targets).await
}

fn announce(signals: &Signals, changes: &[Change]) {
    if changes.iter().any(|change| change.job.status == Status::Queued) {
        signals.announce(Topic::Queue);
    }
    for Change { job, .. } in changes.iter().filter(|change| !change.is_new) {
        // Only a cancel updates a job and leaves it running.
        if job.status == Status::Running {
            signals.announce(Topic::Cancel(&job.id));
        }
        signals.announce(Topic::Change(&job.id));
        if job.status.is_finished() {
            signals.announce(Topic::End(&job.id));
        }
    }
}
