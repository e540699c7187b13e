//! `simulate`: play the given turns, or random ones.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::record::Record;
use super::super::rules::{Choice, IllegalChoice, Rulebook, Rules, Setup, State, Turn};
use super::super::text;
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
    rules: Rules,
    /// A legal game.
    turns: Vec<Turn>,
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

fn legal_game(rules: &Rules, given: &[Vec<Choice>]) -> Result<Vec<Turn>, Invalid> {
    if given.len() > MAX_TURNS {
        let detail = format!("a game may have {MAX_TURNS} turns, not {}", given.len());
        return Err(Invalid::new("out-of-range", detail).at("/turns"));
    }
    let mut state = State::start(rules);
    let play = |(index, choices): (usize, &Vec<Choice>)| {
        legal_turn(rules, &mut state, choices).map_err(|fault| fault.at(format!("/turns/{index}")))
    };
    given.iter().enumerate().map(play).collect()
}

/// Checks the choices by playing them on `state`.
fn legal_turn(rules: &Rules, state: &mut State, choices: &[Choice]) -> Result<Turn, Invalid> {
    if !state.is_playing(rules) {
        let detail = format!("the game was {} before this turn", text::name(state.status(rules)));
        return Err(Invalid::new("game-over", detail));
    }
    if choices.len() != rules.penguins {
        let wanted = rules.penguins;
        let got = choices.len();
        let detail = format!("a turn has one choice for each of the {wanted} penguins, not {got}");
        return Err(Invalid::new("invalid-value", detail));
    }
    let mut turn = Choice::idle_turn();
    for (seat, &choice) in choices.iter().enumerate() {
        within(choice.distance, 0..=Choice::MAX_DISTANCE, &format!("/{seat}/distance"))?;
        turn[seat] = choice;
    }
    *state = rules.play(state, &turn).map_err(|IllegalChoice { seat }| {
        let detail = format!(
            "penguin {seat} is off the board, where the original rules do not let it play snowshoes"
        );
        Invalid::new("illegal-move", detail).at(format!("/{seat}/card"))
    })?;
    Ok(turn)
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
            (Some(given), None) => {
                Ok(Input { rules, turns: legal_game(&rules, &given)?, seed: None })
            }
            (None, Some(length)) => {
                let length = within(length, 0..=MAX_TURNS, "/random_turns")?;
                let seed = request.seed.unwrap_or_else(Seed::random);
                let (turns, _) = rules.random_game(length, &mut seed.rng());
                Ok(Input { rules, turns, seed: Some(seed) })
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
        input.rules.size()
    }

    fn run(Input { rules, turns, seed }: &Input, _: &Budget) -> Report<Simulated> {
        let game = Record::of(rules, turns);
        Report::answered(Simulated { rules: rules.setup(), game, seed: *seed })
    }

    fn write_text(input: &Input, simulated: &Simulated) -> String {
        let heading = simulated.seed.map(|seed| format!("Seed {}\n\n", serde_json::json!(seed)));
        heading.unwrap_or_default() + &text::write_game(input.rules.board, &simulated.game)
    }
}
