//! The statement that stores how searches ended, for many jobs at once.

use super::lifecycle::{Attempt, Ending, Hold};
use super::sql::{Param, Sql, padded, params, sql};

/// Each job is reached only while its attempt's hold lasts, as under [`Sql::if_held`].
pub(super) fn update(finishes: &[(&Attempt, &Ending)]) -> Sql {
    sql!(
        "WITH ended (job, leased_attempt, trial_queue_micros, new_status, new_stopped_by, \
         new_finished_at, new_solve_micros, new_threads, new_result, new_error) AS ("
    )
    .values(padded(finishes).map(row))
    .then(
        ") UPDATE jobs SET progress = NULL, lease_until = NULL, turn = NULL, \
         queue_micros = coalesce(trial_queue_micros, queue_micros), status = new_status, \
         stopped_by = new_stopped_by, finished_at = new_finished_at, \
         solve_micros = new_solve_micros, threads = new_threads, result = new_result, \
         error = new_error FROM ended WHERE id = job \
         AND CASE WHEN leased_attempt IS NULL THEN turn IS NOT NULL \
                  ELSE attempt = leased_attempt AND lease_until IS NOT NULL END",
    )
}

fn row(&(Attempt { spec, hold }, ending): &(&Attempt, &Ending)) -> Vec<Param> {
    let (leased_attempt, trial_queue_time) = match *hold {
        Hold::Lease { attempt } => (Some(attempt), None),
        // No claim has stored the time in the queue.
        Hold::Trial { queue_time } => (None, Some(queue_time)),
    };
    params![
        spec.id,
        leased_attempt,
        trial_queue_time,
        ending.status,
        ending.stopped_by,
        ending.finished_at,
        ending.solve_time,
        ending.threads,
        ending.result,
        ending.failure,
    ]
}
