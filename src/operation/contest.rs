//! What a game supplies so that other people's solvers can be compared on it, in sets and by `judge`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::entry::Entry;
use super::race::NoPuzzle;
use crate::input::{Fault, Invalid, StringList};
use crate::search::{Budget, Seed, Stopped};

pub(crate) struct Contest {
    /// The operation whose puzzles these are.
    pub solve: &'static Entry,
    /// Whether a solution has a length to be ranked by.
    pub counts_moves: bool,
    /// The field of an answer that holds a solution.
    pub answer_field: &'static str,
    pub starters: &'static [Starter],
    /// Reads the `puzzle` of a request for `solve`.
    pub read: fn(&Value) -> Result<Box<dyn ContestPuzzle>, Invalid>,
    /// Reads a request for the game's `generate`.
    pub generator: fn(&Value) -> Result<Generator, Invalid>,
}

pub(crate) type Generator =
    Box<dyn Fn(Seed, &Budget) -> Result<Box<dyn ContestPuzzle>, NoPuzzle> + Send + Sync>;

/// A set that every server has. Changing one affects only the servers that have not yet made it.
pub(crate) struct Starter {
    pub name: &'static str,
    pub rank_by: RankBy,
    /// The set's `generate`, as JSON.
    pub generate: &'static str,
}

/// What decides between entrants who have as many answers right, and as many wrong.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RankBy {
    #[default]
    Time,
    Moves,
}

/// A puzzle that is known to be well-formed.
pub(crate) trait ContestPuzzle: Send + Sync {
    /// As the `puzzle` of a request for `solve`.
    fn json(&self) -> Box<RawValue>;

    /// What a program is given to read, in the game's classic text wherever that can hold it.
    fn text(&self) -> String;

    /// Settles whether there is a solution, and to be ranked by moves looks for a short one.
    fn solve(&self, rank_by: RankBy, budget: &Budget) -> Result<Solvability, Stopped>;

    /// For a solution as a list, in the game's [`answer_field`](Contest::answer_field).
    fn check_list(&self, solution: &StringList) -> Result<Checked, Invalid>;

    /// For a program's output, read as `verify` reads an answer's file.
    fn check_output(&self, output: &str) -> Result<Checked, Invalid>;
}

/// How long our own solver may take over one puzzle of a contest.
pub(crate) const HOUSE_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solvability {
    /// `moves` is the length of a solution, or 0 in a game that has no moves.
    Solvable { moves: usize },
    /// This is a proof.
    Unsolvable,
}

/// What can be told of an answer without solving its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Checked {
    /// `moves` is 0 in a game that has no moves.
    Solves {
        moves: usize,
    },
    ClaimsUnsolvable,
    /// There is at least one fault. Those of a list point into the answer.
    Wrong(Vec<Fault>),
}

impl Checked {
    /// What is wrong with a claim that turns out to be false.
    pub const REFUTED: &str = "the answer says that there is no solution, but there is one";

    pub fn of_solution(faults: Vec<Fault>, moves: usize) -> Self {
        if faults.is_empty() { Self::Solves { moves } } else { Self::Wrong(faults) }
    }
}
