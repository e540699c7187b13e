//! The secrets that sign webhooks: one for each API key, and one for an open server.

use super::access::Owner;
use super::error::Result;
use super::handle::Store;
use super::session::only;
use super::sql::sql;
use super::values::{random_hex, stored_as};

/// It has no `Debug`, so that it cannot slip into a log.
pub(crate) struct WebhookSecret(pub Vec<u8>);

stored_as!(WebhookSecret => String, read: |text| Ok(WebhookSecret(hex::decode(text)?)));

impl Store {
    /// It is made when it is first needed.
    pub async fn webhook_secret(&self, owner: &Owner) -> Result<WebhookSecret> {
        let owner = owner.key_column();
        let select = sql!("SELECT secret FROM webhook_secrets WHERE owner = ?", owner);
        if let Some((secret,)) = self.database.read_first(select).await? {
            return Ok(secret);
        }
        // The update changes nothing, but makes the loser of a race return the winner's secret.
        let insert = sql!(
            "INSERT INTO webhook_secrets (owner, secret) VALUES (?, ?) \
             ON CONFLICT (owner) DO UPDATE SET owner = excluded.owner RETURNING secret",
            owner,
            random_hex::<32>()
        );
        let (secret,) = only(self.database.write(insert).await?)?;
        Ok(secret)
    }
}
