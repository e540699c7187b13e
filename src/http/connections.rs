//! Accepting connections, and dropping those that are slow or idle.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

/// Each connection's buffer, which a request's line and headers must fit in.
const BUFFER_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub connections: usize,
    pub timeout: Duration,
}

/// The other end of a request's connection. It is among the request's extensions.
#[derive(Clone)]
pub(super) struct Peer {
    pub address: SocketAddr,
    /// Cancelling it drops the connection.
    pub hang_up: CancellationToken,
}

pub(super) async fn bind(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

/// Ends after `shutdown`, once the requests in hand are answered.
pub(super) async fn serve(
    listener: TcpListener,
    router: Router,
    Limits { connections, timeout }: Limits,
    shutdown: CancellationToken,
) {
    let places = Arc::new(Semaphore::new(connections));
    let connections = GracefulShutdown::new();
    let next = async || {
        // The place comes first, so that connections past the limit wait in the kernel.
        let place = Arc::clone(&places).acquire_owned().await;
        (place, accept(&listener, timeout).await)
    };
    while let Some((place, (stream, address))) = shutdown.run_until_cancelled(next()).await {
        let router = router.clone();
        let hang_up = CancellationToken::new();
        let peer = Peer { address, hang_up: hang_up.clone() };
        let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(peer.clone());
            router.clone().oneshot(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(timeout)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        let connection = connections.watch(connection);
        tokio::spawn(async move {
            hang_up.run_until_cancelled(connection).await;
            drop(place);
        });
    }
    drop(listener);
    connections.shutdown().await;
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
