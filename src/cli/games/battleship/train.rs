//! `solvery battleship train`: learning to hunt, and to hide.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::cli::exit::Exit;
use crate::cli::games::flags::{defaulted, number, seed_flag, weights_file};
use crate::games::battleship::{HiderTrainer, HunterTrainer, MeanShots, Preset};
use crate::input::named;
use crate::search::{Budget, Seed, cores};

pub(super) fn command() -> Command {
    let hunter = Command::new("hunter")
        .about("Train the network that rates shots under the classic rules")
        .arg(weights_file())
        .args(flags("12800"));
    let preset = Arg::new("preset")
        .long("preset")
        .value_name("NAME")
        .default_value("classic")
        .value_parser(|name: &str| named::<Preset>(name).ok_or("there is no such preset"))
        .help("The rules");
    let hider = Command::new("hider")
        .about("Refit the habit by which hide places ships, and print it")
        .arg(preset)
        .args(flags("2000"));
    Command::new("train")
        .about("Learn to hunt or to hide from the engine's own games, on every core")
        .subcommand_required(true)
        .subcommands([hunter, hider])
}

fn flags(usual_games: &'static str) -> [Arg; 3] {
    let count = |most: i64| value_parser!(u32).range(1..=most);
    [
        number("rounds", "How many rounds to play").default_value("40").value_parser(count(10_000)),
        number("games", "Games in each round")
            .default_value(usual_games)
            .value_parser(count(1_000_000)),
        seed_flag(),
    ]
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let (learner, matches) = matches.subcommand().expect("one is required");
    let seed = matches.get_one("seed").copied().unwrap_or_else(|| Seed::random().get());
    let budget = Budget::new(Duration::MAX).with_threads(cores());
    if learner == "hider" {
        let preset: &Preset = matches.get_one("preset").expect("it has a default");
        let mut trainer = HiderTrainer::new(preset.rules(), seed);
        each_round(matches, |games, pace| Ok(trainer.round(games, pace, &budget)?))?;
        println!("{:.2?}", trainer.habit());
        return Ok(Exit::Answered);
    }

    let file: &PathBuf = matches.get_one("file").expect("it is required");
    let mut trainer = HunterTrainer::new(seed);
    each_round(matches, |games, pace| {
        let shots = trainer.round(games, pace, &budget)?;
        let written = fs::write(file, trainer.file());
        written.with_context(|| format!("cannot write to {}", file.display()))?;
        Ok(shots)
    })?;
    Ok(Exit::Answered)
}

/// `round` gets the games, and a pace that falls evenly from 1 towards 0.
fn each_round(
    matches: &ArgMatches,
    mut round: impl FnMut(usize, f64) -> Result<MeanShots>,
) -> Result<()> {
    let [rounds, games] = ["rounds", "games"].map(|name| defaulted::<u32>(matches, name));
    for done in 0..rounds {
        let shots = round(games as usize, 1.0 - f64::from(done) / f64::from(rounds))?;
        println!("round {} of {rounds}: {shots} shots", done + 1);
    }
    Ok(())
}
