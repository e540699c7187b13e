//! Moves between their arrival and their commit, which the database cannot yet answer for.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::store::{IdempotencyKey, JobRow, Owner};

/// While the database is away, moves past this many are answered but not kept.
const MOST_UNSTORED: usize = 10_000;
/// Nor are those past this size in all.
const MOST_UNSTORED_BYTES: usize = 8 << 20;

type KeyName = (Owner, String);

/// The move that an idempotency key made, and the request that it was for.
#[derive(Clone)]
pub(super) struct KeyedMove {
    pub job: JobRow,
    pub request_hash: String,
}

#[derive(Default)]
struct KeyEntry {
    requests: usize,
    made: Arc<OnceCell<KeyedMove>>,
}

#[derive(Default)]
struct Held {
    by_id: HashMap<String, JobRow>,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct Unstored {
    held: Mutex<Held>,
    by_key: Mutex<HashMap<KeyName, KeyEntry>>,
}

impl Unstored {
    pub fn job(&self, id: &str) -> Option<JobRow> {
        self.held.lock().by_id.get(id).cloned()
    }

    /// Makes the move readable until it is released. False if too many are held already.
    pub fn hold(&self, job: &JobRow) -> bool {
        let mut held = self.held.lock();
        let has_room = held.by_id.len() < MOST_UNSTORED && held.bytes < MOST_UNSTORED_BYTES;
        if has_room {
            held.bytes += job.bytes();
            held.by_id.insert(job.spec.id.clone(), job.clone());
        }
        has_room
    }

    pub fn release(&self, id: &str) {
        let mut held = self.held.lock();
        held.bytes -= held.by_id.remove(id).map_or(0, |job| job.bytes());
    }

    /// Joins the other requests in hand that have this key.
    pub fn share(&self, key: &IdempotencyKey) -> SharedKey<'_> {
        let name = (key.owner.clone(), key.name.clone());
        let mut keys = self.by_key.lock();
        let entry = keys.entry(name.clone()).or_default();
        entry.requests += 1;
        SharedKey { unstored: self, name, made: Arc::clone(&entry.made) }
    }
}

/// One request's share in an idempotency key.
pub(super) struct SharedKey<'a> {
    unstored: &'a Unstored,
    name: KeyName,
    /// One request fills it while the others wait. If that one is refused, the next tries.
    pub made: Arc<OnceCell<KeyedMove>>,
}

impl Drop for SharedKey<'_> {
    /// Only the last to leave removes the entry. Otherwise a newcomer could make a second entry,
    /// and play, while an earlier request still plays for the first.
    fn drop(&mut self) {
        let mut keys = self.unstored.by_key.lock();
        let entry = keys.get_mut(&self.name).expect("it stays while it has requests");
        entry.requests -= 1;
        if entry.requests == 0 {
            keys.remove(&self.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_shared_until_its_last_request_leaves() {
        let unstored = Unstored::default();
        let key =
            IdempotencyKey { owner: Owner::Anonymous, name: "k".into(), request_hash: "".into() };
        let refused = unstored.share(&key);
        let playing = unstored.share(&key);
        drop(refused);
        let newcomer = unstored.share(&key);
        assert!(Arc::ptr_eq(&playing.made, &newcomer.made));
        drop((playing, newcomer));
        assert!(unstored.by_key.lock().is_empty());
    }
}
