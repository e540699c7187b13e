//! Solvers for five games, and the service that runs them.
//!
//! As a library, [`call`] runs any operation of the HTTP API with no server and no database.

// Parts of the games and the budget serve only the server.
#![cfg_attr(not(feature = "service"), allow(dead_code, unused_imports))]

#[cfg(feature = "service")]
mod challenges;
mod cli;
mod games;
#[cfg(feature = "service")]
mod http;
mod input;
#[cfg(feature = "service")]
mod jobs;
mod library;
mod operation;
mod search;
#[cfg(feature = "service")]
mod store;

pub use cli::run_command_line;
pub use games::{battleship, bimaru, penguins, tile_loop, yote};
pub use input::Invalid;
pub use library::{Reply, call};
pub use search::{Budget, Stopped};
