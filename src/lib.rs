//! Solvers for five games, and the service that runs them.
//!
//! As a library, [`call`] runs any operation of the HTTP API with no server and no database.

mod cli;
mod games;
mod library;
mod search;

pub use cli::run_command_line;
pub use games::common::Invalid;
pub use library::{Reply, call};
pub use search::Budget;
