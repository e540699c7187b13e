//! The flags that Yote's commands share.

use anyhow::{Result, anyhow};
use clap::{Arg, ArgMatches, value_parser};

use crate::cli::games::flags::number;
use crate::cli::table_folder::TableFolder;
use crate::games::yote::{Game, Switches};
use crate::search::{Resources, Seed};

const SIZE_FLAGS: [(&str, &str); 3] =
    [("height", "Rows"), ("width", "Columns"), ("stones", "Each player's stones")];

pub(super) fn rule_flags() -> impl Iterator<Item = Arg> {
    let rules = Arg::new("rules").long("rules").alias("preset").value_name("RULES");
    let help = "standard, basic, extended, or switches such as 'basic height=4', or as JSON";
    let sizes = SIZE_FLAGS.map(|(name, help)| number(name, help).value_parser(value_parser!(u32)));
    [rules.default_value("standard").help(help)].into_iter().chain(sizes)
}

/// The start of a game under the rules that the flags give.
pub(super) fn new_game(matches: &ArgMatches) -> Result<Game> {
    let text: &String = matches.get_one("rules").expect("it has a default");
    let mut switches = Switches::from_flag(text)?;
    let [height, width, stones] = SIZE_FLAGS.map(|(name, _)| matches.get_one(name).copied());
    switches.resize(height, width, stones);
    Ok(Game::new(switches.resolve()?))
}

pub(super) fn seed(matches: &ArgMatches) -> Result<Seed> {
    match matches.get_one::<u64>("seed") {
        Some(&number) => Seed::try_from(number).map_err(|why| anyhow!(why)),
        None => Ok(Seed::random()),
    }
}

/// For a command that has the flag `--tables`.
pub(super) fn resources(matches: &ArgMatches) -> Resources {
    let tables = TableFolder::named_in(matches);
    Resources::with_megabytes(Resources::DEFAULT_MEGABYTES).with_tables(tables)
}
