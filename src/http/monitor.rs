//! A worker's port, which has only its health and its metrics.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::extract::State;
use axum::http::Method;
use axum::routing::get;
use tokio::net::TcpListener;

use super::connections::{self, Limits};
use super::health;
use super::problem::Problem;
use crate::jobs::Jobs;

const LIMITS: Limits = Limits { connections: 100, timeout: Duration::from_secs(30) };

pub(crate) struct Monitor(TcpListener);

impl Monitor {
    pub async fn bind(address: &str) -> Result<Self> {
        let listener = connections::bind(address).await?;
        tracing::info!("listening on http://{}", listener.local_addr()?);
        Ok(Self(listener))
    }

    /// Ends after shutdown.
    pub async fn run(self, jobs: Arc<Jobs>) {
        let shutdown = jobs.shutdown.clone();
        let router = Router::new()
            .route("/healthz", get(health::healthz))
            .route("/readyz", get(async |jobs: State<Arc<Jobs>>| health::readiness(&jobs).await))
            .route("/metrics", get(async |jobs: State<Arc<Jobs>>| health::metrics_of(&jobs)))
            .fallback(async || {
                Problem::not_found("route; a worker has /healthz, /readyz and /metrics")
            })
            .method_not_allowed_fallback(async |method: Method| Problem::wrong_method(&method))
            .with_state(jobs);
        connections::serve(self.0, router, LIMITS, shutdown).await;
    }
}
