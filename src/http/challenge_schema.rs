//! The parts of a challenge's request that follow from which games can be raced.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{Object, ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::challenges::RacedGame;
use crate::games;
use crate::input::text::quoted;

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ChallengeGame(pub RacedGame);

impl TryFrom<String> for ChallengeGame {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        RacedGame::named(&name).map(Self).ok_or_else(|| {
            let raced: Vec<_> = RacedGame::all().map(|game| format!("`{}`", game.name)).collect();
            format!("{} has no challenges, expected {}", quoted(&name), raced.join(" or "))
        })
    }
}

impl ToSchema for ChallengeGame {}

impl PartialSchema for ChallengeGame {
    fn schema() -> RefOr<Schema> {
        let names = RacedGame::all().map(|game| game.name);
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).into()
    }
}

/// Only for the OpenAPI document, which takes its fields from the games' `verify`.
#[derive(ToSchema)]
pub(super) struct ChallengeAnswer {}

fn example_game() -> RacedGame {
    RacedGame::all().next().expect("some game can be raced")
}

/// It has the right shape, though it solves another puzzle.
pub(super) fn example_answer(game: &str, field: &str) -> Value {
    let verify = games::find(game, "verify").expect("an answer can be verified");
    verify.operation.example_request()[field].take()
}

pub(super) fn example_challenge_answer() -> Value {
    let RacedGame { name, race } = example_game();
    json!({ race.answer_field: example_answer(name, race.answer_field) })
}

pub(super) fn example() -> Value {
    let RacedGame { name, race } = example_game();
    json!({ "game": name, "height": race.usual_side, "width": race.usual_side, "submitter": "Zoë" })
}

pub(super) fn height() -> Object {
    let mut description = String::from("The default is the width.");
    for RacedGame { name, race } in RacedGame::all() {
        let least = race.sides.start();
        let most = race.sides.end();
        let usual = race.usual_side;
        description +=
            &format!(" For `{name}`: {least} to {most}, and {usual} if both are left out.");
    }
    let integer = ObjectBuilder::new().schema_type(or_null(Type::Integer)).minimum(Some(0));
    integer.description(Some(description)).build()
}

pub(super) fn difficulty() -> Object {
    let mut description = String::from("The default is that of the game's `generate`.");
    for RacedGame { name, race } in RacedGame::all() {
        if !race.difficulties.is_empty() {
            description += &format!(" For `{name}`: `{}`.", race.difficulties.join("`, `"));
        }
    }
    ObjectBuilder::new().schema_type(or_null(Type::String)).description(Some(description)).build()
}

pub(super) fn or_null(kind: Type) -> SchemaType {
    SchemaType::from_iter([kind, Type::Null])
}
