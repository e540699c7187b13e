//! `solvery yote tune`: refitting the evaluation's weights.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, Command};

use super::flags::seed;
use super::self_play::{self, Usual};
use crate::cli::exit::Exit;
use crate::games::yote::TexelTuner;
use crate::search::Budget;

pub(super) fn command() -> Command {
    Command::new("tune")
        .about("Fit the engine's weights to its own games, and print them as source")
        .args(self_play::flags(Usual { games: "1000", most_games: 20_000, nodes: "2000" }))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let mut tuner = TexelTuner::new(seed(matches)?.get());
    let budget = Budget::new(Duration::MAX);
    self_play::each_round(matches, |games, nodes| Ok(tuner.round(games, nodes, &budget)))?;
    write!(io::stdout(), "{tuner}")?;
    Ok(Exit::Answered)
}
