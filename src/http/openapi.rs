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
    document["info"] = info();
    add_shared_components(&mut document["components"]);
    for endpoint in games::endpoints() {
        add_schemas(&mut document["components"]["schemas"], endpoint);
        add_paths(&mut document["paths"], endpoint);
    }
    for route in members(&mut document["paths"]).flat_map(members) {
        add_shared_parts(route);
    }
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        schemas.sort_keys();
    }
    document
}

fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|members| members.values_mut())
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn info() -> Value {
    let advice = "Clients should ignore reply fields and enum values that they do not know.";
    json!({
        "title": "solvery",
        "version": env!("CARGO_PKG_VERSION"),
        "description": format!("{}. {advice}", env!("CARGO_PKG_DESCRIPTION")),
        "license": { "name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE") },
    })
}

fn add_shared_components(components: &mut Value) {
    components["securitySchemes"]["key"] = json!({
        "type": "http",
        "scheme": "bearer",
        "description": "Needed once the server has an API key",
    });
    components["schemas"]["Problem"] = json!(Problem::schema());
    components["responses"]["Problem"] = json!({
        "description": "What went wrong",
        "content": { "application/problem+json": { "schema": reference("Problem") } },
    });
}

fn add_shared_parts(route: &mut Value) {
    for class in ["4XX", "5XX"] {
        route["responses"][class] = json!({ "$ref": "#/components/responses/Problem" });
    }
    if let Some(ways) = route.get_mut("security").and_then(Value::as_array_mut) {
        // An open server needs no key.
        ways.push(json!({}));
    }
}

/// The game, the operation and `part`, in Pascal case.
fn schema_name(Endpoint { game, operation }: Endpoint, part: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    game.name.split('-').chain([operation.name, part]).map(capitalised).collect()
}

fn add_schemas(all: &mut Value, endpoint: Endpoint) {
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
        let place = &mut all[&name];
        assert!(place.is_null() || *place == schema, "two schemas are named {name}");
        *place = schema;
    }
}

fn add_paths(paths: &mut Value, endpoint: Endpoint) {
    let Endpoint { game, operation } = endpoint;
    let mut parameters: Vec<Value> = endpoint.scalars().iter().map(query_parameter).collect();
    if operation.kind != Kind::Instant {
        parameters.extend(job_parameters());
    }
    let example: Value = serde_json::from_str(operation.example).expect("a test runs it");
    let request = reference(&schema_name(endpoint, "request"));
    let mut content = json!({ "application/json": { "schema": request, "example": example } });
    if operation.text_reader.is_some() {
        content["text/plain"] = json!({ "schema": { "type": "string" } });
    }
    let id = format!("{}_{}", game.name.replace('-', "_"), operation.name);
    for (path, suffix) in operations::paths(endpoint).iter().zip(["", "_short"]) {
        paths[path]["post"] = json!({
            "tags": [game.name],
            "summary": operation.summary,
            "operationId": format!("{id}{suffix}"),
            "parameters": parameters,
            "requestBody": { "content": content },
            "responses": responses(operation, &reference(&schema_name(endpoint, "result"))),
            "security": [{ "key": [] }],
        });
    }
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
