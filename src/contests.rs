//! The games on which solvers can be compared, and the reading of their puzzles.

use serde_json::value::RawValue;

use crate::games::GAMES;
use crate::input::Invalid;
use crate::input::text::quoted;
use crate::operation::{Contest, ContestPuzzle, Draft, Endpoint, Registration, Request};

/// A game that has sets, and a `judge` command.
#[derive(Clone, Copy)]
pub(crate) struct ContestGame {
    registration: &'static Registration,
    pub contest: &'static Contest,
}

impl ContestGame {
    pub fn of(registration: &'static Registration) -> Option<Self> {
        Some(Self { registration, contest: registration.contest.as_ref()? })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        GAMES.iter().copied().filter_map(Self::of)
    }

    pub fn named(name: &str) -> Result<Self, Invalid> {
        Self::all().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|game| format!("`{}`", game.name())).collect();
            let detail = format!("{} has no sets, expected {}", quoted(name), names.join(" or "));
            Invalid::new("invalid-value", detail)
        })
    }

    pub fn name(self) -> &'static str {
        self.registration.name
    }

    pub fn solve(self) -> Endpoint {
        Endpoint { game: self.registration, operation: self.contest.solve }
    }

    /// The puzzle of a request, which is refused wherever `solve` would refuse it, and what was
    /// skipped in its text.
    pub fn read(self, draft: Draft) -> Result<(Box<dyn ContestPuzzle>, Vec<String>), Invalid> {
        let puzzle = draft.fields.get("puzzle").cloned().unwrap_or_default();
        let request = Request::new(self.solve(), draft)?;
        Ok(((self.contest.read)(&puzzle)?, request.notes))
    }

    /// Reads what [`ContestPuzzle::json`] wrote, perhaps in a newer release.
    pub fn read_json(self, puzzle: &RawValue) -> Result<Box<dyn ContestPuzzle>, Invalid> {
        let puzzle = serde_json::from_str(puzzle.get())
            .map_err(|error| Invalid::new("invalid-value", error.to_string()))?;
        (self.contest.read)(&puzzle)
    }
}
