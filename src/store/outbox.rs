//! Putting webhooks' messages into the outbox, in the transactions that accept and end their jobs.
//!
//! A message's row is made with its job or batch, and falls due with its end. It holds no body: a
//! finished job never changes, and is kept for as long as its message is pending.

use std::collections::{BTreeMap, BTreeSet};

use super::delivery::DeliveryStatus;
use super::error::Result;
use super::lifecycle::NewJob;
use super::session::Session;
use super::sql::{Insert, NOW, Param, Sql, params, sql};
use super::values::{Flag, hash_of};
use crate::webhook_url::WebhookUrl;

const INSERT_DELIVERIES: Insert = Insert {
    head: "INSERT INTO deliveries (target, is_batch, signer, url, host, receiver, family, \
        delivery_status)",
    on_conflict: "",
};

/// Of a row of `jobs`: it or its batch has a webhook.
pub(super) const HAS_WEBHOOK: &str = "CAST(CASE WHEN \
    EXISTS (SELECT 1 FROM deliveries WHERE target = jobs.id) \
    OR EXISTS (SELECT 1 FROM deliveries WHERE target = jobs.batch) THEN 1 ELSE 0 END AS BIGINT)";

/// Of a row of `deliveries`: its job or batch has ended, but it has not yet fallen due. A batch is
/// searched from the back, since its last job is the likeliest to be unfinished.
pub(super) const SHOULD_FALL_DUE: &str = "ended_at IS NULL \
    AND (SELECT id FROM jobs WHERE id = target AND finished_at IS NULL) IS NULL \
    AND (SELECT id FROM jobs WHERE batch = target AND finished_at IS NULL \
    ORDER BY batch DESC, id DESC LIMIT 1) IS NULL";

pub(super) const TARGETS_AT_A_TIME: usize = 512;

pub(super) async fn insert(session: &mut Session, jobs: &[&NewJob]) -> Result<()> {
    let mut rows = BTreeMap::new();
    for job in jobs {
        if let Some(url) = &job.webhook {
            rows.insert(&job.spec.id, row(job, &job.spec.id, url));
        }
        if let Some((batch, url)) = job.spec.batch.as_ref().zip(job.batch_webhook.as_ref()) {
            rows.entry(batch).or_insert_with(|| row(job, batch, url));
        }
    }
    session.insert(&INSERT_DELIVERIES, rows.into_values().collect()).await
}

fn row(NewJob { spec, .. }: &NewJob, target: &str, url: &WebhookUrl) -> Vec<Param> {
    let is_batch = Flag(target != spec.id);
    let signer = spec.owner.key_column();
    let hash = |kind, part: &str| hash_of(&format!("{kind} {signer} {part}"))[..16].to_owned();
    params![
        target,
        is_batch,
        spec.owner,
        url.with_credentials(),
        url.host(),
        hash("receiver", url.path_and_query()),
        hash("family", &url.pattern()),
        DeliveryStatus::Pending
    ]
}

/// Makes the messages of these jobs and batches due, if they have ended. True if any was.
pub(super) async fn release(session: &mut Session, targets: BTreeSet<&str>) -> Result<bool> {
    let targets = Vec::from_iter(targets);
    let mut is_any_due = false;
    for targets in targets.chunks(TARGETS_AT_A_TIME) {
        // Two transactions that end a batch's last two jobs would each see the other's as
        // unfinished. So they queue here, and the later one's next statement sees both.
        let lock = sql!("SELECT target FROM deliveries").append(among(targets));
        session.execute(lock.then("ORDER BY target").locking("FOR UPDATE")).await?;

        let update = sql!("UPDATE deliveries SET ended_at = ?, due_at = ?", NOW, NOW)
            .append(among(targets))
            .then("AND")
            .then(SHOULD_FALL_DUE)
            .then("RETURNING target");
        is_any_due |= !session.query::<()>(update).await?.is_empty();
    }
    Ok(is_any_due)
}

fn among(targets: &[&str]) -> Sql {
    sql!("WHERE target IN").any_of(targets)
}
