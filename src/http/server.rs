//! Starting the API's server.

use std::sync::Arc;

use anyhow::{Result, ensure};
use tokio::net::TcpListener;

use super::app::Shared;
use super::buffers::Buffers;
use super::connections::{self, Limits};
use super::gate::Gate;
use super::keyring::Keyring;
use super::router::router;
use super::settings::Settings;
use crate::arena::Arena;
use crate::jobs::Jobs;
use crate::store::Store;

const CONNECTIONS_PER_UNIT: usize = 2048;
const MOST_CONNECTIONS_BY_DEFAULT: usize = 10_000;

pub(crate) struct Server {
    listener: TcpListener,
    settings: Settings,
    gate: Gate,
}

impl Server {
    pub async fn bind(settings: Settings, store: &Store) -> Result<Self> {
        let keyring = Keyring::load(store).await?;
        let listener = connections::bind(&settings.listen).await?;
        let address = listener.local_addr()?;
        let loopback = address.ip().to_canonical().is_loopback();
        ensure!(
            loopback || settings.open || !keyring.is_open(),
            "with no API keys, anyone who can reach {address} could use this server; \
             run `solvery keys create NAME` first, or pass --open"
        );
        tracing::info!("listening on http://{address}");
        Ok(Self { listener, gate: Gate::new(keyring, loopback, &settings), settings })
    }

    /// Ends after shutdown, once the requests in hand are answered.
    pub async fn run(self, jobs: Arc<Jobs>, arena: Arc<Arena>) {
        let Self { listener, settings, gate } = self;
        let shutdown = jobs.shutdown.clone();
        let units = jobs.shares.request_units;
        let by_default = (units * CONNECTIONS_PER_UNIT).min(MOST_CONNECTIONS_BY_DEFAULT);
        let limits = Limits {
            connections: settings.max_connections.map_or(by_default, |most| most as usize),
            timeout: settings.client_timeout,
        };
        let buffers = Buffers::new(units, settings.client_timeout);
        let app = Arc::new(Shared { jobs, arena, settings, gate, buffers });
        let maintenance = {
            let app = Arc::clone(&app);
            async move { app.gate.maintain(&app.jobs.store).await }
        };
        tokio::spawn(shutdown.clone().run_until_cancelled_owned(maintenance));
        connections::serve(listener, router(app), limits, shutdown).await;
    }
}
