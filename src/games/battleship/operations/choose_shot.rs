//! `move`: the next shot.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::situation::{Question, Situation, read_fields};
use super::switches::Switches;
use super::wire::NotationName;
use crate::games::battleship::rules::{Cell, Letters};
use crate::games::battleship::search::{Choice, NoShot, Opponent, choose_shot_against};
use crate::games::battleship::text::GivenShot;
use crate::input::{Invalid, Size, deserialize};
use crate::operation::{Entry, Instance, Kind, Operation, Report, TextReader};
use crate::search::{Budget, Seed};

pub(crate) struct ChooseShot;

pub(crate) const MOVE: Entry = Entry::of::<ChooseShot>();

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The shots so far, in order, each with its result. With a `board`, those made since.
    #[serde(default)]
    #[schema(max_items = 256)]
    shots: Vec<GivenShot>,
    /// In place of shots, one string a row: `.` not struck, `o` miss, `x` hit, `s` a sunk ship.
    #[schema(max_items = 16)]
    board: Option<Vec<String>>,
    /// How the fleet was placed: at random (the default), or by someone who hides it with care or
    /// with a habit.
    opponent: Option<Opponent>,
    letters: Option<Letters>,
    notation: Option<NotationName>,
    /// The same seed draws the same samples, and breaks ties the same way.
    seed: Option<Seed>,
}

pub(crate) struct Turn {
    pub situation: Situation,
    pub opponent: Opponent,
}

/// For the game in the terminal, which takes this request's settings.
pub(crate) fn read_turn(fields: &Value) -> Result<Turn, Invalid> {
    ChooseShot::validate(deserialize(fields)?)
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BattleshipCell)]
struct Target {
    row: usize,
    column: usize,
    /// The same cell as a letter and a number from 1, such as B7.
    #[serde(default)]
    cell: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Chosen {
    /// `null` when there is a `reason`.
    shot: Option<Target>,
    /// The chance that the shot hits; `null` if the limit came before any layout was found.
    probability: Option<f64>,
    /// `probability` was counted, not estimated.
    exact: bool,
    /// It is proved that no shot ends the game sooner on average.
    optimal: bool,
    /// When `optimal`, the mean number of shots still to make, this one included.
    expected_shots: Option<f64>,
    reason: Option<NoShot>,
    /// When no layout fits, the index of the first shot after which none does.
    conflict: Option<usize>,
    seed: Seed,
}

impl Operation for ChooseShot {
    const NAME: &'static str = "move";
    const KIND: Kind = Kind::Move;
    const SUMMARY: &'static str = "Choose the shot that ends the game soonest";
    const EXAMPLE: &'static str =
        r#"{"rules": "classic", "shots": [{"row": 4, "column": 4, "result": "miss"}]}"#;
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Turn;
    type Output = Chosen;

    fn validate(request: Request) -> Result<Turn, Invalid> {
        let Request { rules, shots, board, opponent, letters, notation, seed } = request;
        let situation = Situation::new(Question { rules, shots, board, letters, notation, seed })?;
        Ok(Turn { situation, opponent: opponent.unwrap_or_default() })
    }

    fn instance(turn: &Turn) -> Option<Instance> {
        Some(turn.situation.instance())
    }

    fn size(turn: &Turn) -> Size {
        turn.situation.history.rules.size()
    }

    fn run(Turn { situation: input, opponent }: &Turn, budget: &Budget) -> Report<Chosen> {
        let chosen = choose_shot_against(&input.history, *opponent, input.seed.get(), budget);
        let choice = chosen.as_ref().ok();
        let cell = choice.map(Choice::cell);
        let expected_shots = choice.and_then(Choice::expected_shots);
        let reason = chosen.as_ref().err().copied();
        // There is a legal shot however short the limit, so a move is always answered.
        Report::answered(Chosen {
            shot: cell.map(|cell| Target {
                row: cell.row(),
                column: cell.column(),
                cell: input.spelling.name(cell),
            }),
            probability: choice.and_then(Choice::probability),
            exact: choice.is_none_or(Choice::is_exact),
            optimal: expected_shots.is_some(),
            expected_shots,
            reason,
            conflict: if reason == Some(NoShot::NoLayout) { input.conflict(budget) } else { None },
            seed: input.seed,
        })
    }

    fn write_text(Turn { situation: input, .. }: &Turn, chosen: &Chosen) -> String {
        let Some(Target { row, column, .. }) = chosen.shot else {
            return match chosen.reason {
                Some(NoShot::NoLayout) | None => input.conflict_text(chosen.conflict),
                Some(reason) => format!("{reason}\n"),
            };
        };
        let mut text = format!("{}\n", input.spelling.notation().place(Cell::at(row, column)));
        if let Some(probability) = chosen.probability {
            let about = if chosen.exact { "" } else { "about " };
            text += &format!("chance of a hit: {about}{:.1}%\n", probability * 100.0);
        }
        if let Some(shots) = chosen.expected_shots {
            text += &format!("optimal, with {shots:.6} shots to go on average\n");
        }
        text
    }
}
