//! The operations, for Rust callers.

use std::time::Duration;

use serde_json::Value;

use crate::games;
use crate::input::Invalid;
use crate::operation::{Body, Request};
use crate::search::{Budget, Stopped};

/// What an operation gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// Shaped as in the HTTP API.
    pub result: Value,
    /// False if the budget ran out first; `result` then holds what is known.
    pub answered: bool,
    /// Why the question was left unanswered, if it was.
    pub stopped: Option<Stopped>,
    /// The search alone, without the building of shared tables.
    pub solve_time: Duration,
    /// The lines that were skipped in any text of the request, such as a title.
    pub notes: Vec<String>,
}

/// Runs one operation on this thread. `request` is shaped as in the HTTP API, but `budget` sets
/// the limits, whatever `time_limit_ms` and `threads` say.
///
/// ```
/// use serde_json::json;
///
/// let request = json!({ "puzzle": { "rows": [2], "columns": [1, 1, 0], "fleet": [2] } });
/// let budget = solvery::Budget::new(std::time::Duration::from_secs(10));
/// let reply = solvery::call("bimaru", "solve", request, &budget)?;
/// assert_eq!(reply.result["solutions"][0]["grid"], json!(["lr."]));
/// # Ok::<(), solvery::Invalid>(())
/// ```
///
/// # Errors
///
/// If there is no such operation, or the request is wrong.
pub fn call(
    game: &str,
    operation: &str,
    request: Value,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    let endpoint = games::find(game, operation)?;
    let Value::Object(fields) = request else {
        return Err(Invalid::new("invalid-value", "a request is a JSON object"));
    };
    let request = Request::new(endpoint, Body::Json(fields).into_draft(endpoint)?)?;
    let answer = request.task.run(budget);
    let result = serde_json::from_str(answer.result.get()).expect("a result is JSON");
    Ok(Reply {
        result,
        answered: answer.stopped.is_none(),
        stopped: answer.stopped,
        solve_time: answer.solve_time,
        notes: request.notes,
    })
}
