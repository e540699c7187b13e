//! A command beside a game's operations.

use clap::{ArgMatches, Command};

use crate::cli::exit::Exit;
use crate::operation::Registration;

pub(in crate::cli) struct Extra {
    pub game: &'static Registration,
    pub command: fn() -> Command,
    pub run: fn(&ArgMatches) -> anyhow::Result<Exit>,
}
