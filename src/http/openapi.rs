//! The OpenAPI document, from the handlers and the table of operations, and its UI.

use axum::Router;
use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::get;
use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::app::App;
use super::problem::Problem;
use super::{operations, resources};
use crate::games;
use crate::operation::{Endpoint, Entry, Kind, Scalar, ScalarKind};

pub(super) fn routes() -> Router<App> {
    let text = Bytes::from(document().to_string());
    // The default validator is another site's.
    let ui = SwaggerUi::new("/docs").config(Config::from("/openapi.json").validator_url("none"));
    Router::new()
        .route("/openapi.json", get(async || ([(header::CONTENT_TYPE, "application/json")], text)))
        .merge(Router::from(ui).route_layer(map_response(explain_missing_file)))
}

async fn explain_missing_file(response: Response) -> Result<Response, Problem> {
    match response.status() {
        StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND => Err(Problem::not_found("file")),
        _ => Ok(response),
    }
}

pub(crate) fn document() -> Value {
    let mut document = json!(resources::routes().into_openapi());
    document["info"] = json!({
        "title": "solvery",
        "version": env!("CARGO_PKG_VERSION"),
        "description": format!("{}. Clients should ignore reply fields and enum values that they do not know.", env!("CARGO_PKG_DESCRIPTION")),
        "license": { "name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE") },
    });
    let components = &mut document["components"];
    components["securitySchemes"]["key"] = json!({ "type": "http", "scheme": "bearer", "description": "Needed once the server has an API key" });
    components["schemas"]["Problem"] = json!(Problem::schema());
    components["responses"]["Problem"] = json!({ "description": "What went wrong", "content": { "application/problem+json": { "schema": reference("Problem") } } });
    for entry in games::endpoints() {
        add_operation(&mut document, entry);
    }
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut())
    {
        for class in ["4XX", "5XX"] {
            operation["responses"][class] = json!({ "$ref": "#/components/responses/Problem" });
        }
        if let Some(ways) = operation.get_mut("security").and_then(Value::as_array_mut) {
            // An open server needs no key.
            ways.push(json!({}));
        }
    }
    document["components"]["schemas"]
        .as_object_mut()
        .into_iter()
        .for_each(serde_json::Map::sort_keys);
    document
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn add_operation(document: &mut Value, endpoint: Endpoint) {
    let Endpoint { game, operation: entry } = endpoint;
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name: String = game.name.split('-').chain([entry.name]).map(capitalised).collect();
    let schemas = (entry.schemas)();
    let mut parameters: Vec<Value> = endpoint.scalars().iter().map(query_parameter).collect();
    let mut request = schemas.request;
    if let Some(field) = game.text_field.and_then(|name| request["properties"].get_mut(name)) {
        *field = json!({ "oneOf": [field.take(), { "type": "string", "description": "The puzzle in a text format" }] });
    }
    let own = [(format!("{name}Request"), request), (format!("{name}Result"), schemas.result)];
    for (name, schema) in schemas.components.into_iter().chain(own) {
        let place = &mut document["components"]["schemas"][&name];
        assert!(place.is_null() || *place == schema, "two schemas are named {name}");
        *place = schema;
    }
    if entry.kind != Kind::Instant {
        parameters.extend([
            json!({ "name": "wait", "in": "query", "schema": { "type": "number", "minimum": 0 }, "description": "Seconds to wait for the result; 0 always gives 202" }),
            json!({ "name": "Idempotency-Key", "in": "header", "schema": { "type": "string", "minLength": 1, "maxLength": 255 }, "description": "Makes a repeat give the same job" }),
        ]);
    }
    let example: Value = serde_json::from_str(entry.example).expect("a test runs it");
    let mut content = json!({ "application/json": { "schema": reference(&format!("{name}Request")), "example": example } });
    if entry.text_reader.is_some() {
        content["text/plain"] = json!({ "schema": { "type": "string" } });
    }
    for (index, path) in operations::paths(endpoint).iter().enumerate() {
        document["paths"][path]["post"] = json!({
            "tags": [game.name],
            "summary": entry.summary,
            "operationId": format!("{}_{}{}", game.name.replace('-', "_"), entry.name, if index == 0 { "" } else { "_short" }),
            "parameters": parameters,
            "requestBody": { "content": content },
            "responses": responses(entry, &reference(&format!("{name}Result"))),
            "security": [{ "key": [] }],
        });
    }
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

fn responses(entry: &Entry, result: &Value) -> Value {
    let text = json!({ "schema": { "type": "string" } });
    let either =
        |schema: &Value| json!({ "application/json": { "schema": schema }, "text/plain": text });
    let job = json!({ "allOf": [reference("Job"), { "properties": { "result": { "oneOf": [result, { "type": "null" }] } } }] });
    match entry.kind {
        Kind::Instant if entry.replies_in_text => {
            json!({ "200": { "description": "The result", "content": { "text/plain": text } } })
        }
        Kind::Instant => {
            json!({ "200": { "description": "The result", "content": either(result) } })
        }
        Kind::Job | Kind::Move => json!({
            "200": { "description": "The finished job", "content": either(&job) },
            "202": {
                "description": "The job, which was not waited for to its end",
                "headers": { "Location": { "description": "Where to read the job", "schema": { "type": "string" } } },
                "content": { "application/json": { "schema": job } },
            },
        }),
    }
}
