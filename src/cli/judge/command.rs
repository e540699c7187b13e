//! The flags of `judge`, and its steps: read, run, settle the claims, report.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::report::{Card, csv, score_table};
use super::verdict::CheckedRun;
use crate::cli::exit::Exit;
use crate::cli::programs::{Program, RunFlags};
use crate::cli::progress::Bar;
use crate::cli::puzzle_files::{Puzzle, read_puzzles};
use crate::cli::remarks::tell;
use crate::contests::ContestGame;
use crate::operation::{Checked, ContestPuzzle, HOUSE_LIMIT, Options, RankBy, Solvability};
use crate::search::Budget;

pub(in crate::cli) const NAME: &str = "judge";

#[derive(Args)]
struct Flags {
    /// Puzzles as text, JSON or JSON Lines, or a folder of such files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A program and its name, in quotes, once for each program. COMMAND is split as a shell would
    /// split it
    #[arg(long = "run", value_name = "NAME=COMMAND", required = true, value_parser = solver)]
    solvers: Vec<Solver>,
    #[command(flatten)]
    runs: RunFlags,
    /// How long our own solver may take to settle a claim that there is no solution
    #[arg(long, value_name = "N", default_value_t = HOUSE_LIMIT.as_millis() as u64, value_parser = value_parser!(u64).range(1..))]
    time_limit_ms: u64,
    /// Print a row for each run, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

#[derive(Clone)]
struct Solver {
    name: String,
    program: Program,
}

fn solver(text: &str) -> Result<Solver, String> {
    const SHAPE: &str = "give a name, = and a command, such as 'ada=python3 ada.py'";
    let (name, command) = text.split_once('=').ok_or(SHAPE)?;
    let name = Options::read_name(Some(name), "name").map_err(|fault| fault.to_string())?;
    let words = shlex::split(command).ok_or("the command has a quote that is not closed")?;
    let program = Program::of(words.into_iter().map(Into::into));
    Ok(Solver { name: name.ok_or(SHAPE)?, program: program.ok_or(SHAPE)? })
}

pub(in crate::cli) fn command() -> Command {
    Flags::augment_args(Command::new(NAME))
        .about("Run other people's programs on puzzles, and print their scores")
        .after_help(Program::HELP)
}

pub(in crate::cli) fn run(game: ContestGame, matches: &ArgMatches) -> Result<Exit> {
    let flags = Flags::from_arg_matches(matches)?;
    for (place, Solver { name, .. }) in flags.solvers.iter().enumerate() {
        let is_new = flags.solvers[..place].iter().all(|earlier| earlier.name != *name);
        ensure!(is_new, "two programs are named {name:?}");
    }
    let (files, puzzles) = read_puzzles(game, &flags.files)?;
    let runs = flags.run_all(&puzzles)?;
    let cards = flags.grade_all(&puzzles, runs);

    for Card { solver, grades } in &cards {
        for (file, grade) in files.iter().zip(grades) {
            grade.reason.iter().for_each(|reason| tell(&format!("{solver} on {file}"), reason));
        }
    }
    let counts_moves = game.contest.counts_moves;
    let report = match flags.csv {
        true => csv(&cards, &files, counts_moves),
        false => score_table(cards, counts_moves).into_bytes(),
    };
    io::stdout().write_all(&report)?;
    Ok(Exit::Answered)
}

impl Flags {
    /// Every program on the first puzzle, then on the second, and so on, so that a change in the
    /// machine's load falls on all alike.
    fn run_all(&self, puzzles: &[Puzzle]) -> Result<Vec<CheckedRun>> {
        let solvers = self.solvers.len();
        let count = puzzles.len() * solvers;
        let bar = Bar::new(count);
        self.runs.in_parallel(count, |number| {
            let puzzle = &*puzzles[number / solvers];
            let program = &self.solvers[number % solvers].program;
            let run = program.run(&puzzle.text(), self.runs.timeout)?;
            bar.advance(|| ());
            Ok(CheckedRun::new(run, puzzle))
        })
    }

    /// Only now does our own solver search, so that it slows no program.
    fn grade_all(&self, puzzles: &[Puzzle], runs: Vec<CheckedRun>) -> Vec<Card<'_>> {
        let mut cards: Vec<Card> = (self.solvers.iter())
            .map(|solver| Card { solver: &solver.name, grades: Vec::new() })
            .collect();
        let mut runs = runs.into_iter();
        for puzzle in puzzles {
            let on_puzzle: Vec<CheckedRun> = runs.by_ref().take(cards.len()).collect();
            let truth = self.settle(&**puzzle, &on_puzzle);
            for (card, run) in cards.iter_mut().zip(on_puzzle) {
                card.grades.push(run.grade(truth));
            }
        }
        cards
    }

    /// One program's solution settles the question. Otherwise we search, if any needs the answer.
    fn settle(&self, puzzle: &dyn ContestPuzzle, runs: &[CheckedRun]) -> Option<Solvability> {
        for run in runs {
            if let Checked::Solves { moves } = run.checked {
                return Some(Solvability::Solvable { moves });
            }
        }
        runs.iter().find(|run| run.checked == Checked::ClaimsUnsolvable)?;
        puzzle.solve(RankBy::Time, &Budget::new(Duration::from_millis(self.time_limit_ms))).ok()
    }
}
