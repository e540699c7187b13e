//! `solvery bimaru compare`: the search methods side by side.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command, value_parser};
use serde_json::Value;

use super::inputs::{self, Input};
use super::progress::Bar;
use super::{Exit, Extra};
use crate::games;
use crate::operation::Fields;
use crate::operation::{Endpoint, Request};
use crate::search::Budget;

const METHODS: [&str; 5] = ["auto", "dfs", "bfs", "greedy", "astar"];

pub(super) const EXTRAS: &[Extra] = &[Extra { game: "bimaru", command, run }];

fn command() -> Command {
    let files = Arg::new("files").value_name("FILE").num_args(1..).required(true);
    let number = |name: &'static str, default: &'static str| {
        Arg::new(name)
            .long(name)
            .value_name("N")
            .default_value(default)
            .value_parser(value_parser!(u64).range(1..))
    };
    Command::new("compare")
        .about("Print each method's mean time and nodes over some puzzles")
        .arg(files.value_parser(value_parser!(PathBuf)).help("Text, JSON or JSON Lines"))
        .arg(number("max-solutions", "1").help("How many solutions to look for"))
        .arg(number("time-limit-ms", "10000").help("The limit for each method on each puzzle"))
}

fn run(matches: &ArgMatches) -> Result<Exit> {
    let solve = games::find("bimaru", "solve")?;
    let number = |name| *matches.get_one::<u64>(name).expect("it has a default");
    let inputs = matches
        .get_many::<PathBuf>("files")
        .into_iter()
        .flatten()
        .flat_map(|file| inputs::read(file));
    let puzzles = inputs
        .map(|input| read(solve, input, number("max-solutions")))
        .collect::<Result<Vec<_>>>()?;
    let (bar, mut exit) = (Bar::new(METHODS.len() * puzzles.len()), Exit::Answered);
    let mut table =
        format!("{:<8}{:>10}{:>14}{:>14}\n", "method", "answered", "mean ms", "mean nodes");
    for method in METHODS {
        let (mut answered, mut time, mut nodes) = (0, Duration::ZERO, 0.0);
        for mut fields in puzzles.iter().cloned() {
            fields.insert("method".into(), method.into());
            let budget = Budget::new(Duration::from_millis(number("time-limit-ms")));
            let answer = Request::new(solve, fields)?.task.run(&budget);
            answered += usize::from(answer.stopped.is_none());
            time += answer.solve_time;
            nodes += serde_json::from_str::<Value>(answer.result.get())?["nodes"]
                .as_f64()
                .unwrap_or_default();
            bar.advance(|| ());
        }
        if answered < puzzles.len() {
            exit = Exit::OutOfTime;
        }
        let (share, count) = (format!("{answered}/{}", puzzles.len()), puzzles.len() as f64);
        let (ms, nodes) = (time.as_secs_f64() * 1000.0 / count, nodes / count);
        table += &format!("{method:<8}{share:>10}{ms:>14.3}{nodes:>14.1}\n");
    }
    drop(bar);
    io::stdout().write_all(table.as_bytes())?;
    Ok(exit)
}

/// A request that is known to be right, so that a bad file is refused before any search.
fn read(solve: Endpoint, Input { name, body }: Input, max_solutions: u64) -> Result<Fields> {
    let checked = body.and_then(|body| {
        let mut fields = body.into_fields(solve)?;
        fields.insert("max_solutions".into(), max_solutions.into());
        Request::new(solve, fields.clone())?;
        Ok(fields)
    });
    checked.context(name)
}
