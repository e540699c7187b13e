//! Waking whoever waits for a change, in this process and in all the others.
//!
//! A signal only says "look again". Notices are lost across a reconnect and SQLite has none, so
//! a poll stands behind them.

use std::time::Duration;

use tokio::sync::mpsc;

use super::database::Database;
use super::waiters::{BATCH_END, CANCEL, CHANGE, END, GAME, PREPARED, Subscription, Waiters};
use super::{notices, polling};

const POLL_WITH_NOTICES: Duration = Duration::from_secs(1);
const POLL_WITHOUT_NOTICES: Duration = Duration::from_millis(40);
/// Nobody is in a hurry over a set, and the process that has the news is told at once.
const POLL_FOR_SETS: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Topic<'a> {
    /// There may be a job to claim.
    Queue,
    /// The running job with this id should stop.
    Cancel(&'a str),
    /// The job with this id has changed, if only in its progress.
    Change(&'a str),
    /// The job with this id has finished.
    End(&'a str),
    /// Every job of the batch with this id has finished. Only the poll finds that out.
    BatchEnd(&'a str),
    /// There may be a set to prepare.
    Sets,
    /// The set with this id is no longer in preparation.
    Prepared(&'a str),
    /// The arena's game with this id has changed.
    Game(&'a str),
    /// A webhook's message has fallen due.
    Outbox,
}

impl Topic<'_> {
    fn name(self) -> String {
        match self {
            Self::Queue => "queue".into(),
            Self::Cancel(id) => [CANCEL, id].concat(),
            Self::Change(id) => [CHANGE, id].concat(),
            Self::End(id) => [END, id].concat(),
            Self::BatchEnd(id) => [BATCH_END, id].concat(),
            Self::Sets => "sets".into(),
            Self::Prepared(id) => [PREPARED, id].concat(),
            Self::Game(id) => [GAME, id].concat(),
            Self::Outbox => "outbox".into(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Signals {
    waiters: Waiters,
    to_other_processes: Option<mpsc::UnboundedSender<String>>,
    poll: Duration,
}

impl Signals {
    pub fn start(database: &Database) -> Self {
        let waiters = Waiters::default();
        let to_other_processes = notices::start(database, &waiters);
        let poll = match to_other_processes {
            Some(_) => POLL_WITH_NOTICES,
            None => POLL_WITHOUT_NOTICES,
        };
        tokio::spawn(polling::watch_jobs(database.clone(), waiters.clone(), poll));
        tokio::spawn(polling::watch_batches(
            database.clone(),
            waiters.clone(),
            POLL_WITHOUT_NOTICES,
        ));
        tokio::spawn(polling::watch_games(database.clone(), waiters.clone(), poll));
        tokio::spawn(polling::watch_sets(database.clone(), waiters.clone(), POLL_FOR_SETS));
        Self { waiters, to_other_processes, poll }
    }

    pub fn subscribe(&self, topic: Topic) -> Subscription {
        let timer = match topic {
            // Only workers wait for these, so there are few enough to look for themselves.
            Topic::Queue | Topic::Cancel(_) => Some(self.poll),
            Topic::Change(_)
            | Topic::End(_)
            | Topic::BatchEnd(_)
            | Topic::Prepared(_)
            | Topic::Game(_)
            | Topic::Outbox => None,
            Topic::Sets => Some(POLL_FOR_SETS),
        };
        self.waiters.subscribe(topic.name(), timer)
    }

    pub fn announce(&self, topic: Topic) {
        let topic = topic.name();
        self.waiters.wake(&topic);
        if let Some(sender) = &self.to_other_processes {
            _ = sender.send(topic);
        }
    }
}
