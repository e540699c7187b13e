//! The schemas that sets and challenges take from their games' operations.

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::json::{add_schema, narrow, schema_name};
use crate::challenges::RacedGame;
use crate::contests::ContestGame;
use crate::games::{self, GAMES};
use crate::operation::{Endpoint, Options};
use crate::sets::MOST_PUZZLES;

pub(super) fn add_schemas(all: &mut Value) {
    let with_puzzles = GAMES.iter().filter(|game| game.contest.is_some() || game.race.is_some());
    let puzzles: Vec<_> = with_puzzles.map(|game| field_of(game.name, "solve", "puzzle")).collect();
    all["Puzzle"] = json!({ "oneOf": puzzles, "description": "As in its game's `solve`." });
    all["ChallengeAnswer"] = challenge_answer();

    let mut recipes = Vec::new();
    for game in ContestGame::all() {
        let generate = games::find(game.name(), "generate").expect("a set can be generated");
        recipes.push(add_schema(all, &schema_name(generate, "set"), recipe(generate)));
    }
    // Not `oneOf`, since a request can fit more than one game.
    narrow(&mut all["NewSet"]["properties"]["generate"], json!({ "anyOf": recipes }));
}

fn field_of(game: &str, operation: &str, field: &str) -> Value {
    let endpoint = games::find(game, operation).expect("a game with contests has it");
    (endpoint.operation.schemas)().request["properties"][field].take()
}

fn challenge_answer() -> Value {
    let description = "The one field of the challenge's game, as its `verify` reads it.";
    let mut answer = json!({ "type": "object", "description": description });
    for RacedGame { name, race } in RacedGame::all() {
        let mut field = field_of(name, "verify", race.answer_field);
        field["description"] = format!("For `{name}`: {}.", race.answer_help).into();
        answer["properties"][race.answer_field] = field;
    }
    answer
}

/// A request for `generate` with a `count`, and without the fields of a job.
fn recipe(generate: Endpoint) -> Value {
    let mut recipe = (generate.operation.schemas)().request;
    let options = json!(Options::schema());
    if let Some(fields) = recipe["properties"].as_object_mut() {
        fields.retain(|name, _| options["properties"].get(name).is_none());
    }
    recipe["properties"]["count"] = json!({
        "type": "integer",
        "description": "The number of puzzles.",
        "minimum": 1,
        "maximum": MOST_PUZZLES,
    });
    let required = recipe["required"].as_array().into_iter().flatten().cloned();
    recipe["required"] = required.chain([json!("count")]).collect();
    recipe
}
