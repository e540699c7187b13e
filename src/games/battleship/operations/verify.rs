//! `verify`: whether a game keeps to the rules.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::boards;
use super::super::rules::{Game, RawShip, Rules, Shot, Switches};
use super::check_length;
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
    ships: Vec<RawShip>,
    /// The strikes, in order, with or without their results.
    #[schema(max_items = 1000)]
    shots: Option<Vec<Shot>>,
    /// In place of `shots` or beside them, the boards from the first. One string a row: `.` water,
    /// `#` ship, `x` hit, `o` miss.
    #[schema(max_items = 1000)]
    boards: Option<Vec<Vec<String>>>,
}

pub(crate) struct Input {
    rules: Rules,
    ships: Vec<RawShip>,
    shots: Option<Vec<Shot>>,
    boards: Option<Vec<Vec<String>>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Verdict {
    valid: bool,
    problems: Vec<Fault>,
    /// Every ship cell is hit. A game that stops short of that may still be valid.
    finished: bool,
    /// The legal strikes, with their true results.
    shots: Vec<Shot>,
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
    type Output = Verdict;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let Request { rules, ships, shots, boards } = request;
        check_length(Some(&ships), "ships")?;
        check_length(shots.as_ref(), "shots")?;
        check_length(boards.as_ref(), "boards")?;
        Ok(Input { rules: rules.resolve()?, ships, shots, boards })
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn run(input: &Input, _: &Budget) -> Report<Verdict> {
        let (mut game, mut problems) = Game::set_up(&input.rules, &input.ships);
        let mut pictured = game.clone();
        problems.extend(game.play_all(input.shots.as_deref().unwrap_or_default()));
        if let Some(boards) = &input.boards {
            problems.extend(boards::replay(&mut pictured, boards).err());
            if input.shots.is_none() {
                game = pictured;
            } else if problems.is_empty() && pictured.shots != game.shots {
                let detail = "the boards do not show the same strikes as the shots";
                problems.push(Fault::new("boards-differ", detail, "/boards"));
            }
        }
        let valid = problems.is_empty();
        Report::answered(Verdict { valid, problems, finished: game.is_over(), shots: game.shots })
            .faulty_if(!valid)
    }

    fn write_text(_: &Input, verdict: &Verdict) -> String {
        let unfinished = verdict.valid && !verdict.finished;
        Fault::list(&verdict.problems) + if unfinished { "the game is not over\n" } else { "" }
    }
}
