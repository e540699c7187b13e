//! Starting and reading attempts at a set.

use std::ops::RangeInclusive;
use std::time::Instant;

use sqlx_macros::FromRow;

use super::access::{Owner, Visibility};
use super::arrival::{Arrived, Timed};
use super::error::Result;
use super::handle::Store;
use super::idempotency::{self, Earlier, IdempotencyKey};
use super::retry::retrying;
use super::session::{Session, only};
use super::sets::SetRow;
use super::sql::{FromNow, NOW, params, sql};
use super::standings::choose_best;
use super::values::{KeyText, Micros, Time, new_id};

/// How an attempt stands.
#[derive(Clone, Copy, Debug, FromRow)]
pub(crate) struct Score {
    pub unsolved: i64,
    pub wrong: i64,
    pub moves: i64,
    /// To the arrival of its last valid answer.
    #[sqlx(rename = "elapsed_micros")]
    pub elapsed: Micros,
}

impl Score {
    pub(super) const COLUMNS: &str = "unsolved, wrong, moves, elapsed_micros";
}

#[derive(Clone, Debug, FromRow)]
pub(crate) struct AttemptRow {
    pub id: String,
    #[sqlx(flatten)]
    pub set: SetRow,
    pub submitter: KeyText,
    pub created_at: Time,
    pub expires_at: Time,
    #[sqlx(flatten)]
    pub score: Score,
}

impl Timed for AttemptRow {
    fn period(&self) -> RangeInclusive<Time> {
        self.created_at..=self.expires_at
    }
}

pub(crate) struct NewAttempt<'a> {
    pub set: &'a SetRow,
    pub submitter: KeyText,
    pub owner: Owner,
    pub key: Option<&'a IdempotencyKey>,
    pub most: AttemptLimits,
}

pub(crate) struct AttemptLimits {
    pub of_entrant: i64,
    pub of_set: i64,
    pub entrants: i64,
}

/// Why no attempt was started.
pub(crate) enum NotStarted {
    /// Its idempotency key has been used.
    Repeated(Earlier),
    SetIsDeleted,
    SetIsFull,
    NoAttemptLeft,
}

impl Store {
    /// Starts the clock.
    pub async fn start_attempt(
        &self,
        new: &NewAttempt<'_>,
    ) -> Result<Result<AttemptRow, NotStarted>> {
        retrying(|| async {
            let id = new_id();
            let mut session = self.database.begin().await?;
            if let Some(refusal) = admit(&mut session, &id, new).await? {
                return session.roll_back().await.map(|()| Err(refusal));
            }
            let attempt = insert(&mut session, id, new).await?;
            session.execute(choose_best(&new.set.id, &new.submitter)).await?;
            session.commit().await.map(|()| Ok(attempt))
        })
        .await
    }

    pub async fn attempt(
        &self,
        id: &str,
        visibility: &Visibility,
        arrived: Instant,
    ) -> Result<Option<Arrived<AttemptRow>>> {
        let select = sql!("attempts.id, submitter, attempts.created_at, expires_at,")
            .then(Score::COLUMNS)
            .then(",")
            .then(SetRow::COLUMNS)
            .then("FROM attempts JOIN sets ON sets.id = attempts.set_id")
            .with("WHERE attempts.id = ? AND name IS NOT NULL", params![id])
            .within(visibility);
        self.database.read_on_arrival(select, arrived).await
    }
}

/// Counts the attempt against each limit. Counting locks the row, so of two attempts that race for
/// the last place, the second sees the first.
async fn admit(
    session: &mut Session,
    id: &str,
    new: &NewAttempt<'_>,
) -> Result<Option<NotStarted>> {
    if let Some(key) = new.key
        && let Some(earlier) = idempotency::take(session, key, id).await?
    {
        return Ok(Some(NotStarted::Repeated(earlier)));
    }

    let count_in_set = sql!(
        "UPDATE sets SET attempts = attempts + 1 WHERE id = ? AND name IS NOT NULL \
         RETURNING attempts",
        new.set.id
    );
    match session.query::<(i64,)>(count_in_set).await?.pop() {
        None => return Ok(Some(NotStarted::SetIsDeleted)),
        Some((of_set,)) if of_set > new.most.of_set => return Ok(Some(NotStarted::SetIsFull)),
        Some(_) => {}
    }

    let count_for_entrant = sql!(
        "INSERT INTO entrants (set_id, submitter, attempts) VALUES (?, ?, 1) \
         ON CONFLICT (set_id, submitter) DO UPDATE SET attempts = entrants.attempts + 1 \
         RETURNING attempts",
        new.set.id,
        new.submitter
    );
    let (of_entrant,): (i64,) = only(session.query(count_for_entrant).await?)?;
    if of_entrant > 1 {
        return Ok((of_entrant > new.most.of_entrant).then_some(NotStarted::NoAttemptLeft));
    }

    let count_entrant =
        sql!("UPDATE sets SET entrants = entrants + 1 WHERE id = ? RETURNING entrants", new.set.id);
    let (entrants,): (i64,) = only(session.query(count_entrant).await?)?;
    Ok((entrants > new.most.entrants).then_some(NotStarted::SetIsFull))
}

async fn insert(session: &mut Session, id: String, new: &NewAttempt<'_>) -> Result<AttemptRow> {
    let NewAttempt { set, submitter, owner, .. } = new;
    let expiry = FromNow(set.terms.time_limit_ms * 1000);
    let insert = sql!(
        "INSERT INTO attempts (id, set_id, submitter, owner, unsolved, created_at, expires_at)"
    )
    .then("VALUES")
    .list(params![id, set.id, submitter, owner, set.terms.count, NOW, expiry])
    .then("RETURNING created_at, expires_at");
    let (created_at, expires_at) = only(session.query(insert).await?)?;
    let score = Score { unsolved: set.terms.count, wrong: 0, moves: 0, elapsed: Micros(0) };
    let set = SetRow::clone(set);
    Ok(AttemptRow { id, set, submitter: submitter.clone(), created_at, expires_at, score })
}
