//! The API keys, held in memory so that no request waits for the database to be let in.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::RwLock;

use crate::store::{ApiKey, Result, Store, hash_of};

/// Unknown keys cause at most one read in this time.
const RELOAD_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Keys {
    live: HashMap<String, Arc<ApiKey>>,
    /// There is a key, if only a revoked one.
    any: bool,
}

pub(super) struct Keyring {
    keys: RwLock<Keys>,
    loaded_at: tokio::sync::Mutex<Instant>,
}

impl Keyring {
    pub async fn load(store: &Store) -> Result<Self> {
        Ok(Self { keys: RwLock::new(read(store).await?), loaded_at: Instant::now().into() })
    }

    /// Makes the keys no older than this call. If the database is away, they stay as they are.
    pub async fn reload(&self, store: &Store) {
        let asked_at = Instant::now();
        let mut loaded_at = self.loaded_at.lock().await;
        if *loaded_at < asked_at {
            tokio::time::sleep(RELOAD_INTERVAL.saturating_sub(loaded_at.elapsed())).await;
            *loaded_at = Instant::now();
            if let Ok(keys) = read(store).await {
                *self.keys.write() = keys;
            }
        }
    }

    pub fn is_open(&self) -> bool {
        !self.keys.read().any
    }

    /// A key that is not known may be brand new, so it is looked up once more.
    pub async fn find(&self, secret: &str, store: &Store) -> Option<Arc<ApiKey>> {
        let hash = hash_of(secret);
        let known = || self.keys.read().live.get(&hash).cloned();
        if known().is_none() && ApiKey::could_be(secret) {
            _ = tokio::time::timeout(10 * RELOAD_INTERVAL, self.reload(store)).await;
        }
        known()
    }
}

async fn read(store: &Store) -> Result<Keys> {
    let all = store.keys().await?;
    let any = !all.is_empty();
    let live = all.into_iter().filter(|key| key.revoked_at.is_none());
    Ok(Keys { live: live.map(|key| (key.hash.clone(), Arc::new(key))).collect(), any })
}
