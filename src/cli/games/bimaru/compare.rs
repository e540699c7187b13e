//! `solvery bimaru compare`: the search methods side by side.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};
use strum::VariantArray;

use super::files;
use crate::cli::exit::Exit;
use crate::cli::progress::Bar;
use crate::games::bimaru::{self, Method, Puzzle, SolveOptions};
use crate::search::Budget;

pub(super) fn command() -> Command {
    let number = |name: &'static str, default: &'static str| {
        Arg::new(name)
            .long(name)
            .value_name("N")
            .default_value(default)
            .value_parser(value_parser!(u64).range(1..))
    };
    Command::new("compare")
        .about("Print each method's mean time and nodes over some puzzles")
        .arg(files::argument().required(true))
        .arg(number("max-solutions", "1").help("How many solutions to look for"))
        .arg(number("time-limit-ms", "10000").help("The limit for each method on each puzzle"))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let number = |name| *matches.get_one::<u64>(name).expect("it has a default");
    let max_solutions = usize::try_from(number("max-solutions")).unwrap_or(usize::MAX);
    let limit = Duration::from_millis(number("time-limit-ms"));

    let puzzles = files::read(matches, max_solutions)?;
    let options = SolveOptions::default().with_max_solutions(max_solutions)?;
    let bar = Bar::new(Method::VARIANTS.len() * puzzles.len());
    let mut exit = Exit::Answered;
    let mut table =
        format!("{:<8}{:>10}{:>14}{:>14}\n", "method", "answered", "mean ms", "mean nodes");
    for &method in Method::VARIANTS {
        let options = options.clone().with_method(method);
        let mut totals = Totals::default();
        for (_, puzzle) in &puzzles {
            totals.measure(puzzle, &options, limit);
            bar.advance(|| ());
        }
        if totals.answered < totals.puzzles {
            exit = Exit::OutOfTime;
        }
        table += &totals.row(method);
    }
    drop(bar);
    io::stdout().write_all(table.as_bytes())?;
    Ok(exit)
}

/// What one method has spent on the puzzles so far.
#[derive(Default)]
struct Totals {
    puzzles: usize,
    answered: usize,
    time: Duration,
    nodes: u64,
}

impl Totals {
    fn measure(&mut self, puzzle: &Puzzle, options: &SolveOptions, limit: Duration) {
        let budget = Budget::new(limit);
        let began = Instant::now();
        let solutions = bimaru::solve_with(puzzle, options, &budget);
        self.time += began.elapsed();
        self.puzzles += 1;
        self.answered += usize::from(solutions.stopped().is_none());
        self.nodes += solutions.nodes();
    }

    fn row(&self, method: Method) -> String {
        let share = format!("{}/{}", self.answered, self.puzzles);
        let ms = self.time.as_secs_f64() * 1000.0 / self.puzzles as f64;
        let nodes = self.nodes as f64 / self.puzzles as f64;
        format!("{method:<8}{share:>10}{ms:>14.3}{nodes:>14.1}\n")
    }
}
