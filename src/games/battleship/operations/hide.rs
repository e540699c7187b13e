//! `hide`: a fleet that is hard to find.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::switches::Switches;
use super::wire::{NotationName, WireShip, board_text, spelling};
use crate::games::battleship::rules::{Game, Letters, Rules};
use crate::games::battleship::search::hide;
use crate::games::battleship::text::{Spelling, draw};
use crate::input::{Invalid, Size};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, Seed};

pub(crate) struct Hide;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    letters: Option<Letters>,
    notation: Option<NotationName>,
    /// The same seed gives the same fleet, so keep it from your opponent.
    seed: Option<Seed>,
}

pub(crate) struct Input {
    rules: Rules,
    spelling: Spelling,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipHideOutcome)]
enum Outcome {
    Found,
    Impossible,
    Unknown,
}

/// The lists are empty unless a layout was found.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Hidden {
    /// `impossible` is a proof that the fleet does not fit; `unknown` means that the time ran out.
    outcome: Outcome,
    /// The longest first.
    ships: Vec<WireShip>,
    /// One string a row: `.` water, `#` ship.
    board: Vec<String>,
    seed: Seed,
}

impl Operation for Hide {
    const NAME: &'static str = "hide";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Place a fleet so that it is hard to find";
    const EXAMPLE: &'static str = r#"{"rules": "classic"}"#;

    type Request = Request;
    type Input = Input;
    type Output = Hidden;

    fn validate(Request { rules, letters, notation, seed }: Request) -> Result<Input, Invalid> {
        Ok(Input {
            rules: rules.resolve()?,
            spelling: spelling(letters, notation, false),
            seed: seed.unwrap_or_else(Seed::random),
        })
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn run(Input { rules, seed, .. }: &Input, budget: &Budget) -> Report<Hidden> {
        let without_ships =
            |outcome| Hidden { outcome, ships: Vec::new(), board: Vec::new(), seed: *seed };
        match hide(rules, seed.get(), budget) {
            Ok(Some(ships)) => Report::answered(Hidden {
                outcome: Outcome::Found,
                ships: WireShip::list(&ships),
                board: draw(&Game::new(rules, ships)),
                seed: *seed,
            }),
            Ok(None) => Report::answered(without_ships(Outcome::Impossible)),
            Err(stopped) => Report::new(without_ships(Outcome::Unknown), Some(stopped)),
        }
    }

    fn write_text(input: &Input, hidden: &Hidden) -> String {
        match hidden.outcome {
            // The board alone does not tell ships that touch apart.
            Outcome::Found => {
                let ships = hidden.ships.iter().map(|ship| ship.text(input.spelling) + "\n");
                board_text(&hidden.board, input.spelling) + &ships.collect::<String>()
            }
            Outcome::Impossible => "impossible: the fleet does not fit on the board\n".into(),
            Outcome::Unknown => "unknown\n".into(),
        }
    }
}
