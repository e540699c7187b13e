//! `simulate`: play the given turns, or random ones.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::record::{self, Record};
use super::setup::Setup;
use crate::games::penguins::rules::{Choice, Game, Rules};
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, Seed};

const MAX_TURNS: usize = 2000;

pub(crate) struct Simulate;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Setup,
    /// For each turn, one choice for each penguin. Give this or `random_turns`.
    #[schema(max_items = 2000)]
    turns: Option<Vec<Vec<Choice>>>,
    /// Play this many random turns, or fewer if the game ends.
    #[schema(maximum = 2000)]
    random_turns: Option<usize>,
    /// The same seed gives the same random turns.
    seed: Option<Seed>,
}

pub(crate) struct Input {
    game: Game,
    seed: Option<Seed>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Simulated {
    /// With the defaults filled in.
    rules: Setup,
    #[serde(flatten)]
    game: Record,
    /// The seed of the random turns; null if the turns were given.
    seed: Option<Seed>,
}

fn legal_game(rules: Rules, given: &[Vec<Choice>]) -> Result<Game, Invalid> {
    if given.len() > MAX_TURNS {
        let detail = format!("a game may have {MAX_TURNS} turns, not {}", given.len());
        return Err(Invalid::new("out-of-range", detail).at("/turns"));
    }
    record::replay(rules, given)
}

impl Operation for Simulate {
    const NAME: &'static str = "simulate";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Play the given turns, or random ones, and show each state";
    const EXAMPLE: &'static str = r#"{"rules": {"board": 5}, "random_turns": 10, "seed": 1}"#;

    type Request = Request;
    type Input = Input;
    type Output = Simulated;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let rules = request.rules.validate()?;
        match (request.turns, request.random_turns) {
            (Some(given), None) => Ok(Input { game: legal_game(rules, &given)?, seed: None }),
            (None, Some(length)) => {
                let length = within(length, 0..=MAX_TURNS, "/random_turns")?;
                let seed = request.seed.unwrap_or_else(Seed::random);
                Ok(Input { game: Game::random(rules, length, seed.get()), seed: Some(seed) })
            }
            (None, None) => {
                Err(Invalid::new("missing-field", "give turns or random_turns").at("/turns"))
            }
            (Some(_), Some(_)) => {
                let detail = "give turns or random_turns, not both";
                Err(Invalid::new("invalid-value", detail).at("/random_turns"))
            }
        }
    }

    fn size(input: &Input) -> Size {
        input.game.rules().size()
    }

    /// The JSON is longer than the text.
    fn reply_bytes(Input { game, .. }: &Input) -> usize {
        const FRAME_BYTES: usize = 300;
        FRAME_BYTES + Record::most_json_bytes(game)
    }

    fn run(Input { game, seed }: &Input, _: &Budget) -> Report<Simulated> {
        let rules = Setup::of(game.rules());
        Report::answered(Simulated { rules, game: Record::of(game), seed: *seed })
    }

    fn write_text(Input { game, seed }: &Input, _: &Simulated) -> String {
        match seed {
            Some(seed) => format!("Seed {}\n\n{game}", seed.get()),
            None => game.to_string(),
        }
    }
}
