//! `solvery yote tune`: refitting the evaluation's weights.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, Command, value_parser};

use super::flags::{defaulted, number, seed, seed_flag};
use crate::cli::exit::Exit;
use crate::games::yote::TexelTuner;
use crate::search::Budget;

pub(super) fn command() -> Command {
    let count = |name, help, default: &'static str, most| {
        number(name, help).default_value(default).value_parser(value_parser!(u32).range(1..=most))
    };
    Command::new("tune")
        .about("Fit the engine's weights to its own games, and print them as source")
        .arg(count("rounds", "How often to play and refit", "4", 1000))
        .arg(count("games", "Games in each round", "1000", 20_000))
        .arg(count("nodes", "Positions searched for each move", "2000", 10_000_000))
        .arg(seed_flag())
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let [rounds, games, nodes] = ["rounds", "games", "nodes"].map(|name| defaulted(matches, name));
    let mut tuner = TexelTuner::new(seed(matches)?.get());
    let budget = Budget::new(Duration::MAX);
    for round in 1..=rounds {
        let positions = tuner.round(games, u64::from(nodes), &budget);
        eprintln!("round {round} of {rounds}: fitted to {positions} positions");
    }
    write!(io::stdout(), "{tuner}")?;
    Ok(Exit::Answered)
}
