//! `generate`: a new puzzle of a given grade.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::fleet::{Fleet, FleetName};
use super::puzzle::{WirePuzzle, text_of};
use super::wire::{Exports, WireSolution};
use crate::games::bimaru::rules::{MAX_SIDE, Puzzle};
use crate::games::bimaru::search::{Difficulty, NoSuchPuzzle, Recipe, generate};
use crate::games::bimaru::text::Format;
use crate::input::{Invalid, Size, deserialize, within};
use crate::operation::{Entry, Kind, Operation, Report};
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
    /// The ships' lengths. The default is 4, 3, 3, 2, 2, 2, 1, 1, 1, 1. `auto` is a fleet that
    /// suits the board.
    fleet: Option<Fleet>,
    /// The grade. The default is `medium`, or any grade if a score is asked for.
    difficulty: Option<Difficulty>,
    /// The lowest score to accept.
    min_score: Option<u32>,
    /// The highest score to accept.
    max_score: Option<u32>,
    /// How many row and column clues to leave out.
    hidden_clues: Option<usize>,
    /// The same seed gives the same puzzle.
    seed: Option<Seed>,
    /// How the text output writes the puzzle. The default is `classic`, or else `boats`.
    format: Option<Format>,
}

pub(crate) struct Input {
    pub recipe: Recipe,
    /// The request named no fleet.
    has_default_fleet: bool,
    format: Option<Format>,
    pub seed: Seed,
}

impl Input {
    /// Why there is no puzzle, with what to try.
    pub fn reason(&self, failure: &NoSuchPuzzle) -> String {
        match failure {
            NoSuchPuzzle::FleetDoesNotFit { .. } if self.has_default_fleet => format!(
                "{failure}; the default fleet is for 10x10, \
                 and fleet: \"auto\" (--fleet auto) gives one that suits the board"
            ),
            _ => failure.to_string(),
        }
    }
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
    /// gave the grade or the score, and `unknown` that the time ran out.
    outcome: Outcome,
    puzzle: Option<WirePuzzle>,
    solution: Option<WireSolution>,
    difficulty: Option<Difficulty>,
    /// It rises with a person's effort, as in `grade`.
    score: Option<u32>,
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
            score: None,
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
        recipe = match &request.fleet {
            Some(Fleet::Lengths(lengths)) => recipe.with_fleet(lengths)?,
            Some(Fleet::Named(FleetName::Auto)) => recipe.with_auto_fleet(),
            None => recipe,
        };
        if let Some(difficulty) = request.difficulty {
            recipe = recipe.with_difficulty(difficulty);
        }
        let scores = request.min_score.unwrap_or(0)..=request.max_score.unwrap_or(u32::MAX);
        let recipe =
            recipe.with_scores(scores)?.with_hidden_clues(request.hidden_clues.unwrap_or(0))?;
        if let Some(format) = request.format {
            check_format(format, recipe.fleet(), request.hidden_clues > Some(0))?;
        }
        Ok(Input {
            recipe,
            has_default_fleet: request.fleet.is_none(),
            format: request.format,
            seed: request.seed.unwrap_or_else(Seed::random),
        })
    }

    fn size(input: &Input) -> Size {
        input.recipe.size()
    }

    fn run(input: &Input, budget: &Budget) -> Report<Generated> {
        let seed = input.seed;
        match generate(&input.recipe, seed.get(), budget) {
            Ok(Ok(made)) => Report::answered(Generated {
                outcome: Outcome::Generated,
                puzzle: Some(WirePuzzle::of(made.puzzle())),
                solution: Some(WireSolution::of(made.puzzle(), made.solution())),
                difficulty: Some(made.difficulty()),
                score: Some(made.grade().score()),
                minimal: Some(made.is_minimal()),
                exports: Some(Exports::of(made.puzzle())),
                reason: None,
                seed,
            }),
            Ok(Err(failure)) => {
                let outcome = match failure {
                    NoSuchPuzzle::FleetDoesNotFit { .. } => Outcome::Impossible,
                    NoSuchPuzzle::GradeNotFound | NoSuchPuzzle::ScoreNotFound { .. } => {
                        Outcome::NotFound
                    }
                };
                Report::answered(Generated::nothing(outcome, input.reason(&failure), seed))
            }
            Err(stopped) => {
                let reason = "the search was stopped before it had one".into();
                Report::new(Generated::nothing(Outcome::Unknown, reason, seed), Some(stopped))
            }
        }
    }

    fn write_text(input: &Input, output: &Generated) -> String {
        let Some(Ok(puzzle)) = output.puzzle.clone().map(WirePuzzle::validate) else {
            return format!("no puzzle: {}\n", output.reason.as_deref().unwrap_or_default());
        };
        let caveat = (output.minimal == Some(false)).then(|| "some hints may be needless".into());
        text_of(&puzzle, input.format, caveat.as_slice())
    }
}

pub(crate) static GENERATE: Entry = Entry::of::<Generate>();

/// A request of `generate`, without the fields that every job has.
pub(crate) fn read_order(request: &Value) -> Result<Input, Invalid> {
    Generate::validate(deserialize(request)?)
}

/// Refuses a format that could not hold the puzzle, before any time is spent on making it.
fn check_format(format: Format, fleet: &[usize], hides_clues: bool) -> Result<(), Invalid> {
    let clue = (!hides_clues).then_some(0);
    match Puzzle::new(&[clue], &[clue], fleet)?.export(format) {
        Some(_) => Ok(()),
        None => Err(Invalid::new("invalid-value", format.needs()).at("/format")),
    }
}
