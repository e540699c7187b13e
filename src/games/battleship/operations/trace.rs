//! `trace`: a whole game that meets the user's constraints.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::lists::{LONGEST_LIST, Lists};
use super::switches::Switches;
use super::wire::{NotationName, WireShip, WireShot, board_text};
use crate::games::battleship::rules::Letters;
use crate::games::battleship::search::{Recipe, trace};
use crate::games::battleship::text::{GivenShip, GivenShot, Spelling};
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, Seed};

pub(crate) struct BuildTrace;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The number of misses in the whole game. The default is 0.
    #[schema(maximum = 1000)]
    misses: Option<usize>,
    /// The number of boards. The default is just enough; after the end the last one repeats.
    #[schema(maximum = 1000)]
    boards: Option<usize>,
    /// The layout. The default is any that suits.
    #[schema(max_items = 1000)]
    ships: Option<Vec<GivenShip>>,
    /// The opening strikes, in order, with or without their results.
    #[schema(max_items = 1000)]
    shots: Option<Vec<GivenShot>>,
    letters: Option<Letters>,
    notation: Option<NotationName>,
    /// The same seed gives the same game.
    seed: Option<Seed>,
}

pub(crate) struct Input {
    recipe: Recipe,
    spelling: Spelling,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipTraceOutcome)]
enum Outcome {
    Found,
    Impossible,
    Unknown,
}

/// The lists are empty unless a game was found.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Traced {
    /// `impossible` is a proof that there is no such game; `unknown` means that the time ran out.
    outcome: Outcome,
    /// When impossible, why, as a sentence.
    reason: Option<String>,
    ships: Vec<WireShip>,
    shots: Vec<WireShot>,
    /// One string a row: `.` water, `#` ship, `x` hit, `o` miss.
    boards: Vec<Vec<String>>,
    seed: Seed,
}

impl Operation for BuildTrace {
    const NAME: &'static str = "trace";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Build a whole game with so many misses, board by board";
    const EXAMPLE: &'static str = r#"{"rules": "small", "boards": 10, "misses": 3}"#;

    type Request = Request;
    type Input = Input;
    type Output = Traced;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let Request { rules, misses, boards, ships, shots, letters, notation, seed } = request;
        let rules = rules.resolve()?;
        let Lists { ships, shots, spelling } =
            Lists::read(&rules, ships.as_deref(), shots.as_deref(), letters, notation)?;
        let misses = within(misses.unwrap_or(0), 0..=LONGEST_LIST, "/misses")?;
        let boards =
            boards.map(|boards| within(boards, 0..=LONGEST_LIST, "/boards")).transpose()?;
        let recipe = Recipe { rules, misses, boards, ships, opening: shots.unwrap_or_default() };
        Ok(Input { recipe, spelling, seed: seed.unwrap_or_else(Seed::random) })
    }

    fn size(input: &Input) -> Size {
        input.recipe.rules.size()
    }

    fn run(Input { recipe, spelling, seed }: &Input, budget: &Budget) -> Report<Traced> {
        let unknown = Traced {
            outcome: Outcome::Unknown,
            reason: None,
            ships: Vec::new(),
            shots: Vec::new(),
            boards: Vec::new(),
            seed: *seed,
        };
        match trace(recipe, seed.get(), budget) {
            Ok(Ok(game)) => Report::answered(Traced {
                outcome: Outcome::Found,
                ships: WireShip::list(game.ships()),
                shots: WireShot::list(game.shots(), *spelling),
                boards: game.boards(),
                ..unknown
            }),
            Ok(Err(impossible)) => Report::answered(Traced {
                outcome: Outcome::Impossible,
                reason: Some(impossible.to_string()),
                ..unknown
            }),
            Err(stopped) => Report::new(unknown, Some(stopped)),
        }
    }

    fn write_text(&Input { spelling, .. }: &Input, traced: &Traced) -> String {
        if traced.outcome != Outcome::Found {
            let impossible = |reason| format!("impossible: {reason}\n");
            return traced.reason.as_ref().map_or("unknown\n".into(), impossible);
        }
        let mut titles = vec!["start".to_owned()];
        titles.extend(traced.shots.iter().map(|shot| shot.text(spelling)));
        titles.resize(traced.boards.len(), "idle".into());
        let show = |(title, rows): (&String, &Vec<String>)| {
            format!("{title}\n{}", board_text(rows, spelling))
        };
        let boards: Vec<String> = titles.iter().zip(&traced.boards).map(show).collect();
        boards.join("\n")
    }
}
