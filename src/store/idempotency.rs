//! Idempotency keys, which make a repeated request give what the first one made.

use sqlx_macros::FromRow;

use super::access::Owner;
use super::error::Result;
use super::session::Session;
use super::sql::{FromNow, NOW, Sql, sql};
use super::values::Micros;

const LIFETIME: Micros = Micros::DAY;

#[derive(Clone, Debug)]
pub(crate) struct IdempotencyKey {
    pub owner: Owner,
    pub name: String,
    pub request_hash: String,
}

impl IdempotencyKey {
    pub(super) fn primary_key(&self) -> (&str, &str) {
        (self.owner.key_column(), &self.name)
    }
}

/// What a key was first used for.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct Earlier {
    /// The id of a job, a batch or an attempt.
    pub target: String,
    pub request_hash: String,
}

pub(super) fn select_earlier(key: &IdempotencyKey) -> Sql {
    sql!(
        "SELECT target, request_hash FROM idempotency_keys \
         WHERE owner = ? AND name = ? AND expires_at > ?",
        key.owner.key_column(),
        key.name,
        NOW
    )
}

/// Takes the key for what has the id `target`, unless it is in use.
pub(super) async fn take(
    session: &mut Session,
    key: &IdempotencyKey,
    target: &str,
) -> Result<Option<Earlier>> {
    // One statement, so of two processes that race for a key, exactly one gets a row back.
    let take = sql!(
        "INSERT INTO idempotency_keys (owner, name, request_hash, target, expires_at) \
         VALUES (?, ?, ?, ?, ?) ON CONFLICT (owner, name) DO UPDATE \
         SET request_hash = excluded.request_hash, target = excluded.target, \
         expires_at = excluded.expires_at WHERE idempotency_keys.expires_at <= ? RETURNING target",
        key.owner.key_column(),
        key.name,
        key.request_hash,
        target,
        FromNow(LIFETIME.0),
        NOW,
    );
    if !session.query::<()>(take).await?.is_empty() {
        return Ok(None);
    }
    Ok(session.query(select_earlier(key)).await?.pop())
}
