//! `solvery bimaru book`: new puzzles, or those of some files, set for printing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use super::files;
use crate::cli::exit::Exit;
use crate::cli::operate::{flag_of_request, with_flags};
use crate::cli::progress::Bar;
use crate::cli::remarks::tell;
use crate::games::bimaru::{self, BookPuzzle, Difficulty, Generated, Grade, Order, Recipe};
use crate::input::counted;
use crate::operation::{Endpoint, Fields, Options, Scalar};
use crate::search::{Budget, Seed, Stopped};

const MOST_PUZZLES: u16 = 1000;
const LONGEST_TITLE: usize = 60;
/// So many repeats in a row mean that the board has hardly any other solutions.
const MOST_REPEATS: usize = 200;

const DIFFICULTY_HELP: &str =
    "The grade. Unless this or a score is asked for, a third of the puzzles have each";

pub(super) fn command() -> Command {
    let count = Arg::new("count")
        .long("count")
        .value_name("N")
        .value_parser(value_parser!(u16).range(1..=i64::from(MOST_PUZZLES)))
        .required_unless_present("files")
        .conflicts_with("files")
        .help("How many puzzles to make");
    let title = Arg::new("title")
        .long("title")
        .value_name("TEXT")
        .default_value("Bimaru")
        .help("The title");
    let limit = Arg::new("time-limit-ms")
        .long("time-limit-ms")
        .value_name("N")
        .default_value("60000")
        .value_parser(value_parser!(u64).range(1..))
        .help("The limit for each puzzle");
    let of_generate = |scalar: Scalar| flag_of_request(&scalar).conflicts_with("files");
    Command::new("book")
        .about("Print a book of puzzles and their solutions, as one HTML file")
        .args([files::argument().help("Puzzles to set in place of new ones"), count, title, limit])
        .args(flags_of_generate().map(of_generate))
        .mut_arg("difficulty", |flag| flag.help(DIFFICULTY_HELP))
}

/// Those that say what to make.
fn flags_of_generate() -> impl Iterator<Item = Scalar> {
    let generate = Endpoint { game: &bimaru::GAME, operation: &bimaru::GENERATE };
    let says_what = |scalar: &Scalar| scalar.name != "format" && !Options::has(&scalar.name);
    generate.scalars().into_iter().filter(says_what)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let title: &String = matches.get_one("title").expect("it has a default");
    ensure!(title.chars().count() <= LONGEST_TITLE, "a title has up to {LONGEST_TITLE} characters");
    let limit = Duration::from_millis(*matches.get_one("time-limit-ms").expect("it has a default"));
    let puzzles = match matches.get_one::<u16>("count") {
        Some(&count) => new_puzzles(&read_order(matches)?, count.into(), limit),
        None => given_puzzles(matches, limit),
    };
    let puzzles = match puzzles {
        Err(error) if error.is::<Stopped>() => {
            tell("book", &format!("{error:#}; --time-limit-ms sets the limit for each puzzle"));
            return Ok(Exit::OutOfTime);
        }
        puzzles => puzzles?,
    };
    io::stdout().write_all(bimaru::book(title, &puzzles).as_bytes())?;
    Ok(Exit::Answered)
}

fn read_order(matches: &ArgMatches) -> Result<Order> {
    let fields = with_flags(Fields::new(), flags_of_generate(), matches)?;
    let order = bimaru::read_order(&fields.into())?;
    if !matches.contains_id("seed") {
        tell("book", &format!("--seed {} makes this book again", order.seed.get()));
    }
    Ok(order)
}

/// The easiest first. No two have the same solution, turned or mirrored.
fn new_puzzles(order: &Order, count: usize, limit: Duration) -> Result<Vec<BookPuzzle>> {
    let bar = Bar::new(count);
    let mut seeds = order.seed.rng();
    let mut seen = BTreeSet::new();
    let mut made: Vec<Generated> = Vec::new();
    let mut repeats = 0;
    while made.len() < count {
        let recipe = recipe_for(&order.recipe, made.len(), count);
        let seed = Seed::drawn(&mut seeds).get();
        let generated = bimaru::generate(&recipe, seed, &Budget::new(limit))?
            .map_err(|failure| anyhow!(order.reason(&failure)))?;
        if seen.insert(generated.solution().up_to_symmetry()) {
            repeats = 0;
            bar.advance(|| made.push(generated));
        } else if repeats < MOST_REPEATS {
            repeats += 1;
        } else {
            let found = counted(made.len(), "different puzzle");
            bail!("only {found} could be found; try a larger board or more ships");
        }
    }
    made.sort_by_key(|generated| (generated.difficulty(), generated.grade().score()));
    let entry = |generated: &Generated| BookPuzzle {
        puzzle: generated.puzzle().clone(),
        solution: generated.solution().clone(),
        grade: Some(summary(generated.grade())),
    };
    Ok(made.iter().map(entry).collect())
}

/// A book that is left to choose has as many puzzles of each grade.
fn recipe_for(asked: &Recipe, index: usize, count: usize) -> Recipe {
    if asked.says_how_hard() {
        return asked.clone();
    }
    asked.clone().with_difficulty(Difficulty::ALL[index * Difficulty::ALL.len() / count])
}

/// In the order given. Each must have exactly one solution.
fn given_puzzles(matches: &ArgMatches, limit: Duration) -> Result<Vec<BookPuzzle>> {
    let puzzles = files::read(matches, 2)?;
    let count = puzzles.len();
    ensure!(count <= MOST_PUZZLES.into(), "a book has up to {MOST_PUZZLES} puzzles, not {count}");
    let bar = Bar::new(count);
    let mut names_by_solution = BTreeMap::new();
    let mut entries = Vec::new();
    for (name, puzzle) in puzzles {
        let examined = bimaru::examine(&puzzle, &Budget::new(limit)).context(name.clone())?;
        let (solution, grade) = examined.context(name.clone())?;
        if let Some(twin) = names_by_solution.insert(solution.up_to_symmetry(), name.clone()) {
            let remark = format!("its solution is that of {twin}, perhaps turned or mirrored");
            bar.suspend(|| tell(&name, &remark));
        }
        let grade = grade.as_ref().map(summary);
        bar.advance(|| entries.push(BookPuzzle { puzzle, solution, grade }));
    }
    Ok(entries)
}

fn summary(grade: &Grade) -> (&'static str, u32) {
    (grade.difficulty().into(), grade.score())
}
