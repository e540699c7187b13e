//! Commands of a game that are not operations, such as a game in the terminal.

use clap::{ArgMatches, Command};

use super::exit::Exit;

pub(super) struct Extra {
    pub game: &'static str,
    pub command: fn() -> Command,
    pub run: fn(&ArgMatches) -> anyhow::Result<Exit>,
}
