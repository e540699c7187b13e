//! API keys. Only their hashes are kept.

use sqlx_macros::FromRow;

use super::error::Result;
use super::handle::Store;
use super::sql::{NOW, sql};
use super::values::{Flag, Time, hash_of, new_id, random_hex};

#[derive(Clone, Debug, FromRow)]
pub(crate) struct ApiKey {
    pub id: String,
    pub name: String,
    pub hash: String,
    /// It is an organiser's, and may make and delete sets.
    pub admin: Flag,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
}

impl ApiKey {
    const PREFIX: &str = "solvery_";

    pub fn could_be(secret: &str) -> bool {
        secret.starts_with(Self::PREFIX)
    }
}

impl Store {
    /// Gives the secret, or `None` if a live key has this name.
    pub async fn create_key(&self, name: &str, admin: bool) -> Result<Option<String>> {
        let secret = ApiKey::PREFIX.to_owned() + &random_hex::<24>();
        let insert = sql!(
            "INSERT INTO api_keys (id, name, hash, admin, created_at) VALUES (?, ?, ?, ?, ?) \
             ON CONFLICT DO NOTHING RETURNING id",
            new_id(),
            name,
            hash_of(&secret),
            Flag(admin),
            NOW
        );
        Ok(self.database.writes_any(insert).await?.then_some(secret))
    }

    /// False if no live key has this name.
    pub async fn revoke_key(&self, name: &str) -> Result<bool> {
        let update = sql!(
            "UPDATE api_keys SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL RETURNING id",
            NOW,
            name
        );
        self.database.writes_any(update).await
    }

    /// Revoked ones too, oldest first.
    pub async fn keys(&self) -> Result<Vec<ApiKey>> {
        let select =
            sql!("SELECT id, name, hash, admin, created_at, revoked_at FROM api_keys ORDER BY id");
        self.database.read(select).await
    }
}
