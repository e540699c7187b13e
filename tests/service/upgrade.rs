//! Databases that a release wrote. `releases/record.py` made each folder of `releases/` with that
//! release's own binary.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sha2::{Digest, Sha384};

use crate::harness::*;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn first_release() -> PathBuf {
    root().join("tests/service/releases/format-1")
}

/// Fills the database as the release left it, and gives what the release said of it.
fn restore(database: &Database, release: &Path) -> Value {
    let file = release.join(database.kind().to_lowercase());
    database.sql(&std::fs::read_to_string(file.with_extension("sql")).unwrap());
    serde_json::from_slice(&std::fs::read(file.with_extension("json")).unwrap()).unwrap()
}

/// A later release may add fields, but must keep every old one.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(fields) => {
            for (name, field) in fields {
                let kept = now.get(name).unwrap_or_else(|| panic!("{place}/{name} is gone"));
                assert_keeps(kept, field, &format!("{place}/{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&now[index], item, &format!("{place}/{index}"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn assert_reads_as_it_did(api: &Api, recorded: &Value) {
    for (path, reply) in recorded["replies"].as_object().unwrap() {
        assert_keeps(&api.get(path), reply, path);
    }
}

#[test]
fn a_database_of_the_first_release_opens_whole_and_its_work_goes_on() {
    for database in Database::each() {
        let recorded = restore(&database, &first_release());
        let (_server, anonymous) = database.serve("--workers 0");
        anonymous.send("GET", "/v1/jobs", "").expect(401);
        let api = anonymous.with_key(text(&recorded["key"]));
        assert_reads_as_it_did(&api, &recorded);

        let repeat = &recorded["repeat"];
        let keyed = api.with("idempotency-key", text(&repeat["key"]));
        assert_eq!(keyed.post(SOLVE, &repeat["request"]).expect(200)["id"], repeat["job"]);

        let challenge = &recorded["challenge"];
        let verdict = api.post(text(&challenge["path"]), &challenge["answer"]).expect(200);
        assert_eq!(verdict["valid"], true);

        database.sql("UPDATE jobs SET lease_until = 0 WHERE status = 'running'");
        let _worker = database.spawn("worker");
        for (job, status) in [("queued", "succeeded"), ("running", "timed_out")] {
            assert_eq!(api.finish(&format!("/v1/jobs/{}", text(&recorded[job])))["status"], status);
        }
    }
}

#[test]
fn a_releases_record_for_a_board_that_needed_no_move_is_kept_but_not_listed() {
    const RESULT: &str = r#"{"outcome":"solved","moves":[],"optimal":true,"lower_bound":0}"#;
    for database in Database::each() {
        let recorded = restore(&database, &first_release());
        database.sql(&format!(
            "INSERT INTO runs VALUES ('done', 1, 'job', 'tile-loop', '9x9', 'search', NULL);
             INSERT INTO records VALUES
             ('done', '', 1, 'job', 'tile-loop', '9x9', 'search', NULL, '{RESULT}'),
             ('done', 'search', 1, 'job', 'tile-loop', '9x9', 'search', NULL, NULL)"
        ));
        let (_server, api) = database.serve("--workers 0");
        assert_reads_as_it_did(&api.with_key(text(&recorded["key"])), &recorded);
        for filter in ["size=9x9", "size=9x9&method=search", "instance=done"] {
            assert_eq!(api.get(&format!("/v1/leaderboard?{filter}"))["entries"], json!([]));
        }
        assert_eq!(database.sql("SELECT count(*) FROM records WHERE instance = 'done'"), Some(2));
    }
}

/// Makes the database say that its first migration had other text.
fn record_first_migration_as(database: &Database, change: impl Fn(String) -> String) {
    let folder = root().join("migrations").join(database.kind().to_lowercase());
    let text = change(std::fs::read_to_string(folder.join("0001_initial.sql")).unwrap());
    let checksum = hex::encode(Sha384::digest(text));
    let literal = match database.kind() {
        "SQLite" => format!("X'{checksum}'"),
        _ => format!("'\\x{checksum}'"),
    };
    database.sql(&format!("UPDATE _sqlx_migrations SET checksum = {literal} WHERE version = 1"));
}

#[test]
fn a_database_of_a_build_with_crlf_opens_but_one_of_an_edited_migration_does_not() {
    for database in Database::each() {
        let recorded = restore(&database, &first_release());
        record_first_migration_as(&database, |text| text.replace('\n', "\r\n"));
        let (server, api) = database.serve("--workers 0");
        assert_reads_as_it_did(&api.with_key(text(&recorded["key"])), &recorded);
        drop(server);

        record_first_migration_as(&database, |text| text + "-- edited\n");
        let refusal = database.command("keys list");
        assert!(!refusal.status.success());
        let message = String::from_utf8(refusal.stderr).unwrap();
        assert_eq!(message.matches("migration 1 was previously applied").count(), 1, "{message}");
    }
}
