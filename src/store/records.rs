//! Entering ranked runs, and each instance's records.

use std::collections::BTreeMap;

use super::error::Result;
use super::lifecycle::Run;
use super::session::Session;
use super::sql::{Insert, Param, params};

/// The scope of a record by any method.
pub(super) const ANY_METHOD: &str = "";

const INSERT_RUNS: Insert = Insert {
    head: "INSERT INTO runs (instance, solve_micros, job, game, size, method, submitter)",
    on_conflict: "",
};

const UPSERT_RECORDS: Insert = Insert {
    head: "INSERT INTO records (instance, solve_micros, job, game, size, method, submitter, \
           scope, result)",
    on_conflict: "ON CONFLICT (instance, scope) DO UPDATE \
                  SET solve_micros = excluded.solve_micros, job = excluded.job, \
                  method = excluded.method, submitter = excluded.submitter, \
                  result = excluded.result WHERE excluded.solve_micros < records.solve_micros",
};

/// Enters those of the successful runs that are ranked.
pub(super) async fn enter(session: &mut Session, succeeded: &[Run<'_>]) -> Result<()> {
    let mut ranked = succeeded.to_vec();
    ranked.retain(|run| run.ending.ranked && run.spec.public.0);
    // One upsert may not touch a row twice, so only the fastest of each scope is offered.
    ranked.sort_by_key(|run| run.solve_time());
    // Sorted by key, which is the order in which rows must be locked.
    let mut records = BTreeMap::new();
    for &run in &ranked {
        for scope in [ANY_METHOD, run.method()] {
            records.entry((&run.spec.instance, scope)).or_insert_with(|| record_row(run, scope));
        }
    }
    session.insert(&INSERT_RUNS, ranked.iter().copied().map(run_row).collect()).await?;
    session.insert(&UPSERT_RECORDS, records.into_values().collect()).await
}

fn run_row(run: Run) -> Vec<Param> {
    let job = run.spec;
    params![job.instance, run.solve_time(), job.id, job.game, job.size, run.method(), job.submitter]
}

fn record_row(run: Run, scope: &str) -> Vec<Param> {
    let result = run.ending.result.as_ref().filter(|_| scope == ANY_METHOD);
    let mut row = run_row(run);
    row.extend(params![scope, result]);
    row
}
