//! Starting an attempt, and finding it again.

use std::time::Instant;

use super::limits::{MOST_ATTEMPTS_OF_ENTRANT, MOST_ATTEMPTS_OF_SET, MOST_ENTRANTS};
use crate::jobs::{Client, Refusal};
use crate::rejection::Rejection;
use crate::store::{
    Arrived, AttemptLimits, AttemptRow, IdempotencyKey, Json, KeyText, NewAttempt, NotStarted,
    SetRow, SetStatus, Store,
};

/// Gives the attempt and its puzzles. An API key's name replaces the `submitter`.
pub(crate) async fn start_attempt(
    store: &Store,
    set: &SetRow,
    client: &Client,
    submitter: Option<String>,
    key: Option<IdempotencyKey>,
) -> Result<(Arrived<AttemptRow>, Vec<Json>), Rejection> {
    check_open(set)?;
    // Read first, so that the clock does not run meanwhile.
    let puzzles = store.set_puzzles(set, &client.visibility()).await?;

    let of_entrant = set.terms.max_attempts.unwrap_or(MOST_ATTEMPTS_OF_ENTRANT);
    let new = NewAttempt {
        set,
        submitter: KeyText(client.name.clone().or(submitter)),
        owner: client.owner.clone(),
        key: key.as_ref(),
        most: AttemptLimits {
            of_entrant,
            of_set: MOST_ATTEMPTS_OF_SET,
            entrants: MOST_ENTRANTS.into(),
        },
    };
    let attempt = match store.start_attempt(&new).await? {
        Ok(attempt) => Arrived { at: attempt.created_at, row: attempt },
        Err(NotStarted::Repeated(earlier)) => {
            if key.is_none_or(|key| key.request_hash != earlier.request_hash) {
                return Err(Refusal::KeyReused.into());
            }
            find_attempt(store, &earlier.target, client, Instant::now()).await?
        }
        Err(NotStarted::SetIsDeleted) => return Err(Rejection::NotFound("set")),
        Err(NotStarted::SetIsFull) => {
            let detail = format!(
                "a set takes up to {MOST_ENTRANTS} entrants and {MOST_ATTEMPTS_OF_SET} attempts"
            );
            return Err(Rejection::conflict("set-full", detail));
        }
        Err(NotStarted::NoAttemptLeft) => {
            let detail =
                format!("this entrant has no attempt left, as the set allows {of_entrant}");
            return Err(Rejection::conflict("no-attempt-left", detail));
        }
    };
    Ok((attempt, puzzles))
}

fn check_open(set: &SetRow) -> Result<(), Rejection> {
    let name = &set.terms.name;
    let detail = match set.status {
        SetStatus::Open => return Ok(()),
        SetStatus::Preparing => {
            format!("the set is being prepared; GET /v1/sets/{name}?wait=60 waits for that")
        }
        SetStatus::Failed => format!("the set has failed; GET /v1/sets/{name} says why"),
    };
    Err(Rejection::conflict("set-not-open", detail))
}

/// An attempt of this client's, for a request that `arrived` then.
pub(crate) async fn find_attempt(
    store: &Store,
    id: &str,
    client: &Client,
    arrived: Instant,
) -> Result<Arrived<AttemptRow>, Rejection> {
    store.attempt(id, &client.visibility(), arrived).await?.ok_or(Rejection::NotFound("attempt"))
}
