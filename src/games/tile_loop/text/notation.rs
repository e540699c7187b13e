//! Writing moves, in our notation and in three others.

use std::fmt::{self, Display};

use serde::Deserialize;
use utoipa::ToSchema;

use crate::games::tile_loop::rules::{Axis, Move};
use crate::input::StringList;

/// Other ways of writing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopNotation)]
pub(crate) enum Notation {
    Codewars,
    Xyz,
    Sign,
}

impl Notation {
    pub fn write(self, moves: &[Move]) -> StringList {
        // No more than this are read from one word.
        let runs = moves.chunk_by(Move::eq).flat_map(|run| run.chunks(i8::MAX as usize));
        match self {
            Self::Codewars => moves.iter().copied().map(codewars).collect(),
            Self::Xyz => runs.map(|run| xyz(run[0], run.len())).collect(),
            Self::Sign => runs.map(|run| sign(run[0], run.len())).collect(),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.line(), letter(*self))
    }
}

fn letter(step: Move) -> char {
    match (step.axis, step.forward) {
        (Axis::Row, true) => 'r',
        (Axis::Row, false) => 'l',
        (Axis::Column, true) => 'd',
        (Axis::Column, false) => 'u',
    }
}

fn codewars(step: Move) -> String {
    format!("{}{}", letter(step).to_ascii_uppercase(), step.line())
}

fn xyz(step: Move, times: usize) -> String {
    let minus = if step.forward { "" } else { "-" };
    let axis = if step.axis == Axis::Row { 'R' } else { 'C' };
    format!("{minus}{times}{axis}{}", step.line())
}

fn sign(step: Move, times: usize) -> String {
    let unless_one = |number: usize| if number == 1 { String::new() } else { number.to_string() };
    let axis = if step.axis == Axis::Row { 'U' } else { 'L' };
    let prime = if step.forward { "" } else { "'" };
    format!("{}{axis}{}{prime}", unless_one(step.line() + 1), unless_one(times))
}
