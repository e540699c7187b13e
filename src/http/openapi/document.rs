//! Putting the document together.

use serde_json::{Value, json};

use super::json::{items, members};
use super::{contests, errors, jobs, operations};
use crate::games::{self, GAMES};
use crate::http::resources;

/// The groups of routes that come after the games'.
const TAGS: [(&str, &str); 6] = [
    ("jobs", "Reading, following and cancelling searches, one at a time or in batches"),
    ("rankings", "The fastest runs, and statistics of all of them"),
    ("challenges", "A fresh puzzle for a person, against the clock"),
    ("sets", "Fixed lists of puzzles, on which entrants' solvers are ranked"),
    ("arena", "Games between bots, with ratings and tournaments"),
    ("health", "What supervisors and monitors ask"),
];

pub(crate) fn document() -> Value {
    let mut document = json!(resources::routes().into_openapi());
    document["info"] = info();
    document["tags"] = tags();
    document["webhooks"] = jobs::webhooks();
    document["components"]["securitySchemes"]["key"] = json!({
        "type": "http",
        "scheme": "bearer",
        "description": "Needed once the server has an API key",
    });
    add_schemas(&mut document["components"]["schemas"]);

    members(&mut document["paths"]).flat_map(members).for_each(list_choices_of_filters);
    for endpoint in games::endpoints() {
        operations::add_paths(&mut document["paths"], endpoint);
    }
    members(&mut document["paths"]).flat_map(members).for_each(make_key_optional);
    errors::add(&mut document);
    document
}

fn info() -> Value {
    let advice = "Every error has a `Problem` as its body. \
        Clients should ignore reply fields and enum values that they do not know.";
    json!({
        "title": "solvery",
        "version": env!("CARGO_PKG_VERSION"),
        "description": format!("{}. {advice}", env!("CARGO_PKG_DESCRIPTION")),
        "license": { "name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE") },
    })
}

/// Viewers show the routes in this order.
fn tags() -> Value {
    let of_games = GAMES.iter().map(|game| json!({ "name": game.name }));
    let others =
        TAGS.map(|(name, description)| json!({ "name": name, "description": description }));
    of_games.chain(others).collect()
}

fn add_schemas(all: &mut Value) {
    for endpoint in games::endpoints() {
        operations::add_schemas(all, endpoint);
    }
    jobs::add_schemas(all);
    contests::add_schemas(all);
    members(all).for_each(remove_defaults);
    if let Some(all) = all.as_object_mut() {
        all.sort_keys();
    }
}

/// In TypeScript, a field that has a `default` is required. Its description gives the default.
fn remove_defaults(schema: &mut Value) {
    let fields = schema.get_mut("properties").into_iter().flat_map(members);
    for field in fields.filter_map(Value::as_object_mut) {
        field.shift_remove("default");
    }
}

fn list_choices_of_filters(route: &mut Value) {
    for parameter in route.get_mut("parameters").into_iter().flat_map(items) {
        parameter["schema"]["enum"] = match parameter["name"].as_str() {
            Some("game") => games::names().collect(),
            Some("operation") => games::job_operation_names().into_iter().collect(),
            _ => continue,
        };
    }
}

/// An open server needs no key.
fn make_key_optional(route: &mut Value) {
    if let Some(ways) = route.get_mut("security").and_then(Value::as_array_mut) {
        ways.push(json!({}));
    }
}
