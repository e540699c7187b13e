//! `verify`: whether a game keeps to the rules.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::lists::{Lists, check_length};
use super::switches::Switches;
use super::wire::{NotationName, WireShot};
use crate::games::battleship::rules::{Letters, RawShip, RawShot, Rules, Violation, verify_raw};
use crate::games::battleship::text::{GivenShip, GivenShot, Spelling, verify_boards};
use crate::input::{Fault, Invalid, Size};
use crate::operation::{Kind, Operation, Report};
use crate::search::Budget;

pub(crate) struct Verify;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The layout.
    #[schema(max_items = 1000)]
    ships: Vec<GivenShip>,
    /// The strikes, in order, with or without their results.
    #[schema(max_items = 1000)]
    shots: Option<Vec<GivenShot>>,
    /// In place of `shots` or beside them, the boards from the first. One string a row: `.` water,
    /// `#` ship, `x` hit, `o` miss.
    #[schema(max_items = 1000)]
    boards: Option<Vec<Vec<String>>>,
    letters: Option<Letters>,
    notation: Option<NotationName>,
}

pub(crate) struct Input {
    rules: Rules,
    ships: Vec<RawShip>,
    shots: Option<Vec<RawShot>>,
    boards: Option<Vec<Vec<String>>>,
    spelling: Spelling,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Verified {
    valid: bool,
    problems: Vec<Fault>,
    /// Every ship cell is hit. A game that stops short of that may still be valid.
    finished: bool,
    /// The legal strikes, with their true results.
    shots: Vec<WireShot>,
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Check a layout, and its shots or boards, against the rules";
    const EXAMPLE: &'static str = r#"{"rules": {"height": 2, "width": 3, "fleet": [2]},
 "ships": [{"row": 0, "column": 1, "length": 2, "direction": "down"}],
 "shots": [{"row": 0, "column": 1, "result": "hit"}, {"row": 1, "column": 1}]}"#;

    type Request = Request;
    type Input = Input;
    type Output = Verified;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let Request { rules, ships, shots, boards, letters, notation } = request;
        let rules = rules.resolve()?;
        let Lists { ships, shots, spelling } =
            Lists::read(&rules, Some(&ships), shots.as_deref(), letters, notation)?;
        check_length(boards.as_deref(), "boards")?;
        Ok(Input { rules, ships: ships.unwrap_or_default(), shots, boards, spelling })
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn reply_bytes(Input { ships, shots, .. }: &Input) -> usize {
        /// The fault of a ship or a shot, with its part in the lists.
        const ITEM_BYTES: usize = 170;
        /// The strikes that boards can show, and the faults of the whole game.
        const OTHER_BYTES: usize = 24_000;
        OTHER_BYTES + ITEM_BYTES * (ships.len() + shots.as_ref().map_or(0, Vec::len))
    }

    fn run(
        Input { rules, ships, shots, boards, spelling }: &Input,
        _: &Budget,
    ) -> Report<Verified> {
        let verdict = match boards {
            Some(boards) => {
                verify_boards(rules, ships, shots.as_deref(), boards, spelling.notation())
            }
            None => verify_raw(rules, ships, shots.as_deref().unwrap_or_default()),
        };
        let valid = verdict.violations().is_empty();
        let output = Verified {
            valid,
            problems: verdict.violations().iter().map(problem).collect(),
            finished: verdict.is_finished(),
            shots: WireShot::list(verdict.shots(), *spelling),
        };
        Report::answered(output)
    }

    fn is_faulty(verdict: &Verified) -> bool {
        !verdict.valid
    }

    fn write_text(_: &Input, verdict: &Verified) -> String {
        let unfinished = verdict.valid && !verdict.finished;
        Fault::list(&verdict.problems) + if unfinished { "the game is not over\n" } else { "" }
    }
}

fn problem(violation: &Violation) -> Fault {
    Fault::new(violation.code(), violation.to_string(), violation.culprit().pointer())
}
