//! What later releases must keep.

use serde_json::Value;

use crate::harness::*;

#[test]
fn the_committed_openapi_document_is_current() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let committed: Value =
        serde_json::from_str(include_str!("../../openapi/openapi.json")).unwrap();
    assert!(
        api.get("/openapi.json") == committed,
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
        for (path, methods) in api.get("/openapi.json")["paths"].as_object().unwrap() {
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
