//! Solvers for five games, and the service that runs them.
//!
//! Each game is a typed library, with an example on its page: [`bimaru`], [`tile_loop`], [`yote`],
//! [`battleship`] and [`penguins`]. They share one shape. Input is parsed or built once, and
//! refused with an [`Invalid`] if it is wrong. A search runs on the calling thread under a
//! [`Budget`], and if that ends first, a [`Stopped`] says why. A budget can also lend it more
//! threads, and the precomputed [`Tables`].
//!
//! [`call`] runs any operation of the HTTP API from its JSON, with no server and no database.
//!
//! What is public keeps working in later releases. The exception is that some types implement
//! traits of utoipa or strum, for this crate's own use.

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
// Parts of the games and the budget serve only the server.
#![cfg_attr(not(feature = "service"), allow(dead_code, unused_imports))]

#[cfg(feature = "service")]
mod arena;
#[cfg(feature = "service")]
mod challenges;
mod cli;
mod contests;
mod games;
#[cfg(feature = "service")]
mod glicko;
#[cfg(feature = "service")]
mod http;
mod input;
#[cfg(feature = "service")]
mod jobs;
mod library;
mod operation;
#[cfg(feature = "service")]
mod ration;
#[cfg(feature = "service")]
mod rejection;
mod search;
#[cfg(feature = "service")]
mod sets;
mod spreadsheet;
#[cfg(feature = "service")]
mod store;
#[cfg(feature = "service")]
mod tls;
#[cfg(feature = "service")]
mod webhook_url;
#[cfg(feature = "service")]
mod webhooks;

pub use cli::run_command_line;
pub use games::{battleship, bimaru, penguins, tile_loop, yote};
pub use input::Invalid;
pub use library::{Reply, call};
pub use search::{Budget, Stopped, Tables};
