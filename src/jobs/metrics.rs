//! What Prometheus reads.

use std::sync::atomic::AtomicU64;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::house::HouseSlots;
use super::move_slots::MoveSlots;
use super::pool::Slots;
use crate::store::{Backlog, Ending, JobSpec};

/// Values never come from users, so the number of series is bounded.
type Labels<const N: usize> = [(&'static str, String); N];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Labels<2>, Counter>,
    jobs: Family<Labels<3>, Counter>,
    solve_seconds: Family<Labels<2>, Histogram>,
    queue_depth: Gauge,
    queue_age: Gauge<f64, AtomicU64>,
    workers: Gauge,
    busy_workers: Gauge,
    busy_move_workers: Gauge,
    house_moves: Gauge,
}

impl Metrics {
    pub(super) fn new() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let histograms: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(1e-5, 4.0, 14)));
        let mut registry = Registry::with_prefix("solvery");
        let all = &mut registry;
        Self {
            requests: add(all, "http_requests", "Requests answered", Family::default()),
            jobs: add(all, "jobs", "Searches that ended in this process", Family::default()),
            solve_seconds: add(all, "solve_seconds", "The time of those searches", histograms),
            queue_depth: add(all, "queue_depth", "Jobs queued in the database", Gauge::default()),
            queue_age: add(
                all,
                "queue_age_seconds",
                "The age of the oldest queued job",
                Gauge::default(),
            ),
            workers: add(all, "workers", "This process's slots for jobs", Gauge::default()),
            busy_workers: add(all, "busy_workers", "Slots for jobs in use", Gauge::default()),
            busy_move_workers: add(
                all,
                "busy_move_workers",
                "Slots for moves in use",
                Gauge::default(),
            ),
            house_moves: add(
                all,
                "house_moves",
                "House moves that have a slot or wait for one",
                Gauge::default(),
            ),
            registry,
        }
    }

    /// `route` is a pattern, not a path.
    pub fn count_request(&self, route: &str, status: &str) {
        self.requests.get_or_create(&[("route", route.into()), ("status", status.into())]).inc();
    }

    pub(super) fn count_job(&self, job: &JobSpec, ending: &Ending) {
        let game = ("game", job.game.clone());
        let operation = ("operation", job.operation.clone());
        if let Some(time) = ending.solve_time {
            self.solve_seconds
                .get_or_create(&[game.clone(), operation.clone()])
                .observe(time.seconds());
        }
        let status = ("status", <&str>::from(ending.status).into());
        self.jobs.get_or_create(&[game, operation, status]).inc();
    }

    pub(super) fn set_backlog(&self, backlog: Backlog) {
        self.queue_depth.set(backlog.jobs);
        self.queue_age.set(backlog.oldest.map_or(0.0, |created| created.elapsed().seconds()));
    }

    pub(super) fn set_slots(&self, job_slots: &Slots, move_slots: &MoveSlots, house: &HouseSlots) {
        self.workers.set(job_slots.count() as i64);
        self.busy_workers.set(job_slots.busy() as i64);
        self.busy_move_workers.set(move_slots.busy() as i64);
        self.house_moves.set(house.in_hand() as i64);
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
