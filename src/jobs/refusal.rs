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
    #[error("the server ran out of time or memory while making the puzzle; try again")]
    PuzzleNotMade,
    #[error("a player may have {0} unfinished games; finish or resign one first")]
    TooManyGames(u32),
    #[error("the arena is full, at {0} unfinished games")]
    ArenaFull(i64),
    /// A newer release may have written it.
    #[error("a stored game cannot be read: {0}")]
    Unreadable(String),
    #[error("the move's sender has hung up")]
    Abandoned,
    #[error("this Idempotency-Key was used for another request")]
    KeyReused,
    #[error("the search panicked")]
    Panicked,
    #[error(transparent)]
    Store(#[from] store::Error),
}
