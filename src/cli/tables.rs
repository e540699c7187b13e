//! `solvery tables`: building and listing the precomputed tables.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};
use indicatif::DecimalBytes;

use super::columns::columns;
use super::exit::Exit;
use super::progress::Bar;
use super::remarks::tell;
use super::table_folder::TableFolder;
use crate::games::table_recipes;
use crate::input::text::quoted;
use crate::search::{Budget, TableRecipe, Tables, Unusable, cores};

pub(super) const NAME: &str = "tables";

pub(super) fn command() -> Command {
    let names = Arg::new("names")
        .value_name("NAME")
        .num_args(0..)
        .help("Only the tables whose names start so, and any that they are built from");
    let threads = Arg::new("threads")
        .long("threads")
        .value_name("N")
        .value_parser(value_parser!(u16).range(1..=Budget::MOST_THREADS as i64))
        .help("The threads to build with [default: the cores]");
    let build = Command::new("build").about("Compute the tables that are missing or damaged");
    let list = Command::new("list").about("Check each table, and show whether it is ready");
    Command::new(NAME)
        .about("Build or list the large tables that make searches stronger")
        .arg_required_else_help(true)
        .subcommand_required(true)
        .arg(TableFolder::flag().global(true))
        .subcommands([build.args([names, threads]), list])
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let (action, matches) = matches.subcommand().expect("clap requires one");
    let tables = TableFolder::named_in(matches)
        .context("there is no folder for the tables; name one with --tables or SOLVERY_TABLES")?;
    if action == "list" { list(&tables) } else { build(&tables, matches) }
}

fn list(tables: &Tables) -> Result<Exit> {
    let mut rows = vec![["Table", "Version", "Size", "State", "Holds"].map(String::from).to_vec()];
    let mut lacks_any = false;
    for TableRecipe { kind, about, .. } in table_recipes() {
        let state = tables.verify(&kind).map_or_else(|why| why.to_string(), |()| "ready".into());
        lacks_any |= state != "ready";
        let size = DecimalBytes(kind.bytes as u64).to_string();
        rows.push(vec![kind.name, kind.version.to_string(), size, state, about]);
    }
    let mut out = io::stdout();
    write!(out, "In {}:\n\n{}", tables.folder().display(), columns(&rows, &[0, 3, 4]))?;
    if lacks_any {
        writeln!(out, "\n`solvery tables build` makes those that are not ready.")?;
    }
    Ok(Exit::Answered)
}

fn build(tables: &Tables, matches: &ArgMatches) -> Result<Exit> {
    let names: Vec<&String> = matches.get_many("names").into_iter().flatten().collect();
    let recipes = chosen(&names)?;
    let threads = matches.get_one::<u16>("threads").map_or_else(cores, |&count| count.into());
    let budget = Budget::new(Duration::MAX).with_threads(threads).with_tables(tables);
    let folder = tables.folder().display();
    let cannot_write = || format!("cannot write to {folder}");

    let mut turn = None;
    let mut out = io::stdout();
    for (number, TableRecipe { kind, build, .. }) in (1..).zip(&recipes) {
        let mut state = tables.verify(kind);
        // Only now, so that a folder that is complete may be read-only.
        if state.is_err() && turn.is_none() {
            let on_wait = || tell(NAME, "waiting for another build in this folder");
            turn = Some(tables.take_turn_to_build(on_wait).with_context(cannot_write)?);
            state = tables.verify(kind);
        }
        let began = Instant::now();
        let done = match state {
            Ok(()) => "already there".to_owned(),
            Err(why) => {
                let bar = Bar::of_shares(&kind.name);
                let contents = build(&budget, &|share| bar.set_share(share));
                let contents = contents.with_context(|| format!("cannot build {}", kind.name))?;
                tables.store(kind, &contents).with_context(cannot_write)?;
                let size = DecimalBytes(kind.bytes as u64);
                let built = format!("built, {size} in {:.1} s", began.elapsed().as_secs_f64());
                match why {
                    Unusable::Missing => built,
                    _ => format!("{built}; it was {why}"),
                }
            }
        };
        writeln!(out, "[{number}/{}] {}: {done}", recipes.len(), kind.name)?;
    }
    writeln!(out, "The tables are in {folder}.")?;
    Ok(Exit::Answered)
}

/// The recipes that `names` pick out, or all if there are none, with those that they need.
fn chosen(names: &[&String]) -> Result<Vec<TableRecipe>> {
    let mut recipes = table_recipes();
    if names.is_empty() {
        return Ok(recipes);
    }
    let mut wanted = Vec::new();
    for name in names {
        let start = name.to_lowercase();
        let all = recipes.iter().map(|recipe| recipe.kind.name.clone());
        let picked: Vec<_> = all.filter(|full| full.starts_with(&start)).collect();
        ensure!(
            !picked.is_empty(),
            "there is no table {}; see `solvery tables list`",
            quoted(name)
        );
        wanted.extend(picked);
    }
    for recipe in recipes.iter().rev() {
        if wanted.contains(&recipe.kind.name) {
            wanted.extend(recipe.needs.clone());
        }
    }
    recipes.retain(|recipe| wanted.contains(&recipe.kind.name));
    Ok(recipes)
}
