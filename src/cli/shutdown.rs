//! Running a server or a worker until it is told to stop.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::task::JoinHandle;

use crate::jobs::Jobs;

/// Short of the 10 s after which Docker and most supervisors kill.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(8);

pub(super) struct Started {
    pub jobs: Arc<Jobs>,
    /// The task that answers requests.
    pub serving: Option<JoinHandle<()>>,
}

/// Start-up can wait long for a lock, so `stop` ends that too. A migration is then rolled back.
pub(super) async fn run_until(
    stop: impl Future<Output = ()>,
    start_up: impl Future<Output = Result<Started>>,
) -> Result<()> {
    let mut stop = pin!(stop);
    let started = tokio::select! {
        started = start_up => started?,
        () = &mut stop => {
            tracing::info!("stopping before start-up was over");
            return Ok(());
        }
    };
    stop.await;
    shut_down(started).await;
    Ok(())
}

async fn shut_down(Started { jobs, serving }: Started) {
    tracing::info!("stopping");
    jobs.shutdown.cancel();
    let drain = async {
        // Jobs are handed back meanwhile, so a slow client cannot keep them.
        if let Some(serving) = serving {
            _ = tokio::time::timeout(SHUTDOWN_WAIT / 2, serving).await;
        }
        jobs.drain().await;
    };
    if tokio::time::timeout(SHUTDOWN_WAIT, drain).await.is_err() {
        tracing::warn!("not every job was handed back; their leases will run out");
    }
}

/// Listens from the call on, so that a signal during start-up is not lost.
#[cfg(unix)]
pub(super) fn stop_signal() -> Result<impl Future<Output = ()>> {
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
pub(super) fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
