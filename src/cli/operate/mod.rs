//! `solvery GAME OPERATION`: an operation, run here or on a server.

mod answerer;
mod backlog;
mod flags;
mod in_order;
mod local;
mod printer;
#[cfg(feature = "service")]
mod remote;
mod run;

pub(super) use flags::{command, flag_of_request, with_flags};
pub(super) use run::run;
