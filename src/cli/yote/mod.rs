//! Yote's commands that are not operations.

mod play;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::{Arg, ArgMatches, Command, value_parser};
use serde_json::{Value, json};

use super::{Exit, Extra};
use crate::games::yote::{Game, Switches, Tuner, perft};
use crate::search::{Budget, Seed};

pub(super) const EXTRAS: &[Extra] = &[
    Extra { game: "yote", command: play::command, run: play::run },
    Extra { game: "yote", command: perft_command, run: run_perft },
    Extra { game: "yote", command: tune_command, run: run_tune },
];

const SIZE_FLAGS: [(&str, &str); 3] =
    [("height", "Rows"), ("width", "Columns"), ("stones", "Each player's stones")];

fn number(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("N").help(help)
}

fn rule_flags() -> impl Iterator<Item = Arg> {
    let rules = Arg::new("rules").long("rules").alias("preset").value_name("RULES");
    let help = r#"standard, basic, extended, or switches such as '{"bonus": "none"}'"#;
    let sizes = SIZE_FLAGS.map(|(name, help)| number(name, help).value_parser(value_parser!(u32)));
    [rules.default_value("standard").help(help)].into_iter().chain(sizes)
}

/// The start of a game under the rules that the flags give.
fn new_game(matches: &ArgMatches) -> Result<Game> {
    let text: &String = matches.get_one("rules").expect("it has a default");
    let mut switches: Value = if text.trim_start().starts_with('{') {
        serde_json::from_str(text).context("--rules is not valid JSON")?
    } else {
        json!({ "preset": text })
    };
    for (name, _) in SIZE_FLAGS {
        if let Some(&value) = matches.get_one::<u32>(name) {
            switches[name] = value.into();
        }
    }
    let switches: Switches = serde_json::from_value(switches).context("--rules")?;
    Ok(Game::new(switches.resolve()?))
}

fn seed_flag() -> Arg {
    number("seed", "Repeats what is random").value_parser(value_parser!(u64))
}

fn seed(matches: &ArgMatches) -> Result<Seed> {
    let given = matches.get_one::<u64>("seed").map(|&number| Seed::try_from(number));
    Ok(given.transpose().map_err(|why| anyhow!(why))?.unwrap_or_else(Seed::random))
}

fn defaulted<T: Copy + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    *matches.get_one(name).expect("it is required or has a default")
}

fn perft_command() -> Command {
    let depth = Arg::new("depth").value_name("DEPTH").required(true).help("Plies, up to 20");
    let limit = number("time-limit-ms", "How long to count").default_value("600000");
    Command::new("perft")
        .about("Count the ways to play the first plies of a game")
        .arg(depth.value_parser(value_parser!(u8).range(..=20)))
        .args(rule_flags())
        .arg(limit.value_parser(value_parser!(u64)))
}

fn run_perft(matches: &ArgMatches) -> Result<Exit> {
    let budget = Budget::new(Duration::from_millis(defaulted(matches, "time-limit-ms")));
    let Ok(leaves) = perft(&new_game(matches)?, defaulted(matches, "depth"), &budget) else {
        eprintln!("solvery: the time ran out before the count was finished");
        return Ok(Exit::OutOfTime);
    };
    writeln!(io::stdout(), "{leaves}")?;
    Ok(Exit::Answered)
}

fn tune_command() -> Command {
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

fn run_tune(matches: &ArgMatches) -> Result<Exit> {
    let [rounds, games, nodes] = ["rounds", "games", "nodes"].map(|name| defaulted(matches, name));
    let (mut tuner, budget) = (Tuner::new(seed(matches)?.rng()), Budget::new(Duration::MAX));
    for round in 1..=rounds {
        let positions = tuner.round(games, u64::from(nodes), &budget);
        eprintln!("round {round} of {rounds}: fitted to {positions} positions");
    }
    write!(io::stdout(), "{tuner}")?;
    Ok(Exit::Answered)
}
