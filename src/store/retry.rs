//! Repeating a transaction that was rolled back through no fault of its own.

use std::time::Duration;

use super::error::{Fault, Result};

/// Runs `attempt`, which must be a whole transaction, a few times at most.
pub(super) async fn retrying<T, F: Future<Output = Result<T>>>(
    attempt: impl Fn() -> F,
) -> Result<T> {
    let mut attempts = 1;
    loop {
        match attempt().await {
            Err(error) if attempts < most_attempts(error.fault()) => {
                tracing::debug!(%error, "a transaction will be repeated");
            }
            outcome => return outcome,
        }
        // At random, so that transactions that collided do not collide again.
        tokio::time::sleep(Duration::from_millis(fastrand::u64(..5 << attempts))).await;
        attempts += 1;
    }
}

fn most_attempts(fault: Fault) -> u32 {
    match fault {
        Fault::Conflict => 5,
        // The next write begins by making what room can be made.
        Fault::NoSpace => 2,
        _ => 1,
    }
}
