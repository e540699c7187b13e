//! The parts of the requests about sets that follow from which games have them.

use serde_json::{Value, json};
use utoipa::openapi::schema::{ArrayBuilder, OneOfBuilder};
use utoipa::openapi::{Array, Object, ObjectBuilder, Ref, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::challenge_schema::{example_answer, or_null};
use super::wire::Puzzle;
use crate::contests::ContestGame;

/// The set that the examples of other routes name.
pub(super) const EXAMPLE_NAME: &str = "week-1";

fn example_game() -> ContestGame {
    ContestGame::all().next().expect("some game has sets")
}

pub(super) fn example() -> Value {
    let game = example_game().name();
    json!({ "name": EXAMPLE_NAME, "game": game, "generate": { "count": 5, "height": 10 } })
}

pub(super) fn example_answers() -> Value {
    let game = example_game();
    let field = game.contest.answer_field;
    json!({ "answers": [{ "index": 0, field: example_answer(game.name(), field) }] })
}

pub(super) fn game() -> Object {
    let names = ContestGame::all().map(ContestGame::name);
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).build()
}

pub(super) fn puzzles() -> Array {
    let object_or_text =
        OneOfBuilder::new().item(Ref::from_schema_name(Puzzle::name())).item(String::schema());
    ArrayBuilder::new()
        .schema_type(or_null(Type::Array))
        .items(object_or_text)
        .min_items(Some(1))
        .max_items(Some(1000))
        .description(Some("Each is the `puzzle` of the game's `solve`, as an object or as text."))
        .build()
}

/// Only for the OpenAPI document, since the set's game decides how an answer is read.
pub(super) struct SetAnswer;

impl ToSchema for SetAnswer {}

impl PartialSchema for SetAnswer {
    fn schema() -> RefOr<Schema> {
        let optional = |kind, description: &str| {
            ObjectBuilder::new().schema_type(or_null(kind)).description(Some(description))
        };
        let index = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(0))
            .description(Some("The puzzle's place in the attempt's `puzzles`, from 0."));
        let mut answer = ObjectBuilder::new()
            .description(Some("`index`, and one of the other fields."))
            .property("index", index)
            .required("index")
            .property("output", optional(Type::String, "A program's text output."))
            .property("unsolvable", optional(Type::Boolean, "True if there is no solution."));
        for game in ContestGame::all() {
            let solution = ArrayBuilder::new()
                .schema_type(or_null(Type::Array))
                .items(String::schema())
                .description(Some(format!("For `{}`, as its `verify` reads it.", game.name())));
            answer = answer.property(game.contest.answer_field, solution);
        }
        answer.into()
    }
}
