//! The trait that a game implements to be raced: setting a fresh puzzle, and judging an answer.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::fields::Fields;
use crate::input::{Fault, Invalid, Size, deserialize, pointer_step, within};
use crate::search::{Budget, Stopped};

pub(crate) trait Race: 'static {
    /// The heights and widths that a challenge may have.
    const SIDES: RangeInclusive<usize>;
    /// The side of a board that the request leaves open.
    const USUAL_SIDE: usize;
    /// The grades that a challenge may ask for, if the game has any.
    const DIFFICULTIES: &'static [&'static str] = &[];
    /// The one field of an answer.
    const ANSWER_FIELD: &'static str;
    /// What that field holds, for the OpenAPI document.
    const ANSWER_HELP: &'static str;

    /// The puzzle as it is shown and stored.
    type Puzzle: Serialize + DeserializeOwned;
    /// `()` for a game with no grades, which is never asked for one.
    type Difficulty: DeserializeOwned;
    type Answer: DeserializeOwned;

    /// Makes a random puzzle that is not already solved.
    fn set(
        size: Size,
        difficulty: Option<Self::Difficulty>,
        budget: &Budget,
    ) -> Result<FreshPuzzle<Self::Puzzle>, NoPuzzle>;

    /// What is wrong with an answer, as the game's `verify` says it.
    fn judge(puzzle: Self::Puzzle, answer: Self::Answer) -> Result<Vec<Fault>, Invalid>;
}

pub(crate) struct FreshPuzzle<P> {
    pub puzzle: P,
    /// Its grade, if the game has grades.
    pub difficulty: Option<&'static str>,
}

/// Why a puzzle could not be made.
#[derive(Debug)]
pub(crate) enum NoPuzzle {
    Invalid(Invalid),
    /// The search was cut short, which says nothing against the request.
    Stopped,
}

impl NoPuzzle {
    /// The request is well-formed, but there is no puzzle like that.
    pub fn because(reason: impl Display) -> Self {
        Self::Invalid(Invalid::new("no-such-puzzle", format!("no puzzle could be made: {reason}")))
    }
}

impl From<Invalid> for NoPuzzle {
    fn from(fault: Invalid) -> Self {
        Self::Invalid(fault)
    }
}

impl From<Stopped> for NoPuzzle {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

type Setter = fn(Size, Option<&str>, &Budget) -> Result<FreshPuzzle<Box<RawValue>>, NoPuzzle>;

/// A [`Race`] with its types erased. Puzzles pass as JSON, which is how they are stored.
pub(crate) struct RaceEntry {
    pub sides: RangeInclusive<usize>,
    pub usual_side: usize,
    pub difficulties: &'static [&'static str],
    pub answer_field: &'static str,
    pub answer_help: &'static str,
    pub set: Setter,
    pub judge: fn(&RawValue, Fields) -> Result<Vec<Fault>, Invalid>,
}

impl RaceEntry {
    pub const fn of<R: Race>() -> Self {
        Self {
            sides: R::SIDES,
            usual_side: R::USUAL_SIDE,
            difficulties: R::DIFFICULTIES,
            answer_field: R::ANSWER_FIELD,
            answer_help: R::ANSWER_HELP,
            set: set::<R>,
            judge: judge::<R>,
        }
    }
}

fn set<R: Race>(
    size: Size,
    difficulty: Option<&str>,
    budget: &Budget,
) -> Result<FreshPuzzle<Box<RawValue>>, NoPuzzle> {
    within(size.height, R::SIDES, "/height")?;
    within(size.width, R::SIDES, "/width")?;
    let difficulty = difficulty.map(read_difficulty::<R>).transpose();
    let difficulty = difficulty.map_err(|fault| fault.at("/difficulty"))?;
    let FreshPuzzle { puzzle, difficulty } = R::set(size, difficulty, budget)?;
    Ok(FreshPuzzle { puzzle: to_raw_value(&puzzle).expect("a puzzle is plain data"), difficulty })
}

fn read_difficulty<R: Race>(name: &str) -> Result<R::Difficulty, Invalid> {
    if R::DIFFICULTIES.is_empty() {
        return Err(Invalid::new("invalid-value", "this game's challenges have no difficulty"));
    }
    deserialize(&Value::from(name))
}

fn judge<R: Race>(puzzle: &RawValue, mut fields: Fields) -> Result<Vec<Fault>, Invalid> {
    let refusal = |code, field: &str| {
        let detail =
            format!("an answer to this challenge has {} and nothing else", R::ANSWER_FIELD);
        Invalid::new(code, detail).at(pointer_step(field))
    };
    let answer = fields.shift_remove(R::ANSWER_FIELD).filter(|answer| !answer.is_null());
    if let Some(other) = fields.keys().next() {
        return Err(refusal("unknown-field", other));
    }
    let answer = answer.ok_or_else(|| refusal("missing-field", R::ANSWER_FIELD))?;
    let answer = deserialize(&answer).map_err(|fault| fault.at(pointer_step(R::ANSWER_FIELD)))?;
    let puzzle = serde_json::from_str(puzzle.get()).expect("the race itself wrote the puzzle");
    R::judge(puzzle, answer)
}
