use std::process::Command;

use serde_json::json;

use crate::harness::*;

#[test]
fn a_move_needs_neither_a_worker_nor_the_database_and_is_stored_later() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        for fault in database.faults() {
            fault(true);
            let job =
                api.post("/move", &json!({ "moves": ["c3"], "time_limit_ms": 20 })).expect(200);
            assert_eq!(job["status"], "succeeded");
            assert_eq!(api.get(&format!("/v1/jobs/{}", text(&job["id"]))), job);
            fault(false);
            eventually("it is stored", || {
                api.send("GET", "/v1/jobs", "").text.contains(text(&job["id"]))
            });
        }
    }
}

#[test]
fn a_move_with_no_free_slot_is_refused_unless_it_is_queued() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--move-workers 0");
    let request = json!({ "depth": 1 });
    assert_eq!(api.post("/move", &request).expect(503)["type"], "urn:solvery:moves-busy");
    assert_eq!(api.finish(&api.submit("/move", &request))["status"], "succeeded");
}

#[test]
fn a_repeated_move_is_the_same_job_before_and_after_it_is_stored() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let api = api.with("idempotency-key", "ply 1");
        let request = json!({ "depth": 3, "time_limit_ms": 30_000 });
        let id = || api.post("/move", &request).expect(200)["id"].take();
        let ids = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(id)).map(|sent| sent.join().unwrap())
        });
        eventually("it is stored", || database.sql("SELECT count(*) FROM jobs") == Some(1));
        assert_eq!(ids, [(); 4].map(|()| id()));
        api.post("/move", &with(request.clone(), "depth", 2)).expect(422);
    }
}

#[test]
fn a_repeat_with_no_time_to_look_up_its_key_is_stored_too() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let api = api.with("idempotency-key", "ply 1");
        for _ in 0..10 {
            let job = api.post("/move", &json!({ "time_limit_ms": 1 })).expect(200);
            eventually("it is stored", || {
                column(&api.get("/v1/jobs")["jobs"], "id").contains(&job["id"])
            });
        }
    }
}

#[test]
fn the_example_bot_plays_a_whole_game() {
    let database = Database::sqlite();
    let key = database.create_key("bot");
    let (_server, api) = database.serve("");
    let mut bot = Command::new("python3");
    bot.args(["examples/yote_bot.py", &format!("http://{}", api.address)]);
    let output = bot.env("SOLVERY_KEY", key).env("no_proxy", "*").output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("outcome: "),
        "{output:?}"
    );
}
