//! What later releases must keep.

use serde_json::Value;

use crate::harness::*;

#[test]
fn the_committed_openapi_document_is_current() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let committed = &*DOCUMENT;
    assert!(
        api.get("/openapi.json") == *committed,
        "run: cargo run -- openapi > openapi/openapi.json"
    );
    for reference in committed.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(committed.pointer(pointer).is_some(), "{pointer} leads nowhere");
    }
}

/// Stored instances are found by these ids, so a puzzle's id must never change.
#[test]
fn every_documented_example_succeeds_under_its_pinned_instance() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let mut instances = String::new();
        for (path, methods) in routes().filter(|(path, _)| !path.contains('{')) {
            let Some(example) =
                methods.pointer("/post/requestBody/content/application~1json/example")
            else {
                continue;
            };
            let reply = api.post(path, example);
            assert_eq!(reply.status, 200, "{path}: {}", reply.text);
            if methods["post"]["responses"]["202"].is_object() {
                let job = reply.expect(200);
                assert_eq!(job["status"], "succeeded", "{path}");
                instances.extend(
                    job["instance"].as_str().map(|instance| format!("{path} {instance}\n")),
                );
            }
        }
        assert_eq!(instances, include_str!("instances.txt"));
    }
}

fn routes() -> impl Iterator<Item = (&'static String, &'static Value)> {
    DOCUMENT["paths"].as_object().unwrap().iter()
}

#[test]
fn every_example_of_a_text_body_succeeds() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let mut tried = 0;
    for (path, methods) in routes() {
        if let Some(body) = methods.pointer("/post/requestBody/content/application~1octet-stream") {
            let reply = api.send("POST", path, text(&body["example"]));
            assert_eq!(reply.status, 200, "{path}: {}", reply.text);
            tried += 1;
        }
    }
    assert!(tried >= 10, "{tried}");
}

/// The example of a route's JSON body, which is its own or else its schema's.
fn example_for(route: &str) -> Value {
    let body = &DOCUMENT["paths"][route]["post"]["requestBody"]["content"]["application/json"];
    let schema = DOCUMENT.pointer(&text(&body["schema"]["$ref"])[1..]).unwrap();
    body.get("example").or(schema.get("example")).unwrap_or_else(|| panic!("{route}")).clone()
}

#[test]
fn the_examples_of_the_other_routes_run_one_after_another() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let run = |route: &str, name: &Value, status| {
        let name = name.as_str().unwrap_or_default();
        let path = route.replace("{id}", name).replace("{name}", name);
        api.post(&path, &example_for(route)).expect(status)
    };
    run("/v1/batches", &Value::Null, 202);
    run("/v1/arena/tournaments", &Value::Null, 201);

    let challenge = run("/v1/challenges", &Value::Null, 201);
    assert_eq!(run("/v1/challenges/{id}/answer", &challenge["id"], 200)["valid"], false);

    let set = run("/v1/sets", &Value::Null, 201);
    assert_eq!(api.finish(&format!("/v1/sets/{}", text(&set["name"])))["status"], "open");
    let attempt = run("/v1/sets/{name}/attempts", &set["name"], 201);
    run("/v1/attempts/{id}/answers", &attempt["id"], 200);

    let game = run("/v1/arena/games", &Value::Null, 201);
    for route in ["/v1/arena/games/{id}/moves", "/v1/arena/games/{id}/resign"] {
        let request = with(example_for(route), "seat", game["seat"].clone());
        api.post(&route.replace("{id}", text(&game["id"])), &request).expect(200);
    }
}

/// Each of these would make a generated client warn, or lose its types.
#[test]
fn the_document_has_no_shape_that_generators_read_badly() {
    let mut parts = vec![&DOCUMENT["components"], &DOCUMENT["paths"]];
    while let Some(part) = parts.pop() {
        let is_open = part.get("properties").or(part.get("additionalProperties")).is_none();
        assert!(!(part["type"].to_string().contains("\"object\"") && is_open), "{part}");
        for key in ["default", "discriminator", "4XX", "5XX"] {
            assert!(part.get(key).is_none(), "{key} in {part}");
        }
        assert!(part["requestBody"]["content"].get("text/plain").is_none(), "{part}");
        parts.extend(part.as_object().into_iter().flat_map(|members| members.values()));
        parts.extend(part.as_array().into_iter().flatten());
    }
}
