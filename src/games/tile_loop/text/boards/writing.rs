//! Writing a puzzle.

use std::fmt::{self, Display};

use super::limit;
use crate::games::tile_loop::rules::Puzzle;

/// Writes `n T` and the tiles where that can hold the puzzle, or else a bare grid. No format has a
/// goal, so the tiles are renamed to make it reading order; the solutions stay the same.
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max_moves() {
            Some(limit) if self.height() == self.width() => {
                writeln!(f, "{} {limit}", self.height())?
            }
            Some(limit) => writeln!(f, "{} {limit}", limit::KEY)?,
            None => {}
        }
        for row in self.board().grid() {
            let tiles: Vec<String> = row.iter().map(u32::to_string).collect();
            writeln!(f, "{}", tiles.join(" "))?;
        }
        Ok(())
    }
}
