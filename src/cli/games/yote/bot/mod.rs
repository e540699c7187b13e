//! `solvery yote bot`: playing in a server's arena with any UGI engine.

mod command;
mod engine;
mod replies;
mod seat;

pub(super) use command::{command, run};
