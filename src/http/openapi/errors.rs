//! Each route's errors, by status.
//!
//! Most follow from what a route takes. A handler declares those that are its own, such as a 409.

use serde_json::{Value, json};

use super::json::{members, reference};

struct Error {
    status: u16,
    name: &'static str,
    description: &'static str,
    can_come_from: fn(&Value) -> bool,
}

const ERRORS: [Error; 11] = [
    Error {
        status: 400,
        name: "BadRequest",
        description: "The query, a header or the body cannot be read",
        can_come_from: |route| takes_body(route) || route["parameters"].is_array(),
    },
    Error {
        status: 401,
        name: "Unauthorized",
        description: "The server has API keys, and the request has none of them",
        can_come_from: |route| route["security"].is_array(),
    },
    Error {
        status: 403,
        name: "Forbidden",
        description: "The caller may not do this, or is a page of another site",
        can_come_from: |_| true,
    },
    Error {
        status: 404,
        name: "NotFound",
        description: "There is no such thing, or it is someone else's",
        can_come_from: names_a_thing,
    },
    Error {
        status: 408,
        name: "SlowBody",
        description: "The body took too long to arrive",
        can_come_from: takes_body,
    },
    Error {
        status: 413,
        name: "LargeBody",
        description: "The body is larger than the server takes",
        can_come_from: takes_body,
    },
    Error {
        status: 415,
        name: "CompressedBody",
        description: "The body is compressed",
        can_come_from: takes_body,
    },
    Error {
        status: 422,
        name: "Invalid",
        description: "The request can be read, but is wrong; `pointer` or `line` says where",
        can_come_from: takes_body,
    },
    Error {
        status: 429,
        name: "TooManyRequests",
        description: "The caller asks for too much; `Retry-After` says when to try again",
        can_come_from: |_| true,
    },
    Error {
        status: 500,
        name: "Internal",
        description: "The server made a mistake; its log has the cause",
        can_come_from: |_| true,
    },
    Error {
        status: 503,
        name: "Unavailable",
        description: "The server is full, or its database is away; `Retry-After` says when to try again",
        can_come_from: |_| true,
    },
];

fn takes_body(route: &Value) -> bool {
    route["requestBody"].is_object()
}

fn names_a_thing(route: &Value) -> bool {
    let mut parameters = route["parameters"].as_array().into_iter().flatten();
    parameters.any(|parameter| parameter["in"] == "path")
}

pub(super) fn add(document: &mut Value) {
    for Error { name, description, .. } in &ERRORS {
        document["components"]["responses"][name] =
            json!({ "description": description, "content": problem() });
    }
    members(&mut document["paths"]).flat_map(members).for_each(add_to_route);
}

fn add_to_route(route: &mut Value) {
    let possible: Vec<_> = ERRORS.iter().filter(|error| (error.can_come_from)(route)).collect();
    let responses = route["responses"].as_object_mut().expect("every route has a reply");
    for (_, declared) in responses.iter_mut().filter(|(status, _)| status.starts_with('4')) {
        declared["content"] = problem();
    }
    for Error { status, name, .. } in possible {
        let shared = json!({ "$ref": format!("#/components/responses/{name}") });
        responses.entry(status.to_string()).or_insert(shared);
    }
    responses.sort_keys();
}

fn problem() -> Value {
    json!({ "application/problem+json": { "schema": reference("Problem") } })
}
