//! `generate`: a new puzzle of a given grade.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::formats::Exports;
use super::super::generator::{self, Failure, LAYOUTS, Made, Order};
use super::super::grid::MAX_SIDE;
use super::super::logic::Difficulty;
use super::super::puzzle::{Setup, check_fleet, standard_fleet};
use super::Solution;
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, Seed};

pub(crate) struct Generate;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// The number of rows. The default is the width, or 10.
    #[schema(minimum = 1, maximum = 32)]
    height: Option<usize>,
    /// The number of columns. The default is the height.
    #[schema(minimum = 1, maximum = 32)]
    width: Option<usize>,
    /// The ships' lengths. The default is 4, 3, 3, 2, 2, 2, 1, 1, 1, 1.
    fleet: Option<Vec<usize>>,
    /// The grade. The default is `medium`.
    difficulty: Option<Difficulty>,
    /// How many row and column clues to leave out.
    hidden_clues: Option<usize>,
    /// The same seed gives the same puzzle.
    seed: Option<Seed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruGenerateOutcome)]
enum Outcome {
    Generated,
    Impossible,
    NotFound,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Generated {
    /// `impossible` is a proof that the fleet does not fit. `not_found` means that no layout tried
    /// gave the grade, and `unknown` that the time ran out.
    outcome: Outcome,
    puzzle: Option<Setup>,
    solution: Option<Solution>,
    difficulty: Option<Difficulty>,
    /// It is proved that no hint can be dropped at this grade.
    minimal: Option<bool>,
    exports: Option<Exports>,
    /// Why there is no puzzle.
    reason: Option<String>,
    seed: Seed,
}

impl Operation for Generate {
    const NAME: &'static str = "generate";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Make a graded puzzle with exactly one solution";
    const EXAMPLE: &'static str =
        r#"{"height": 10, "width": 10, "difficulty": "medium", "seed": 1}"#;

    type Request = Request;
    type Input = (Order, Seed);
    type Output = Generated;

    fn validate(request: Request) -> Result<Self::Input, Invalid> {
        let side = |side: Option<usize>, pointer| {
            side.map(|side| within(side, 1..=MAX_SIDE, pointer)).transpose()
        };
        let (height, width) = (side(request.height, "/height")?, side(request.width, "/width")?);
        let height = height.or(width).unwrap_or(10);
        let width = width.unwrap_or(height);
        let order = Order {
            size: Size { height, width },
            fleet: check_fleet(request.fleet.unwrap_or_else(standard_fleet))?,
            difficulty: request.difficulty.unwrap_or_default(),
            hidden_clues: within(
                request.hidden_clues.unwrap_or(0),
                0..=height + width,
                "/hidden_clues",
            )?,
        };
        Ok((order, request.seed.unwrap_or_else(Seed::random)))
    }

    fn size((order, _): &Self::Input) -> Size {
        order.size
    }

    fn run((order, seed): &Self::Input, budget: &Budget) -> Report<Generated> {
        let made = generator::generate(order, &mut seed.rng(), budget);
        let (outcome, reason) = match &made {
            Ok(_) => (Outcome::Generated, None),
            Err(Failure::Impossible(reason)) => (Outcome::Impossible, Some(reason.clone())),
            Err(Failure::GradeNotFound) => {
                let advice = "try a larger board, more ships or hidden clues";
                (
                    Outcome::NotFound,
                    Some(format!("none of {LAYOUTS} layouts gave a puzzle this hard; {advice}")),
                )
            }
            Err(Failure::Stopped) => {
                (Outcome::Unknown, Some("the search was stopped before it had one".into()))
            }
        };
        let made = made.as_ref().ok();
        let output = Generated {
            outcome,
            puzzle: made.map(|made| made.puzzle.setup().clone()),
            solution: made.map(|Made { puzzle, solution, .. }| Solution::of(puzzle, solution)),
            difficulty: made.map(|_| order.difficulty),
            minimal: made.map(|made| made.minimal),
            exports: made.map(|made| Exports::of(&made.puzzle)),
            reason,
            seed: *seed,
        };
        Report::new(
            output,
            (!(outcome != Outcome::Unknown)).then_some(crate::search::Stopped::Time),
        )
    }

    /// A text that `solve` reads: classic if that can hold the puzzle, else a Boats ID.
    fn write_text(_: &Self::Input, output: &Generated) -> String {
        let caveat =
            if output.minimal == Some(false) { "# some hints may be needless\n" } else { "" };
        match (&output.exports, &output.puzzle) {
            (Some(Exports { classic: Some(text), .. }), _) => format!("{caveat}{text}"),
            (Some(Exports { boats: Some(id), .. }), _) => format!("{caveat}{id}\n"),
            (_, Some(puzzle)) => format!("{}\n", serde_json::json!({ "puzzle": puzzle })),
            _ => format!("no puzzle: {}\n", output.reason.as_deref().unwrap_or_default()),
        }
    }
}
