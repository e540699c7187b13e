//! Every operation's example, as programs might write it and as they might get it wrong.

use std::time::Duration;

use serde_json::{Value, json};

use super::endpoints;
use crate::input::{Invalid, pointer_step};
use crate::operation::{Body, Endpoint, Fields, Request, ScalarKind};
use crate::search::Budget;

/// Words of serde's or of Rust's.
const JARGON: [&str; 22] = [
    "map", "sequence", "floating", "unit", "struct", "variant", "untagged", "enum", "invalid",
    "tuple", "boolean", "integer", "option", "newtype", "usize", "u8", "u16", "u32", "u64", "i8",
    "i32", "f64",
];

fn read(endpoint: Endpoint, request: &Value) -> Result<Request, Invalid> {
    let fields = request.as_object().unwrap().clone();
    Request::new(endpoint, Body::Json(fields).into_draft(endpoint)?)
}

/// The example, and the example with each field that a flag can set.
fn requests(endpoint: Endpoint) -> Vec<Value> {
    let example: Fields = serde_json::from_str(endpoint.operation.example).unwrap();
    let mut all = vec![example.clone().into()];
    for scalar in endpoint.scalars() {
        let spelling = match scalar.kind {
            ScalarKind::Number | ScalarKind::Numbers => "3",
            ScalarKind::Switch => "True",
            ScalarKind::Text => scalar.choices.last().map_or("1", String::as_str),
        };
        let mut fields = example.clone();
        scalar.set(&mut fields, spelling).unwrap();
        all.push(fields.into());
    }
    all
}

/// The pointer to each value inside `value`.
fn pointers(value: &Value) -> Vec<String> {
    let steps: Vec<String> = match value {
        Value::Array(items) => (0..items.len()).map(|index| format!("/{index}")).collect(),
        Value::Object(fields) => fields.keys().map(|name| pointer_step(name)).collect(),
        _ => Vec::new(),
    };
    let mut all = steps.clone();
    for step in steps {
        let deeper = pointers(value.pointer(&step).unwrap());
        all.extend(deeper.iter().map(|rest| format!("{step}{rest}")));
    }
    all
}

#[test]
fn no_wrong_value_is_refused_in_the_terms_of_serde_or_rust() {
    let others = json!([
        null, true, 1, -1, 2.5, 1e300, "", "word", [], [1], [[]], ["word", null],
        [1, 1, 1, 1, 1, 1, 1], {}, { "a": 1 }, { "a": 1, "b": 2 },
    ]);
    let check = |endpoint, request: &Value| {
        let Err(Invalid { detail, .. }) = read(endpoint, request) else { return };
        // What stands between backticks is a name from the request.
        let prose = detail.split('`').step_by(2);
        let mut words = prose.flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
        assert!(!words.any(|word| JARGON.contains(&word)), "{endpoint} {request}: {detail}");
    };
    for endpoint in endpoints() {
        for request in requests(endpoint) {
            for pointer in pointers(&request) {
                for other in others.as_array().unwrap() {
                    let mut wrong = request.clone();
                    *wrong.pointer_mut(&pointer).unwrap() = other.clone();
                    check(endpoint, &wrong);
                }
            }
        }
    }
}

/// With a point in every number, and every name in capitals.
fn respelled(request: &Value) -> Value {
    let is_name = |text: &str| text.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let mut respelled = request.clone();
    for pointer in pointers(request) {
        let value = respelled.pointer_mut(&pointer).unwrap();
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::String(text) if is_name(text) => text.make_ascii_uppercase(),
            _ => {}
        }
    }
    respelled
}

#[test]
fn points_in_numbers_and_capitals_in_names_change_no_instance() {
    for endpoint in endpoints() {
        let instance = |request: &Value| read(endpoint, request).map(|read| read.task.instance());
        for request in requests(endpoint) {
            assert_eq!(instance(&respelled(&request)), instance(&request), "{endpoint} {request}");
        }
    }
}

#[test]
fn a_seed_with_a_point_is_the_same_seed() {
    let budget = Budget::new(Duration::from_secs(60));
    let made = |request: &str| {
        let request = serde_json::from_str(request).unwrap();
        crate::call("Tile-Loop", "GENERATE", request, &budget).unwrap().result
    };
    assert_eq!(
        made(r#"{"height": 3.0, "seed": 8123456789012345.0}"#),
        made(r#"{"height": 3, "seed": 8123456789012345}"#)
    );
}
