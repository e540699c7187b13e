//! The rounds of games that `tune` and `train` learn from.

use anyhow::Result;
use clap::{Arg, ArgMatches, value_parser};

use crate::cli::games::flags::{defaulted, number, seed_flag};

/// The defaults of a command's flags, and the most games that a round has memory for.
pub(super) struct Usual {
    pub games: &'static str,
    pub most_games: i64,
    pub nodes: &'static str,
}

pub(super) fn flags(usual: Usual) -> [Arg; 4] {
    let count = |name, help, default: &'static str, most| {
        number(name, help).default_value(default).value_parser(value_parser!(u32).range(1..=most))
    };
    [
        count("rounds", "How often to play and refit", "4", 1000),
        count("games", "Games in each round", usual.games, usual.most_games),
        count("nodes", "Positions searched for each move", usual.nodes, 10_000_000),
        seed_flag(),
    ]
}

/// `round` gets the games and the nodes, and gives the number of positions that it fitted to.
pub(super) fn each_round(
    matches: &ArgMatches,
    mut round: impl FnMut(u32, u64) -> Result<usize>,
) -> Result<()> {
    let [rounds, games, nodes] = ["rounds", "games", "nodes"].map(|name| defaulted(matches, name));
    for number in 1..=rounds {
        let positions = round(games, u64::from(nodes))?;
        eprintln!("round {number} of {rounds}: fitted to {positions} positions");
    }
    Ok(())
}
