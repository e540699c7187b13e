//! Small parts of the document, as JSON.

use serde_json::{Value, json};

use crate::operation::Endpoint;

pub(super) fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|members| members.values_mut())
}

pub(super) fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

pub(super) fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

pub(super) fn or_null(schema: Value) -> Value {
    json!({ "oneOf": [schema, { "type": "null" }] })
}

/// Makes a field `schema` or null, and keeps its description.
pub(super) fn narrow(field: &mut Value, schema: Value) {
    let description = field["description"].take();
    *field = or_null(schema);
    field["description"] = description;
}

/// The game, the operation and `part`, in Pascal case.
pub(super) fn schema_name(Endpoint { game, operation }: Endpoint, part: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let words = game.name.split('-').chain([operation.name]).chain(part.split(' '));
    words.map(capitalised).collect()
}

pub(super) fn reference_to(endpoint: Endpoint, part: &str) -> Value {
    reference(&schema_name(endpoint, part))
}

/// Gives a reference to the schema.
pub(super) fn add_schema(all: &mut Value, name: &str, schema: Value) -> Value {
    let place = &mut all[name];
    assert!(place.is_null() || *place == schema, "two schemas are named {name}");
    *place = schema;
    reference(name)
}
