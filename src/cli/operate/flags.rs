//! The flags of an operation's command, most of which follow from its request.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use crate::cli::table_folder::TableFolder;
use crate::input::Invalid;
use crate::operation::{Endpoint, Fields, Kind, Options, Scalar, ScalarKind};
use crate::search::Resources;

const SERVER_HEADING: &str = "On a server";
const HAS_CLIENT: bool = cfg!(feature = "service");

pub(in crate::cli) fn command(endpoint: Endpoint) -> Command {
    let entry = endpoint.operation;
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let number = |name| Arg::new(name).long(name).value_name("N");

    let json = switch("json").help("Print the result as JSON, whatever the input");
    let text =
        switch("text").conflicts_with("json").help("Print the result as text, whatever the input");
    let jobs = number("jobs")
        .value_parser(value_parser!(u16).range(1..=1024))
        .help("Requests to run at once; the results keep their order [default: the cores, divided by --threads]");
    let memory = number("memory-mb")
        .value_parser(value_parser!(usize))
        .default_value(Resources::DEFAULT_MEGABYTES.to_string())
        .help("The memory that the searches on this machine share");
    let check_limit = endpoint.required_answer().map(|_| {
        number("time-limit-ms").value_parser(value_parser!(u64)).help("How long a check may search")
    });

    let (for_servers, of_request): (Vec<_>, Vec<_>) =
        endpoint.scalars().into_iter().partition(|scalar| Options::is_for_servers(&scalar.name));
    Command::new(entry.name)
        .about(entry.summary)
        .after_help(format!("A request as JSON:\n{}", entry.example))
        .args([files(endpoint), json, text, jobs, memory])
        .args(check_limit)
        .args(reads_tables(endpoint).then(TableFolder::flag))
        .args(of_request.iter().map(flag_of_request))
        .args(HAS_CLIENT.then(server))
        .args(for_servers.iter().map(flag_for_servers))
}

pub(super) fn reads_tables(Endpoint { game, operation }: Endpoint) -> bool {
    game.tables.is_some() && operation.kind != Kind::Instant
}

fn files(endpoint: Endpoint) -> Arg {
    let help = match endpoint.operation.answer_field {
        Some(_) => {
            "A puzzle and its answer as two text files, or requests as JSON, or a folder of those; \
             - is standard input"
        }
        None => {
            "Text, JSON or JSON Lines, or a folder of such files. - is standard input, as is none \
             unless flags are the whole request"
        }
    };
    Arg::new("files")
        .value_name("FILE")
        .num_args(0..)
        .value_parser(value_parser!(PathBuf))
        .help(help)
}

fn server() -> Arg {
    Arg::new("server")
        .long("server")
        .value_name("URL")
        .value_hint(ValueHint::Url)
        .env("SOLVERY_SERVER")
        .hide_env_values(true)
        .help_heading(SERVER_HEADING)
        .help(
            "Run on this server, such as http://localhost:8080; an empty URL runs here. If it \
             needs an API key, put that in SOLVERY_KEY",
        )
}

pub(in crate::cli) fn flag_of_request(scalar: &Scalar) -> Arg {
    flag(scalar).help(help(scalar).to_owned()).help_heading("Request")
}

/// Sets the fields whose flags were given, over any that are there.
pub(in crate::cli) fn with_flags(
    mut fields: Fields,
    scalars: impl Iterator<Item = Scalar>,
    matches: &ArgMatches,
) -> Result<Fields, Invalid> {
    for scalar in scalars {
        if let Some(spelling) = matches.get_one::<String>(&scalar.name) {
            scalar.set(&mut fields, spelling)?;
        }
    }
    Ok(fields)
}

fn flag_for_servers(scalar: &Scalar) -> Arg {
    let help = format!("{} (only with --server)", help(scalar));
    flag(scalar).help(help).help_heading(SERVER_HEADING).hide(!HAS_CLIENT)
}

fn help(scalar: &Scalar) -> &str {
    scalar.help.trim_end_matches('.')
}

fn flag(scalar: &Scalar) -> Arg {
    let flag = Arg::new(scalar.name.clone()).long(scalar.name.replace('_', "-"));
    match scalar.kind {
        ScalarKind::Switch => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        ScalarKind::Number => flag.value_name("N"),
        ScalarKind::Numbers => flag.value_name("N,N…"),
        ScalarKind::Text if scalar.choices.is_empty() => flag.value_name("TEXT"),
        ScalarKind::Text => {
            flag.value_name("NAME").value_parser(scalar.choices.clone()).ignore_case(true)
        }
    }
}
