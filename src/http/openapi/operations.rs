//! The routes of the games' operations, with their requests and results.

use serde_json::{Value, json};

use super::json::{add_schema, reference_to, schema_name};
use crate::http::operations::paths;
use crate::operation::{Endpoint, Kind, Scalar, ScalarKind};

pub(super) fn add_schemas(all: &mut Value, endpoint: Endpoint) {
    let schemas = (endpoint.operation.schemas)();
    let mut request = schemas.request;
    if let Some(name) = endpoint.game.text_field
        && let Some(field) = request["properties"].get_mut(name)
    {
        let text = json!({ "type": "string", "description": "The puzzle in a text format" });
        *field = json!({ "oneOf": [field.take(), text] });
    }
    let mut result = schemas.result;
    if endpoint.operation.kind == Kind::Instant
        && endpoint.operation.text_reader.is_some()
        && let Some(properties) = result.get_mut("properties")
    {
        properties["notes"] = json!({
            "type": "array",
            "items": { "type": "string" },
            "description": "The lines of the request's text that were skipped, if any were",
        });
    }
    let own =
        [(schema_name(endpoint, "request"), request), (schema_name(endpoint, "result"), result)];
    for (name, schema) in schemas.components.into_iter().chain(own) {
        add_schema(all, &name, schema);
    }
}

pub(super) fn add_paths(all: &mut Value, endpoint: Endpoint) {
    let Endpoint { game, operation } = endpoint;
    let mut parameters: Vec<Value> = endpoint.scalars().iter().map(query_parameter).collect();
    if operation.kind != Kind::Instant {
        parameters.extend(job_parameters());
    }
    let id = format!("{}_{}", game.name.replace('-', "_"), operation.name);
    for (path, suffix) in paths(endpoint).iter().zip(["", "_short"]) {
        all[path]["post"] = json!({
            "tags": [game.name],
            "summary": operation.summary,
            "operationId": format!("{id}{suffix}"),
            "parameters": parameters,
            "requestBody": request_body(endpoint),
            "responses": responses(endpoint),
            "security": [{ "key": [] }],
        });
    }
}

fn request_body(endpoint: Endpoint) -> Value {
    let Endpoint { game, operation } = endpoint;
    let schema = reference_to(endpoint, "request");
    let example = operation.example_request();
    let mut body =
        json!({ "content": { "application/json": { "schema": schema, "example": example } } });
    match (operation.text_reader, endpoint.required_answer()) {
        (None, _) => {}
        // No text would be a whole request, and so run as an example.
        (Some(_), Some(answer)) => {
            body["description"] =
                format!("It may also be the puzzle as text, with `{answer}` in the query.").into();
        }
        // Python's generator cannot send `text/plain`, and the server goes by the content.
        (Some(_), None) => {
            body["content"]["application/octet-stream"] = json!({
                "schema": { "type": "string", "format": "binary", "description": "Any of the game's text formats" },
                "example": game.text_example.expect("the game has a text format"),
            });
        }
    }
    body
}

fn job_parameters() -> [Value; 2] {
    let wait = json!({
        "name": "wait",
        "in": "query",
        "schema": { "type": "number", "minimum": 0 },
        "description": "Seconds to wait for the result; 0 always gives 202",
    });
    let idempotency_key = json!({
        "name": "Idempotency-Key",
        "in": "header",
        "schema": { "type": "string", "minLength": 1, "maxLength": 255 },
        "description": "Makes a repeat give the same job",
    });
    [wait, idempotency_key]
}

fn query_parameter(scalar: &Scalar) -> Value {
    let schema = match scalar.kind {
        ScalarKind::Number => json!({ "type": "integer" }),
        ScalarKind::Numbers => {
            json!({ "type": "array", "items": { "type": "integer" }, "minItems": 1 })
        }
        ScalarKind::Switch => json!({ "type": "boolean" }),
        ScalarKind::Text if scalar.choices.is_empty() => json!({ "type": "string" }),
        ScalarKind::Text => json!({ "type": "string", "enum": scalar.choices }),
    };
    json!({ "name": scalar.name, "in": "query", "description": scalar.help, "explode": false, "schema": schema })
}

fn responses(endpoint: Endpoint) -> Value {
    let text = json!({ "schema": { "type": "string" } });
    // A generated client reads the first.
    let either = |part| json!({ "application/json": { "schema": reference_to(endpoint, part) }, "text/plain": text });
    match endpoint.operation.kind {
        Kind::Instant if endpoint.operation.replies_in_text => {
            json!({ "200": { "description": "The result", "content": { "text/plain": text } } })
        }
        Kind::Instant => {
            json!({ "200": { "description": "The result", "content": either("result") } })
        }
        Kind::Job | Kind::Move => json!({
            "200": { "description": "The finished job", "content": either("job") },
            "202": {
                "description": "The job, which was not waited for to its end",
                "headers": { "Location": { "description": "Where to read the job", "schema": { "type": "string" } } },
                "content": { "application/json": { "schema": reference_to(endpoint, "job") } },
            },
        }),
    }
}
