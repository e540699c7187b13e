//! `generate`: a new puzzle of a given grade.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::{WirePuzzle};
use super::wire::{Exports, WireSolution};
use crate::games::bimaru::rules::{MAX_SIDE, Puzzle, standard_fleet};
use crate::games::bimaru::search::{Difficulty, NoSuchPuzzle, Recipe, generate};
use crate::games::bimaru::text::Format;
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
    /// How the text output writes the puzzle. The default is `classic`, or else `boats`.
    format: Option<Format>,
}

pub(crate) struct Input {
    pub(super) recipe: Recipe,
    format: Option<Format>,
    seed: Seed,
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
    puzzle: Option<WirePuzzle>,
    solution: Option<WireSolution>,
    difficulty: Option<Difficulty>,
    /// It is proved that no hint can be dropped at this grade.
    minimal: Option<bool>,
    exports: Option<Exports>,
    /// Why there is no puzzle.
    reason: Option<String>,
    seed: Seed,
}

impl Generated {
    fn nothing(outcome: Outcome, reason: String, seed: Seed) -> Self {
        Self {
            outcome,
            puzzle: None,
            solution: None,
            difficulty: None,
            minimal: None,
            exports: None,
            reason: Some(reason),
            seed,
        }
    }
}

impl Operation for Generate {
    const NAME: &'static str = "generate";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Make a graded puzzle with exactly one solution";
    const EXAMPLE: &'static str =
        r#"{"height": 10, "width": 10, "difficulty": "medium", "seed": 1}"#;

    type Request = Request;
    type Input = Input;
    type Output = Generated;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let side = |side: Option<usize>, pointer| {
            side.map(|side| within(side, 1..=MAX_SIDE, pointer)).transpose()
        };
        let height = side(request.height, "/height")?;
        let width = side(request.width, "/width")?;
        let height = height.or(width).unwrap_or(Recipe::USUAL_SIDE);
        let mut recipe = Recipe::new(height, width.unwrap_or(height))?;
        if let Some(fleet) = &request.fleet {
            recipe = recipe.with_fleet(fleet)?;
        }
        let recipe = recipe
            .with_difficulty(request.difficulty.unwrap_or_default())
            .with_hidden_clues(request.hidden_clues.unwrap_or(0))?;
        if let Some(format) = request.format {
            let fleet = request.fleet.unwrap_or_else(standard_fleet);
            check_format(format, &fleet, request.hidden_clues > Some(0))?;
        }
        Ok(Input {
            recipe,
            format: request.format,
            seed: request.seed.unwrap_or_else(Seed::random),
        })
    }

    fn size(input: &Input) -> Size {
        input.recipe.size()
    }

    fn run(&Input { ref recipe, seed, .. }: &Input, budget: &Budget) -> Report<Generated> {
        match generate(recipe, seed.get(), budget) {
            Ok(Ok(made)) => Report::answered(Generated {
                outcome: Outcome::Generated,
                puzzle: Some(WirePuzzle::of(made.puzzle())),
                solution: Some(WireSolution::of(made.puzzle(), made.solution())),
                difficulty: Some(made.difficulty()),
                minimal: Some(made.is_minimal()),
                exports: Some(Exports::of(made.puzzle())),
                reason: None,
                seed,
            }),
            Ok(Err(failure)) => {
                let outcome = match failure {
                    NoSuchPuzzle::FleetDoesNotFit { .. } => Outcome::Impossible,
                    NoSuchPuzzle::GradeNotFound => Outcome::NotFound,
                };
                Report::answered(Generated::nothing(outcome, failure.to_string(), seed))
            }
            Err(stopped) => {
                let reason = "the search was stopped before it had one".into();
                Report::new(Generated::nothing(Outcome::Unknown, reason, seed), Some(stopped))
            }
        }
    }

    /// A text that `solve` reads.
    fn write_text(input: &Input, output: &Generated) -> String {
        let mut formats = input.format.into_iter().chain(Format::USUAL);
        let text = formats.find_map(|format| output.exports.as_ref()?.get(format));
        let caveat =
            if output.minimal == Some(false) { "# some hints may be needless\n" } else { "" };
        match (text, &output.puzzle) {
            (Some(text), _) => format!("{caveat}{}\n", text.trim_end()),
            (_, Some(puzzle)) => format!("{}\n", serde_json::json!({ "puzzle": puzzle })),
            _ => format!("no puzzle: {}\n", output.reason.as_deref().unwrap_or_default()),
        }
    }
}

/// Refuses a format that could not hold the puzzle, before any time is spent on making it.
fn check_format(format: Format, fleet: &[usize], hides_clues: bool) -> Result<(), Invalid> {
    let clue = (!hides_clues).then_some(0);
    match Puzzle::new(&[clue], &[clue], fleet)?.export(format) {
        Some(_) => Ok(()),
        None => Err(Invalid::new("invalid-value", format.needs()).at("/format")),
    }
}
