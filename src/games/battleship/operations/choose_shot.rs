//! `move`: the next shot.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::situation::{Question, Situation, read_fields};
use crate::games::battleship::search::{Choice, NoShot, choose_shot};
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::{Budget, Seed};

pub(crate) struct ChooseShot;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BattleshipCell)]
struct Target {
    row: usize,
    column: usize,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Chosen {
    /// `null` when there is a `reason`.
    shot: Option<Target>,
    /// The chance that the shot hits; `null` if the limit came before any layout was found.
    probability: Option<f64>,
    /// `probability` was counted, not sampled.
    exact: bool,
    /// It is proved that no shot ends the game sooner on average.
    optimal: bool,
    /// When `optimal`, the mean number of shots still to make, this one included.
    expected_shots: Option<f64>,
    reason: Option<NoShot>,
    seed: Seed,
}

impl Operation for ChooseShot {
    const NAME: &'static str = "move";
    const KIND: Kind = Kind::Move;
    const SUMMARY: &'static str = "Choose the shot that ends the game soonest";
    const EXAMPLE: &'static str =
        r#"{"rules": "classic", "shots": [{"row": 4, "column": 4, "result": "miss"}]}"#;
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Question;
    type Input = Situation;
    type Output = Chosen;

    fn validate(request: Question) -> Result<Situation, Invalid> {
        Situation::new(request)
    }

    fn instance(input: &Situation) -> Option<Instance> {
        Some(input.instance())
    }

    fn size(input: &Situation) -> Size {
        input.history.rules.size()
    }

    fn run(input: &Situation, budget: &Budget) -> Report<Chosen> {
        let chosen = choose_shot(&input.history, input.seed.get(), budget);
        let choice = chosen.as_ref().ok();
        let cell = choice.map(Choice::cell);
        let expected_shots = choice.and_then(Choice::expected_shots);
        // There is a legal shot however short the limit, so a move is always answered.
        Report::answered(Chosen {
            shot: cell.map(|cell| Target { row: cell.row(), column: cell.column() }),
            probability: choice.and_then(Choice::probability),
            exact: choice.is_none_or(Choice::is_exact),
            optimal: expected_shots.is_some(),
            expected_shots,
            reason: chosen.err(),
            seed: input.seed,
        })
    }

    fn write_text(_: &Situation, chosen: &Chosen) -> String {
        let Some(Target { row, column }) = chosen.shot else {
            return format!("{}\n", chosen.reason.unwrap_or(NoShot::NoLayout));
        };
        let mut text = format!("row {row}, column {column}\n");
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
