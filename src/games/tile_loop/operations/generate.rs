//! `generate`: a random board, or one whose answer is known.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::setup::{Setup, claim_for_moves};
use crate::games::tile_loop::search::{Generated, Recipe, generate};
use crate::input::{Invalid, Size, StringList, counted};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, HighWater, Seed, Stopped};

pub(crate) struct Generate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopAnswer)]
enum WantedAnswer {
    Sat,
    Unsat,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// The number of rows.
    #[schema(minimum = 2, maximum = 50)]
    height: usize,
    /// The number of columns. The default is the height.
    #[schema(minimum = 2, maximum = 50)]
    width: Option<usize>,
    /// The puzzle's limit. With neither this nor `answer`, the board is uniformly random.
    max_moves: Option<u32>,
    /// Whether the puzzle can be solved. The default with `max_moves` is `sat`.
    answer: Option<WantedAnswer>,
    /// The same seed gives the same board.
    seed: Option<Seed>,
}

pub(crate) struct Input {
    pub(super) recipe: Recipe,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopGenerateOutcome)]
enum Outcome {
    Generated,
    Impossible,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Output {
    /// `impossible` is a proof that no such board exists; `unknown` means that the time ran out.
    outcome: Outcome,
    puzzle: Option<Setup>,
    /// For `sat`, a solution within the limit.
    #[schema(value_type = Option<Vec<String>>)]
    moves: Option<StringList>,
    seed: Seed,
    /// The moves' claim, which lasts until they have been written.
    #[serde(skip)]
    _memory: Option<HighWater>,
}

impl Output {
    fn of(made: &Generated, seed: Seed, budget: &Budget) -> Result<Self, Stopped> {
        let memory = claim_for_moves(made.moves().map_or(0, <[_]>::len), budget)?;
        Ok(Self {
            outcome: Outcome::Generated,
            puzzle: Some(Setup::of(made.puzzle())),
            moves: made.moves().map(StringList::from_iter),
            seed,
            _memory: Some(memory),
        })
    }

    fn nothing(outcome: Outcome, seed: Seed) -> Self {
        Self { outcome, puzzle: None, moves: None, seed, _memory: None }
    }
}

impl Operation for Generate {
    const NAME: &'static str = "generate";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str =
        "Make a random board, or one that can or cannot be solved in max_moves";
    const EXAMPLE: &'static str =
        r#"{"height": 5, "width": 5, "max_moves": 6, "answer": "unsat", "seed": 1}"#;

    type Request = Request;
    type Input = Input;
    type Output = Output;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let Request { height, width, max_moves, answer, seed } = request;
        let mut recipe = Recipe::new(height, width.unwrap_or(height))?.with_max_moves(max_moves);
        if let Some(answer) = answer {
            recipe = recipe.with_solvable(answer == WantedAnswer::Sat);
        }
        Ok(Input { recipe, seed: seed.unwrap_or_else(Seed::random) })
    }

    fn size(input: &Input) -> Size {
        input.recipe.shape.size()
    }

    fn run(&Input { ref recipe, seed }: &Input, budget: &Budget) -> Report<Output> {
        let output = generate(recipe, seed.get(), budget).and_then(|made| match made {
            Ok(made) => Output::of(&made, seed, budget),
            Err(_) => Ok(Output::nothing(Outcome::Impossible, seed)),
        });
        match output {
            Ok(output) => Report::answered(output),
            Err(stopped) => Report::new(Output::nothing(Outcome::Unknown, seed), Some(stopped)),
        }
    }

    fn write_text(Input { recipe, .. }: &Input, output: &Output) -> String {
        match (&output.puzzle, output.outcome) {
            (Some(setup), _) => setup.to_puzzle().expect("we generated it").to_string(),
            (None, Outcome::Impossible) => {
                let size = recipe.shape.size();
                let limit = recipe
                    .max_moves
                    .map(|limit| format!(" within {}", counted(limit as usize, "move")));
                format!(
                    "impossible: every {size} board can be solved{}\n",
                    limit.unwrap_or_default()
                )
            }
            (None, _) => "unknown\n".to_owned(),
        }
    }
}
