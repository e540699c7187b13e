//! What a book says of each puzzle.

use crate::games::bimaru::rules::{Puzzle, Solution};

pub(crate) struct BookPuzzle {
    pub puzzle: Puzzle,
    pub solution: Solution,
    /// The name of its difficulty, and its score. A variant has none.
    pub grade: Option<(&'static str, u32)>,
}

impl BookPuzzle {
    /// The variants that it is, each by its published name and with its rule.
    pub(super) fn variants(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let variants = self.puzzle.variants();
        let weights = "a clue is the sum of the numbers under the ships in its row or column.";
        let segments = "a ship can lie only where its own shapes are drawn in grey.";
        let numbers = "a number in the grid is water, and counts the ship cells round it.";
        let all = [
            variants.weights.is_some().then_some(("Digital", weights)),
            variants.segments.is_some().then_some(("Retrograde", segments)),
            (!variants.numbers.is_empty()).then_some(("Battlemines", numbers)),
        ];
        all.into_iter().flatten()
    }

    /// Its grade, or else the variants that it is.
    pub(super) fn label(&self) -> String {
        match self.grade {
            Some((difficulty, score)) => format!("{difficulty} <small>score {score}</small>"),
            None => self.variants().map(|(name, _)| name).collect::<Vec<_>>().join(", "),
        }
    }
}
