//! A schema of its own for the jobs of each operation, and the unions of those.

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::json::{add_schema, narrow, or_null, reference, reference_to, schema_name};
use crate::games;
use crate::http::webhooks::WebhookMessage;
use crate::http::wire::{Job, Progress};
use crate::operation::Endpoint;

pub(super) fn add_schemas(all: &mut Value) {
    let mut jobs = Vec::new();
    let mut items = Vec::new();
    for endpoint in games::job_endpoints() {
        add_schema(all, &schema_name(endpoint, "progress"), progress(endpoint));
        jobs.push(add_schema(all, &schema_name(endpoint, "job"), job(endpoint)));
        items.push(add_schema(all, &schema_name(endpoint, "batch item"), batch_item(endpoint)));
    }
    let told_apart = "`game` and `operation` say which it is.";
    all["Job"] = json!({ "oneOf": jobs, "description": told_apart });
    all["BatchItem"] = json!({ "oneOf": items, "description": told_apart });
    add_schema(all, "WebhookMessage", json!(WebhookMessage::schema()));
}

/// It is flat, since Python's generator would not let an `allOf` narrow the result.
fn job(endpoint: Endpoint) -> Value {
    let mut job = json!(Job::schema());
    let fields = &mut job["properties"];
    fields["game"] = constant(endpoint.game.name);
    fields["operation"] = constant(endpoint.operation.name);
    for name in ["result", "progress"] {
        narrow(&mut fields[name], reference_to(endpoint, name));
    }
    job
}

fn progress(endpoint: Endpoint) -> Value {
    let mut best = or_null(reference_to(endpoint, "result"));
    best["description"] = "The best so far. A brief job has none.".into();
    let mut progress = json!(Progress::schema());
    progress["properties"]["best"] = best;
    progress
}

fn batch_item(endpoint: Endpoint) -> Value {
    json!({
        "type": "object",
        "required": ["game", "operation", "request"],
        "properties": {
            "game": constant(endpoint.game.name),
            "operation": constant(endpoint.operation.name),
            "request": reference_to(endpoint, "request"),
        },
        "additionalProperties": false,
    })
}

fn constant(text: &str) -> Value {
    json!({ "type": "string", "const": text })
}

/// The requests that the server itself sends.
pub(super) fn webhooks() -> Value {
    let header = |name: &str, description: &str| {
        json!({
            "name": name,
            "in": "header",
            "required": true,
            "description": description,
            "schema": { "type": "string" },
        })
    };
    let message = json!({
        "operationId": "receive_webhook",
        "summary": "A job or a batch that has a `webhook` has ended",
        "description": "It is signed as in Standard Webhooks, with the secret at `/v1/webhooks/secret`.",
        "parameters": [
            header("webhook-id", "The same on every try"),
            header("webhook-timestamp", "When this try was made, in seconds since 1970"),
            header("webhook-signature", "`v1,` and the signature"),
        ],
        "requestBody": {
            "required": true,
            "content": { "application/json": { "schema": reference("WebhookMessage") } },
        },
        "responses": {
            "2XX": { "description": "The message is delivered" },
            "410": { "description": "The message is not wanted, and is not sent again" },
            "default": { "description": "The message is sent again, for up to a day" },
        },
    });
    json!({ "finished": { "post": message } })
}
