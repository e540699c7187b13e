//! `solvery yote train`: training the evaluation's network.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::flags::{resources, seed};
use super::self_play::{self, Usual};
use crate::cli::exit::Exit;
use crate::cli::games::flags::weights_file;
use crate::cli::table_folder::TableFolder;
use crate::games::yote::NetworkTrainer;
use crate::search::{Budget, cores};

pub(super) fn command() -> Command {
    let afresh = Arg::new("afresh")
        .long("afresh")
        .action(ArgAction::SetTrue)
        .help("Start from random weights, and not from those in use");
    Command::new("train")
        .about("Train the engine's network on its own games, on every core")
        .args([weights_file(), afresh, TableFolder::flag()])
        .args(self_play::flags(Usual { games: "50000", most_games: 200_000, nodes: "700" }))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let file: &PathBuf = matches.get_one("file").expect("it is required");
    let cannot_write = || format!("cannot write to {}", file.display());
    let start =
        if matches.get_flag("afresh") { NetworkTrainer::afresh } else { NetworkTrainer::new };
    let mut trainer = start(seed(matches)?.get());
    // A wrong path must not come to light only after a round of many minutes.
    fs::File::options().create(true).append(true).open(file).with_context(cannot_write)?;

    let budget = Budget::sharing(Duration::MAX, &resources(matches)).with_threads(cores());
    self_play::each_round(matches, |games, nodes| {
        let positions = trainer.round(games, nodes, &budget)?;
        fs::write(file, trainer.file()).with_context(cannot_write)?;
        Ok(positions)
    })?;
    Ok(Exit::Answered)
}
