//! The command line.

#[cfg(feature = "service")]
mod client;
mod columns;
#[cfg(feature = "service")]
mod compete;
mod completions;
#[cfg(feature = "service")]
mod database;
mod exit;
mod files;
mod games;
mod inputs;
mod judge;
#[cfg(feature = "service")]
mod keys;
#[cfg(feature = "service")]
mod logging;
#[cfg(feature = "service")]
mod machine;
mod operate;
mod programs;
mod progress;
mod puzzle_files;
#[cfg(feature = "service")]
mod refused;
mod remarks;
#[cfg(feature = "service")]
mod remote_set;
#[cfg(feature = "service")]
mod service;
#[cfg(feature = "service")]
mod sets;
#[cfg(feature = "service")]
mod shutdown;
#[cfg(unix)]
mod signals;
mod table_folder;
mod tables;
mod typed;

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use crate::contests::ContestGame;
use crate::games::{GAMES, find, named};
use exit::Exit;
use games::extras;

/// Runs the `solvery` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    match dispatch(&command().get_matches()) {
        Ok(exit) => exit.into(),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("solvery: {}", with_causes(&error));
            Exit::BadInput.into()
        }
    }
}

/// Some errors quote their cause in their own message, which need not be said twice.
fn with_causes(error: &anyhow::Error) -> String {
    let mut message = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !message.ends_with(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    message
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|e| e.kind() == std::io::ErrorKind::BrokenPipe)
}

fn command() -> Command {
    let games = GAMES.iter().map(|game| {
        let extras = extras(game).map(|extra| (extra.command)());
        let judge = ContestGame::of(game).map(|_| judge::command());
        let operations = game.endpoints().map(operate::command);
        let commands: Vec<_> = operations.chain(extras).chain(judge).collect();
        let about = describe(&commands);
        Command::new(game.name).about(about).arg_required_else_help(true).subcommands(commands)
    });
    let command = Command::new("solvery");
    #[cfg(feature = "service")]
    let command = <service::Service as clap::Subcommand>::augment_subcommands(command);
    command
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .arg_required_else_help(true)
        .subcommand(tables::command())
        .subcommand(completions::command())
        .subcommands(games)
}

fn describe(commands: &[Command]) -> String {
    let needs_server = |command: &Command| {
        command.get_arguments().any(|flag| flag.get_id() == "server" && flag.is_required_set())
    };
    let names = |with_server: bool| {
        let chosen = commands.iter().filter(|command| needs_server(command) == with_server);
        chosen.map(Command::get_name).collect::<Vec<_>>().join(", ")
    };
    match names(true).as_str() {
        "" => format!("With no server: {}", names(false)),
        others => format!("With no server: {}; with one: {others}", names(false)),
    }
}

fn dispatch(matches: &ArgMatches) -> anyhow::Result<Exit> {
    #[cfg(feature = "service")]
    if matches.subcommand_name().is_some_and(<service::Service as clap::Subcommand>::has_subcommand)
    {
        return <service::Service as clap::FromArgMatches>::from_arg_matches(matches)?.run();
    }
    let (game, matches) = matches.subcommand().expect("clap requires a command");
    if game == completions::NAME {
        return completions::run(command(), matches);
    }
    if game == tables::NAME {
        return tables::run(matches);
    }
    let game = named(game).expect("clap knows only the games");
    let (name, matches) = matches.subcommand().expect("clap requires an operation");
    if let Some(game) = ContestGame::of(game).filter(|_| name == judge::NAME) {
        return judge::run(game, matches);
    }
    match extras(game).find(|extra| (extra.command)().get_name() == name) {
        Some(extra) => (extra.run)(matches),
        None => operate::run(find(game.name, name)?, matches),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_flags_of_a_command_clash() {
        super::command().debug_assert();
    }

    #[test]
    fn every_command_and_flag_has_help() {
        let mut commands = vec![super::command()];
        while let Some(command) = commands.pop() {
            let name = command.get_name();
            assert!(command.get_about().is_some(), "{name}");
            for flag in command.get_arguments() {
                let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
                assert!(help.starts_with(|c| c != '['), "{name} {}", flag.get_id());
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
