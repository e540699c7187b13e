//! The grades, as a score table or for a spreadsheet.

use std::cmp::Reverse;
use std::time::Duration;

use strum::VariantArray;

use super::verdict::{Grade, Verdict};
use crate::cli::columns::columns;
use crate::spreadsheet::Spreadsheet;

/// One program's grades, in the order of the puzzles.
pub(super) struct Card<'a> {
    pub solver: &'a str,
    pub grades: Vec<Grade>,
}

impl Card<'_> {
    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Grade> {
        self.grades.iter().filter(move |grade| grade.verdict == verdict)
    }

    fn moves(&self) -> usize {
        self.grades.iter().filter_map(|grade| grade.moves).sum()
    }

    /// Over its correct answers.
    fn time(&self) -> Duration {
        self.with(Verdict::Correct).map(|grade| grade.time).sum()
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1}", time.as_secs_f64() * 1000.0)
}

/// A row for each run.
pub(super) fn csv(cards: &[Card], files: &[String], counts_moves: bool) -> Vec<u8> {
    let mut sheet = Spreadsheet::new(&["solver", "file", "verdict", "ms", "moves"]);
    for Card { solver, grades } in cards {
        for (file, grade) in files.iter().zip(grades) {
            let moves = grade.moves.filter(|_| counts_moves).map(|moves| moves.to_string());
            let ms = milliseconds(grade.time);
            sheet.add_row(&[solver, file, grade.verdict.into(), &ms, &moves.unwrap_or_default()]);
        }
    }
    sheet.into_bytes()
}

/// A row for each program: the most correct first, then the fewest wrong, then the fastest.
pub(super) fn score_table(mut cards: Vec<Card>, counts_moves: bool) -> String {
    cards.sort_by_cached_key(|card| {
        let correct = card.with(Verdict::Correct).count();
        (Reverse(correct), card.with(Verdict::Wrong).count(), card.time())
    });
    let mut heading = vec!["solver"];
    heading.extend(Verdict::VARIANTS.iter().map(<&str>::from));
    heading.push("ms");
    heading.extend(counts_moves.then_some("moves"));

    let mut rows = vec![heading.into_iter().map(String::from).collect()];
    for card in &cards {
        let mut row = vec![card.solver.to_owned()];
        row.extend(Verdict::VARIANTS.iter().map(|&verdict| card.with(verdict).count().to_string()));
        row.push(milliseconds(card.time()));
        row.extend(counts_moves.then(|| card.moves().to_string()));
        rows.push(row);
    }
    columns(&rows, &[0])
}
