//! The puzzles in an organiser's files, for `judge` and `sets create`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::files::Files;
use super::inputs::Input;
use super::remarks::tell;
use crate::contests::ContestGame;
use crate::operation::ContestPuzzle;

pub(super) type Puzzle = Box<dyn ContestPuzzle>;

/// The puzzles' names, and the puzzles. One that cannot be read refuses them all.
pub(super) fn read_puzzles(
    game: ContestGame,
    files: &[PathBuf],
) -> Result<(Vec<String>, Vec<Puzzle>)> {
    let mut puzzles = Vec::new();
    for source in Files::named_by(files)?.sources() {
        for Input { name, draft, .. } in source.inputs(game.solve()) {
            let read = draft.and_then(|draft| Ok(game.read(draft)?));
            let (puzzle, notes) = read.with_context(|| name.clone())?;
            notes.iter().for_each(|note| tell(&name, note));
            puzzles.push((name, puzzle));
        }
    }
    Ok(puzzles.into_iter().unzip())
}
