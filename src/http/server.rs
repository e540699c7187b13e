//! Accepting connections, and dropping those that are slow or idle.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tower::ServiceExt;

use super::app::Shared;
use super::gate::Gate;
use super::keyring::Keyring;
use super::router::router;
use super::settings::Settings;
use crate::jobs::Jobs;
use crate::store::Store;

pub(crate) struct Server {
    listener: TcpListener,
    settings: Settings,
    gate: Gate,
}

impl Server {
    pub async fn bind(settings: Settings, store: &Store) -> Result<Self> {
        let keyring = Keyring::load(store).await?;
        let listener = TcpListener::bind(&settings.listen)
            .await
            .with_context(|| format!("cannot listen on {}", settings.listen))?;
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
    pub async fn run(self, jobs: Arc<Jobs>) {
        let Self { listener, settings, gate } = self;
        let shutdown = jobs.shutdown.clone();
        let timeout = settings.client_timeout;
        let places = Arc::new(Semaphore::new(settings.max_connections as usize));
        let app = Arc::new(Shared { jobs, settings, gate });
        let maintenance = {
            let app = Arc::clone(&app);
            async move { app.gate.maintain(&app.jobs.store).await }
        };
        tokio::spawn(shutdown.clone().run_until_cancelled_owned(maintenance));
        let router = router(app);
        let connections = GracefulShutdown::new();
        let next = async || {
            // The place comes first, so that connections past the limit wait in the kernel.
            let place = Arc::clone(&places).acquire_owned().await;
            (place, accept(&listener, timeout).await)
        };
        while let Some((place, (stream, peer))) = shutdown.run_until_cancelled(next()).await {
            let router = router.clone();
            let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                router.clone().oneshot(request)
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(timeout)
                .serve_connection(TokioIo::new(stream), service);
            let connection = connections.watch(connection);
            tokio::spawn(async move {
                _ = connection.await;
                drop(place);
            });
        }
        drop(listener);
        connections.shutdown().await;
    }
}

async fn accept(listener: &TcpListener, timeout: Duration) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                _ = stream.set_nodelay(true);
                drop_if_unread(&stream, timeout);
                return (stream, peer);
            }
            Err(error) => {
                // Usually the process is out of files, which time mends.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Has the kernel end a connection whose client has stopped reading.
fn drop_if_unread(stream: &TcpStream, timeout: Duration) {
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_user_timeout(Some(timeout));
    #[cfg(not(target_os = "linux"))]
    let _ = (stream, timeout);
}
