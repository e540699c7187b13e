//! The flags that the commands of more than one game have.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, value_parser};

pub(super) fn number(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("N").help(help)
}

pub(super) fn seed_flag() -> Arg {
    number("seed", "Repeats what is random").value_parser(value_parser!(u64))
}

pub(super) fn weights_file() -> Arg {
    Arg::new("file")
        .value_name("FILE")
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("Where to write the weights, after each round")
}

pub(super) fn defaulted<T: Copy + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    *matches.get_one(name).expect("it is required or has a default")
}
