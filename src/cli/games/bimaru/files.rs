//! The puzzles in a command's files.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, value_parser};

use crate::cli::files::Files;
use crate::cli::inputs::Input;
use crate::cli::remarks::tell;
use crate::games::bimaru::{self, Puzzle};
use crate::operation::{Draft, Endpoint};

pub(super) fn argument() -> Arg {
    Arg::new("files")
        .value_name("FILE")
        .num_args(1..)
        .value_parser(value_parser!(PathBuf))
        .help("Text, JSON or JSON Lines, or a folder of such files")
}

/// Each with its name. All are read first, so that a bad file is refused before any search, as is
/// a puzzle too large to have `max_solutions` listed.
pub(super) fn read(matches: &ArgMatches, max_solutions: usize) -> Result<Vec<(String, Puzzle)>> {
    let solve = Endpoint { game: &bimaru::GAME, operation: &bimaru::SOLVE };
    let mut puzzles = Vec::new();
    for source in Files::named_by(matches.get_many("files").into_iter().flatten())?.sources() {
        for Input { name, draft, .. } in source.inputs(solve) {
            let Draft { fields, notes } = draft.with_context(|| name.clone())?;
            notes.into_sentences().iter().for_each(|note| tell(&name, note));
            let puzzle = bimaru::read_puzzle(solve, fields, max_solutions);
            puzzles.push((name.clone(), puzzle.context(name)?));
        }
    }
    Ok(puzzles)
}
