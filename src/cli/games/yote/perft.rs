//! `solvery yote perft`: counting the leaves of the game tree.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};

use super::flags::{new_game, rule_flags};
use crate::cli::exit::Exit;
use crate::cli::games::flags::{defaulted, number};
use crate::games::yote::perft;
use crate::search::Budget;

pub(super) fn command() -> Command {
    let depth = Arg::new("depth").value_name("DEPTH").required(true).help("Plies, up to 20");
    let limit = number("time-limit-ms", "How long to count").default_value("600000");
    Command::new("perft")
        .about("Count the ways to play the first plies of a game")
        .arg(depth.value_parser(value_parser!(u8).range(..=20)))
        .args(rule_flags())
        .arg(limit.value_parser(value_parser!(u64)))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let budget = Budget::new(Duration::from_millis(defaulted(matches, "time-limit-ms")));
    let Ok(leaves) = perft(&new_game(matches)?, defaulted(matches, "depth"), &budget) else {
        eprintln!("solvery: the time ran out before the count was finished");
        return Ok(Exit::OutOfTime);
    };
    writeln!(io::stdout(), "{leaves}")?;
    Ok(Exit::Answered)
}
