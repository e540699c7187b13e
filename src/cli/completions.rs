//! `solvery completions SHELL`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::exit::Exit;

pub(super) const NAME: &str = "completions";

pub(super) fn command() -> Command {
    let shell = Arg::new("shell").value_name("SHELL").required(true).ignore_case(true);
    Command::new(NAME)
        .about("Print a script that lets a shell complete commands and flags")
        .after_help("For bash, put this in ~/.bashrc:\nsource <(solvery completions bash)")
        .arg(shell.value_parser(value_parser!(Shell)).help("The shell that will read the script"))
}

pub(super) fn run(mut root: Command, matches: &ArgMatches) -> Result<Exit> {
    let shell: Shell = *matches.get_one("shell").expect("clap requires it");
    // Not straight to standard output, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "solvery", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}
