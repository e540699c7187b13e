//! `solvery serve` and `solvery worker`: flags and start-up.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};

use super::compete::Compete;
use super::database::Database;
use super::exit::Exit;
use super::keys::Keys;
use super::logging::LogFormat;
use super::machine;
use super::sets::Sets;
use super::shutdown::{Started, run_until, stop_signal};
use super::table_folder::TableFolder;
use crate::arena::Arena;
use crate::games::table_recipes;
use crate::http;
use crate::input::duration;
use crate::jobs::{self, Jobs};
use crate::operation::Options;
use crate::search::{Tables, Unusable, cores};
use crate::sets::start_preparing;
use crate::store::Store;
use crate::webhook_url::{ListedHost, WebhookHosts};
use crate::webhooks::start_delivering;

#[derive(Subcommand)]
pub(super) enum Service {
    /// Serve the HTTP API and the front page, and run jobs
    Serve(Box<Serve>),
    /// Run jobs from the database, with no API
    Worker(Worker),
    /// Manage API keys
    Keys(Keys),
    /// Manage a server's puzzle sets
    #[command(subcommand)]
    Sets(Sets),
    /// Enter a program for a server's puzzle set, and print its standing
    Compete(Compete),
    /// Print the OpenAPI document
    Openapi,
}

// The flags of both `serve` and `worker`.
#[derive(Args)]
struct Process {
    #[command(flatten)]
    database: Database,
    /// Searches at once; 0 leaves jobs to other processes [default: the cores]
    #[arg(long, env = "SOLVERY_WORKERS", value_name = "N", value_parser = value_parser!(u16).range(..=4096))]
    workers: Option<u16>,
    /// Moves of the arena's house levels at once [default: half the cores]
    #[arg(long, env = "SOLVERY_HOUSE_WORKERS", value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    house_workers: Option<u16>,
    /// The cap on memory, which the process passes by at most 256 [default: 4096, or less if the
    /// container or the machine is small]
    #[arg(long, env = "SOLVERY_MEMORY_MB", value_name = "N")]
    memory_mb: Option<usize>,
    #[command(flatten)]
    tables: TableFolder,
    /// How long a silent worker keeps its job
    #[arg(long, env = "SOLVERY_LEASE", value_name = "TIME", default_value = "10s", value_parser = duration)]
    lease: Duration,
    /// Delete jobs this long after they finish, such as 30d [default: never]
    #[arg(long, env = "SOLVERY_RETENTION", value_name = "TIME", value_parser = duration)]
    retention: Option<Duration>,
    /// The hosts that webhooks may call, such as hooks.example.org,127.0.0.1:9000; one with no
    /// port stands for 80 and 443 [default: none]
    #[arg(long, env = "SOLVERY_WEBHOOK_HOSTS", value_name = "HOSTS", value_delimiter = ',')]
    webhook_hosts: Vec<ListedHost>,
    /// How logs are written to standard error; RUST_LOG sets their level
    #[arg(long, env = "SOLVERY_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Args)]
pub(super) struct Worker {
    #[command(flatten)]
    process: Process,
    /// An address for /healthz, /readyz and /metrics [default: none]
    // Not SOLVERY_LISTEN, which a worker may inherit from a server on the same machine.
    #[arg(long, env = "SOLVERY_WORKER_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,
}

#[derive(Args)]
pub(super) struct Serve {
    #[command(flatten)]
    http: http::Settings,
    #[command(flatten)]
    process: Process,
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
        match self {
            Self::Serve(serve) => block_on(serve.run())?,
            Self::Worker(worker) => block_on(worker.run())?,
            Self::Keys(keys) => block_on(keys.run())?,
            Self::Sets(sets) => sets.run()?,
            Self::Compete(compete) => compete.run()?,
            Self::Openapi => writeln!(std::io::stdout(), "{:#}", http::openapi_document())?,
        }
        Ok(Exit::Answered)
    }
}

fn block_on(work: impl Future<Output = Result<()>>) -> Result<()> {
    // The slots bound the blocking threads, so the runtime's own bound must not come first.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(16_384)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_background();
    outcome
}

impl Serve {
    async fn run(self) -> Result<()> {
        let stop = stop_signal()?;
        let settings = jobs::Settings {
            serves_requests: true,
            move_workers: self.move_workers.map_or(4 * cores(), usize::from),
            max_queue: self.max_queue as usize,
            max_time_limit_ms: self.max_time_limit_ms,
            ..self.process.start()
        };
        let start_up = async {
            let store = Store::open(&self.process.database.url).await?;
            let server = http::Server::bind(self.http, &store).await?;
            let (jobs, arena) = start_work(store, settings);
            let serving = tokio::spawn(server.run(Arc::clone(&jobs), arena));
            Ok(Started { jobs, serving: Some(serving) })
        };
        run_until(stop, start_up).await
    }
}

impl Worker {
    async fn run(self) -> Result<()> {
        let stop = stop_signal()?;
        let settings = self.process.start();
        let start_up = async {
            let store = Store::open(&self.process.database.url).await?;
            let monitor = match &self.listen {
                Some(address) => Some(http::Monitor::bind(address).await?),
                None => None,
            };
            let (jobs, _) = start_work(store, settings);
            let serving = monitor.map(|monitor| tokio::spawn(monitor.run(Arc::clone(&jobs))));
            tracing::info!(workers = jobs.settings.workers, "waiting for jobs");
            Ok(Started { jobs, serving })
        };
        run_until(stop, start_up).await
    }
}

fn start_work(store: Store, settings: jobs::Settings) -> (Arc<Jobs>, Arc<Arena>) {
    let jobs = Jobs::start(store, settings);
    start_preparing(&jobs);
    start_delivering(&jobs, http::compose_message);
    let arena = Arena::start(&jobs);
    (jobs, arena)
}

impl Process {
    /// Starts the log, and gives a worker's settings. It admits nothing, so those limits are nil.
    fn start(&self) -> jobs::Settings {
        self.log_format.start();
        let tables = self.tables.open(|warning| tracing::warn!("{warning}"));
        tables.iter().for_each(log_missing_tables);
        jobs::Settings {
            tables,
            workers: self.workers.map_or(cores(), usize::from),
            house_workers: self.house_workers.map_or(cores().div_ceil(2), usize::from),
            memory_mb: machine::memory_cap(self.memory_mb),
            lease: self.lease,
            retention: self.retention,
            webhook_hosts: WebhookHosts::of(&self.webhook_hosts),
            serves_requests: false,
            move_workers: 0,
            max_queue: 0,
            max_time_limit_ms: 0,
        }
    }
}

fn log_missing_tables(tables: &Tables) {
    let mut missing = Vec::new();
    for recipe in table_recipes() {
        match tables.glance_at(&recipe.kind) {
            Ok(()) => {}
            Err(Unusable::Missing) => missing.push(recipe.kind.name),
            // Asking for it has it reported.
            Err(_) => drop(tables.get(&recipe.kind)),
        }
    }
    if !missing.is_empty() {
        tracing::info!(
            folder = ?tables.folder(),
            missing = missing.join(" "),
            "searches are stronger with tables; `solvery tables build` makes them"
        );
    }
}
