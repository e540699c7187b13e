//! Idempotency keys, which make a repeated request give the first one's job.

use super::database::Session;
use super::sql::{Row, Sql, sql};
use super::{Job, Result, Store};

const LIFETIME_MICROS: i64 = 24 * 3600 * 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct IdempotencyKey {
    /// The API key's id, or empty on an open server.
    pub owner: String,
    pub name: String,
    pub request_hash: String,
}

/// What a key was first used for.
#[derive(Clone, Debug)]
pub(crate) struct Earlier {
    /// A job's id, or a batch's.
    pub target: String,
    pub request_hash: String,
}

impl Earlier {
    fn select(key: &IdempotencyKey) -> Sql {
        sql!(
            "SELECT target, request_hash FROM idempotency_keys WHERE owner = ? AND name = ? AND expires_at > NOW",
            &key.owner,
            &key.name
        )
    }

    fn read(row: &Row) -> Result<Self> {
        Ok(Self { target: row.get("target")?, request_hash: row.get("request_hash")? })
    }
}

impl Store {
    pub async fn earlier_use(&self, key: &IdempotencyKey) -> Result<Option<Earlier>> {
        self.database.read(Earlier::select(key)).await?.first().map(Earlier::read).transpose()
    }
}

/// Takes the key for `job`, or for its batch, unless it is in use.
pub(super) async fn take(
    session: &mut Session,
    key: Option<&IdempotencyKey>,
    job: &Job,
) -> Result<Option<Earlier>> {
    let Some(key) = key else { return Ok(None) };
    let take = sql!(
        "INSERT INTO idempotency_keys (owner, name, request_hash, target, expires_at) VALUES (?, ?, ?, ?, NOW + ?) \
         ON CONFLICT (owner, name) DO UPDATE \
         SET request_hash = excluded.request_hash, target = excluded.target, expires_at = excluded.expires_at \
         WHERE idempotency_keys.expires_at <= NOW RETURNING target",
        &key.owner,
        &key.name,
        &key.request_hash,
        job.batch.as_ref().unwrap_or(&job.id),
        LIFETIME_MICROS,
    );
    if !session.run(take).await?.is_empty() {
        return Ok(None);
    }
    session.run(Earlier::select(key)).await?.first().map(Earlier::read).transpose()
}
