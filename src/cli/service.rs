//! `solvery serve` and `solvery worker`: flags, start-up and shutdown.

use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum, value_parser};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::database::Database;
use super::exit::Exit;
use super::keys::Keys;
use crate::http;
use crate::jobs::{self, Jobs, cores};
use crate::operation::Options;
use crate::search::Resources;
use crate::store::Store;

/// Short of the 10 s after which Docker and most supervisors kill.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(8);

#[derive(Subcommand)]
pub(super) enum Service {
    /// Serve the HTTP API and the front page, and run jobs
    Serve(Box<Serve>),
    /// Run jobs from the database, with no HTTP
    Worker(Worker),
    /// Manage API keys
    Keys(Keys),
    /// Print the OpenAPI document
    Openapi,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(Args)]
pub(super) struct Worker {
    #[command(flatten)]
    database: Database,
    /// Searches at once; 0 leaves jobs to other processes [default: the cores]
    #[arg(long, env = "SOLVERY_WORKERS", value_name = "N", value_parser = value_parser!(u16).range(..=4096))]
    workers: Option<u16>,
    /// The memory of all running searches together
    #[arg(long, env = "SOLVERY_MEMORY_MB", value_name = "N", default_value_t = Resources::DEFAULT_MEGABYTES)]
    memory_mb: usize,
    /// How long a silent worker keeps its job
    #[arg(long, env = "SOLVERY_LEASE", value_name = "TIME", default_value = "10s", value_parser = http::duration)]
    lease: Duration,
    /// Delete jobs this long after they finish, such as 30d [default: never]
    #[arg(long, env = "SOLVERY_RETENTION", value_name = "TIME", value_parser = http::duration)]
    retention: Option<Duration>,
    /// How logs are written to standard error; RUST_LOG sets their level
    #[arg(long, env = "SOLVERY_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Args)]
pub(super) struct Serve {
    #[command(flatten)]
    http: http::Settings,
    #[command(flatten)]
    worker: Worker,
    /// Moves at once [default: four a core]
    #[arg(long, env = "SOLVERY_MOVE_WORKERS", value_name = "N", value_parser = value_parser!(u16).range(..=4096))]
    move_workers: Option<u16>,
    /// The most jobs that may be queued
    #[arg(long, env = "SOLVERY_MAX_QUEUE", value_name = "N", default_value_t = 100_000)]
    max_queue: u32,
    /// The most that a request's time_limit_ms may be
    #[arg(long, env = "SOLVERY_MAX_TIME_LIMIT_MS", value_name = "N", default_value_t = Options::DEFAULT_MAX_TIME_LIMIT_MS, value_parser = value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    max_time_limit_ms: u64,
}

impl Service {
    pub fn run(self) -> Result<Exit> {
        // The slots bound the blocking threads, so the runtime's own bound must not come first.
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(16_384)
            .enable_all()
            .build()?;
        let outcome = runtime.block_on(async {
            match self {
                Self::Serve(serve) => serve.run().await,
                Self::Worker(worker) => worker.run().await,
                Self::Keys(keys) => keys.run().await,
                Self::Openapi => Ok(writeln!(std::io::stdout(), "{:#}", http::openapi_document())?),
            }
        });
        runtime.shutdown_background();
        outcome.map(|()| Exit::Answered)
    }
}

impl Serve {
    async fn run(self) -> Result<()> {
        let settings = jobs::Settings {
            move_workers: self.move_workers.map_or(4 * cores(), usize::from),
            max_queue: self.max_queue.into(),
            max_time_limit_ms: self.max_time_limit_ms,
            ..self.worker.settings()
        };
        let stop = stop_signal()?;
        let store = self.worker.open().await?;
        let server = http::Server::bind(self.http, &store).await?;
        let jobs = Jobs::start(store, settings);
        let serving = tokio::spawn(server.run(Arc::clone(&jobs)));
        stop.await;
        shut_down(&jobs, serving).await;
        Ok(())
    }
}

impl Worker {
    async fn run(self) -> Result<()> {
        let stop = stop_signal()?;
        let settings = self.settings();
        let jobs = Jobs::start(self.open().await?, settings);
        tracing::info!(workers = jobs.settings.workers, "waiting for jobs");
        stop.await;
        shut_down(&jobs, async {}).await;
        Ok(())
    }

    /// A worker admits nothing, so its limits on admission are nil.
    fn settings(&self) -> jobs::Settings {
        jobs::Settings {
            workers: self.workers.map_or(cores(), usize::from),
            memory_mb: self.memory_mb,
            lease: self.lease,
            retention: self.retention,
            move_workers: 0,
            max_queue: 0,
            max_time_limit_ms: 0,
        }
    }

    async fn open(&self) -> Result<Store> {
        self.log_format.start_logging();
        Store::open(&self.database.url).await
    }
}

impl LogFormat {
    fn start_logging(self) {
        let filter = log_filter(&std::env::var("RUST_LOG").unwrap_or_default());
        let logs = tracing_subscriber::registry().with(filter);
        let output = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
        match self {
            Self::Text => logs
                .with(output.with_ansi(std::io::stderr().is_terminal()).with_target(false))
                .init(),
            Self::Json => logs.with(output.json().flatten_event(true)).init(),
        }
    }
}

/// Levels for all and for some modules, as in `info,solvery=debug`.
fn log_filter(text: &str) -> Targets {
    // An empty piece would be read as the level `error`.
    let pieces: Vec<&str> =
        text.split(',').map(str::trim).filter(|piece| !piece.is_empty()).collect();
    match pieces.join(",").parse() {
        Ok(filter) if !pieces.is_empty() => filter,
        _ => Targets::new().with_default(Level::INFO).with_target("sqlx", Level::ERROR),
    }
}

async fn shut_down(jobs: &Jobs, requests: impl Future) {
    tracing::info!("stopping");
    jobs.shutdown.cancel();
    let drain = async {
        // Jobs are handed back meanwhile, so a slow client cannot keep them.
        _ = tokio::time::timeout(SHUTDOWN_WAIT / 2, requests).await;
        jobs.drain().await;
    };
    if tokio::time::timeout(SHUTDOWN_WAIT, drain).await.is_err() {
        tracing::warn!("not every job was handed back; their leases will run out");
    }
}

/// Listens from the call on, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_the_log_filter_silences_nothing() {
        for text in ["", "info,", " , ", "solvery=loud", "warn, solvery=debug"] {
            assert!(log_filter(text).would_enable("solvery::jobs", &Level::INFO), "{text}");
        }
        assert!(!log_filter("warn").would_enable("solvery::jobs", &Level::INFO));
    }
}
