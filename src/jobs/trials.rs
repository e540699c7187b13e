//! Letting quick jobs past long ones.
//!
//! Nothing in a request says how long its search will take. So while the slots are stuck, queued
//! jobs are run briefly on a spare thread, first for a moment and then for longer, as in a
//! multilevel feedback queue. A job that ends in that time is done. The others keep their turns.

use std::sync::Arc;
use std::time::Duration;

use strum::EnumCount;

use super::handle::Jobs;
use super::running::{Panicked, Searched};
use super::submission::task_of;
use super::supervision::ending_of;
use crate::store::{Attempt, First, JobSpec, Topic, Trial};

/// Each level has a slot of its own, so a first trial never waits for a second.
pub(super) struct Level {
    trial: Trial,
    length: Duration,
    /// How long the slots must have been stuck.
    patience: Duration,
    /// The jobs that share one write.
    at_a_time: usize,
    /// Picks go round these orders.
    orders: &'static [First],
}

pub(super) static LEVELS: [Level; Trial::COUNT] = [
    Level {
        trial: Trial::First,
        length: Duration::from_millis(10),
        patience: Duration::from_millis(25),
        at_a_time: 8,
        orders: &[First::InTurn],
    },
    Level {
        trial: Trial::Second,
        length: Duration::from_millis(250),
        patience: Duration::from_millis(25),
        at_a_time: 1,
        // A job that has just come would otherwise wait out the trials of a whole backlog.
        orders: &[First::InTurn, First::Newest],
    },
    // While a batch is moving, trying each of its jobs would only slow the ones that run.
    Level {
        trial: Trial::SecondInBatch,
        length: Duration::from_millis(250),
        patience: Duration::from_secs(2),
        at_a_time: 1,
        orders: &[First::InTurn],
    },
];

impl Jobs {
    /// It never ends.
    pub(super) async fn hold_trials(self: Arc<Self>, level: &Level) {
        let mut queue = self.store.subscribe(Topic::Queue);
        for &first in level.orders.iter().cycle() {
            self.job_slots.stuck_for(level.patience).await;
            // The chores report a database that is away.
            let picked = self.store.pick_for_trial(level.trial, first, level.at_a_time).await;
            let attempts = picked.unwrap_or_default();
            if attempts.is_empty() {
                queue.next().await;
            }

            let mut any_failed = false;
            for attempt in attempts {
                match self.try_out(&attempt.spec, level.length).await.transpose() {
                    Some(outcome) => {
                        self.tasks.spawn(Arc::clone(&self).end_on_trial(attempt, outcome));
                    }
                    None => any_failed = true,
                }
            }
            if any_failed {
                self.store.announce_failed_trials();
            }
        }
    }

    /// The search has its real limits, so it gives the answer that it would give on a slot.
    async fn try_out(
        &self,
        spec: &JobSpec,
        length: Duration,
    ) -> Result<Option<Searched>, Panicked> {
        let limit = spec.time_limit();
        let spec = spec.clone();
        let mut search = self.trial_slots.take().await.start(limit, move |budget| {
            let task = task_of(&spec).ok()?;
            budget.on_trial(length, |budget| Searched::by(&*task, budget))
        });
        search.outcome().await
    }

    async fn end_on_trial(self: Arc<Self>, attempt: Attempt, outcome: Result<Searched, Panicked>) {
        let ending = ending_of(&attempt.spec, outcome, false);
        let attempt = Arc::new(attempt);
        // A worker may have claimed the job meanwhile, or its sender cancelled it.
        if self.persist(|| self.store.finish(&attempt, &ending)).await == Some(true) {
            self.metrics.count_job(&attempt.spec, &ending);
        }
    }
}
