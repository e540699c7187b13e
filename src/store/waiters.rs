//! Who in this process waits for which topic.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;

// A topic's name is one of these and an id. Processes of other releases read the names too.
pub(super) const CHANGE: &str = "";
pub(super) const END: &str = "end:";
pub(super) const BATCH_END: &str = "batch:";
pub(super) const CANCEL: &str = "cancel:";
pub(super) const PREPARED: &str = "prepared:";
pub(super) const GAME: &str = "game:";

#[derive(Clone, Default)]
pub(super) struct Waiters(Arc<Mutex<HashMap<String, watch::Sender<()>>>>);

impl Waiters {
    /// With a `timer`, each wait also ends by itself.
    pub fn subscribe(&self, topic: String, timer: Option<Duration>) -> Subscription {
        let receiver = self.0.lock().entry(topic.clone()).or_default().subscribe();
        Subscription { receiver, topic, waiters: self.clone(), timer }
    }

    pub fn wake(&self, topic: &str) {
        if let Some(sender) = self.0.lock().get(topic) {
            sender.send_replace(());
        }
    }

    /// The ids that are waited for, in topics of one kind.
    pub fn ids(&self, kind: &str) -> Vec<String> {
        let topics = self.0.lock();
        let ids = topics.keys().filter_map(|topic| topic.strip_prefix(kind));
        // What is left of another kind's name is no id.
        ids.filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())).map(String::from).collect()
    }
}

pub(crate) struct Subscription {
    receiver: watch::Receiver<()>,
    topic: String,
    waiters: Waiters,
    timer: Option<Duration>,
}

impl Subscription {
    /// Ends when it is worth looking again.
    pub async fn next(&mut self) {
        match self.timer {
            Some(timer) => _ = tokio::time::timeout(timer, self.receiver.changed()).await,
            None => _ = self.receiver.changed().await,
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut waiters = self.waiters.0.lock();
        // Swapped out under the lock, or two that leave at once would each count the other.
        self.receiver = watch::channel(()).1;
        if waiters.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            waiters.remove(&self.topic);
        }
    }
}
