//! Taking messages from the outbox, and storing what came of each try.

use std::time::Duration;

use sqlx_macros::FromRow;

use super::access::Owner;
use super::delivery::{Delivery, DeliveryStatus};
use super::error::Result;
use super::handle::Store;
use super::outbox::{self, SHOULD_FALL_DUE, TARGETS_AT_A_TIME};
use super::retry::retrying;
use super::sql::{FromNow, NOW, Sql, params, sql};
use super::values::{Flag, Micros, Time};

/// The groups that a message is in, each within the next. No two kinds of group share a name.
#[derive(Clone, FromRow)]
pub(crate) struct Groups {
    /// One key's messages to one URL.
    pub receiver: String,
    /// Its messages to URLs that differ only in their ids.
    pub family: String,
    /// All its messages.
    pub account: String,
}

impl Groups {
    const COLUMNS: &str = "receiver, family, coalesce(signer, '') AS account";
}

/// A message that is due now or later.
#[derive(FromRow)]
pub(crate) struct Upcoming {
    pub target: String,
    #[sqlx(flatten)]
    pub groups: Groups,
    /// 0 if it is due.
    pub wait: Micros,
}

/// A message that this process has claimed for one try. It has no `Debug`, for its URL's sake.
#[derive(Clone, FromRow)]
pub(crate) struct Message {
    /// The id of the job or the batch.
    pub target: String,
    pub is_batch: Flag,
    pub signer: Owner,
    pub url: String,
    #[sqlx(flatten)]
    pub groups: Groups,
    /// With this one. It is also a fencing token.
    pub tries: i64,
    pub ended_at: Time,
    /// From `ended_at` to the claim.
    pub age: Micros,
}

/// What came of a try.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TryOutcome {
    Delivered,
    TryAgain { after: Duration, error: String },
    GiveUp { error: String },
}

impl Store {
    pub async fn delivery(&self, target: &str) -> Result<Delivery> {
        let select = sql!("SELECT")
            .then(Delivery::COLUMNS)
            .with("FROM deliveries WHERE target = ?", params![target]);
        Ok(self.database.read_first(select).await?.unwrap_or_default())
    }

    /// The next messages for a host, soonest first, but for those in any of the `busy` groups.
    pub async fn upcoming_messages(
        &self,
        host: &str,
        busy: &[&str],
        limit: usize,
    ) -> Result<Vec<Upcoming>> {
        let select = sql!("SELECT target, due_at - ? AS wait,", NOW)
            .then(Groups::COLUMNS)
            .with("FROM deliveries WHERE host = ? AND due_at IS NOT NULL", params![host])
            .append(none_of("AND receiver NOT IN", busy))
            .append(none_of("AND family NOT IN", busy))
            .append(none_of("AND coalesce(signer, '') NOT IN", busy));
        self.database.read(select.with("ORDER BY due_at LIMIT ?", params![limit as i64])).await
    }

    /// Gives those that are still due. No other process tries them until the `lease` is over.
    pub async fn claim_messages(&self, targets: &[&str], lease: Duration) -> Result<Vec<Message>> {
        let claim = sql!("WITH claimed AS MATERIALIZED (SELECT target FROM deliveries")
            .then("WHERE target IN")
            .any_of(targets)
            .with("AND due_at <= ?", params![NOW])
            .locking("FOR UPDATE SKIP LOCKED")
            .with(
                ") UPDATE deliveries SET tries = tries + 1, due_at = ? \
                 WHERE target IN (SELECT target FROM claimed) RETURNING \
                 target, is_batch, signer, url, tries, ended_at, ? - ended_at AS age,",
                params![FromNow(Micros::from(lease).0), NOW],
            )
            .then(Groups::COLUMNS);
        self.database.write(claim).await
    }

    pub async fn record_tries(&self, tries: &[(Message, TryOutcome)]) -> Result<()> {
        let mut in_lock_order = Vec::from_iter(tries);
        in_lock_order.sort_by_key(|(message, _)| &message.target);
        let attempt = || async {
            let mut session = self.database.begin().await?;
            for (message, outcome) in &in_lock_order {
                session.execute(record(message, outcome)).await?;
            }
            session.commit().await
        };
        retrying(attempt).await
    }

    /// A process of an earlier release ends jobs without a look at the outbox.
    pub async fn release_overlooked_messages(&self) -> Result<()> {
        let select = sql!("SELECT target FROM deliveries WHERE")
            .then(SHOULD_FALL_DUE)
            .with("LIMIT ?", params![TARGETS_AT_A_TIME as i64]);
        loop {
            let overlooked: Vec<(String,)> = self.database.read(select.clone()).await?;
            if overlooked.is_empty() {
                return Ok(());
            }
            let mut session = self.database.begin().await?;
            let targets = overlooked.iter().map(|(target,)| target.as_str()).collect();
            outbox::release(&mut session, targets).await?;
            session.commit().await?;
        }
    }

    /// Gives up the messages that no process has claimed for so long, unless their host is one of
    /// this process's own.
    pub async fn abandon_messages(&self, overdue: Duration, own_hosts: &[String]) -> Result<()> {
        let own_hosts: Vec<&str> = own_hosts.iter().map(String::as_str).collect();
        let since = FromNow(-Micros::from(overdue).0);
        let abandoned = sql!("SELECT target FROM deliveries WHERE due_at < ?", since)
            .append(none_of("AND host NOT IN", &own_hosts));
        // Looking first spares the write lock.
        if !self.database.finds_any(abandoned.clone().then("LIMIT 1")).await? {
            return Ok(());
        }
        let update = sql!(
            "UPDATE deliveries SET delivery_status = ?, due_at = NULL, last_error = ? \
             WHERE target IN (",
            DeliveryStatus::Failed,
            "no running process has had the host in its --webhook-hosts"
        );
        let update = update.append(abandoned).locking("FOR UPDATE SKIP LOCKED").then(")");
        self.database.write::<()>(update).await.map(drop)
    }
}

/// SQL has no empty list.
fn none_of(condition: &'static str, values: &[&str]) -> Sql {
    if values.is_empty() { Sql::default() } else { sql!(condition).any_of(values) }
}

/// A failure is dropped if another try has begun since. A success counts however late it comes.
fn record(Message { target, tries, .. }: &Message, outcome: &TryOutcome) -> Sql {
    let (status, due_at, error) = match outcome {
        TryOutcome::Delivered => (DeliveryStatus::Delivered, None, None),
        TryOutcome::TryAgain { after, error } => {
            (DeliveryStatus::Pending, Some(FromNow(Micros::from(*after).0)), Some(error))
        }
        TryOutcome::GiveUp { error } => (DeliveryStatus::Failed, None, Some(error)),
    };
    let update = sql!(
        "UPDATE deliveries SET delivery_status = ?, due_at = ?, last_error = ? WHERE target = ?",
        status,
        due_at,
        error,
        target
    );
    update.when("AND due_at IS NOT NULL AND tries = ?", error.map(|_| tries))
}
