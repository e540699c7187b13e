//! Why a request that is right was not carried out.

use crate::store;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the queue is full, at {0} jobs")]
    QueueFull(usize),
    #[error("this server's queue holds {0} jobs, so a batch may have no more")]
    BatchTooLarge(usize),
    #[error("every slot for moves is in use")]
    MovesBusy,
    #[error("the move's sender has hung up")]
    Abandoned,
    #[error("this Idempotency-Key was used for another request")]
    KeyReused,
    #[error("the search panicked")]
    Panicked,
    #[error(transparent)]
    Store(#[from] store::Error),
}
