//! Making, preparing, listing and deleting sets.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::*;

fn generated(name: &str, game: &str, generate: Value) -> Value {
    json!({ "name": name, "game": game, "generate": generate })
}

fn puzzles(api: &Api, set: &str) -> Vec<Value> {
    start_attempt(api, set, "reader")["puzzles"].as_array().unwrap().clone()
}

#[test]
fn a_set_is_made_from_texts_and_tells_what_it_skipped() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let texts = json!(["2 1\n2 1 3 4", "Week one\r\n2 1\r\n3 4", { "puzzle": "2x2:2,1,3,4" }]);
        let made = api.post("/v1/sets", &with(boards("files", 0), "puzzles", texts));
        assert_eq!(made.headers["location"], "/v1/sets/files");
        assert_eq!(
            made.expect(201)["notes"],
            json!([r#"puzzle 1, line 1: skipped "Week one" as a title"#])
        );
        assert_eq!(
            api.finish("/v1/sets/files"),
            json!({ "name": "files", "game": "tile-loop", "count": 3, "rank_by": "time",
                    "time_limit_ms": 3_600_000, "max_attempts": null, "status": "open", "error": null })
        );
        let board = json!({ "grid": [[2, 1], [3, 4]] });
        assert_eq!(
            puzzles(&api, "files"),
            [with(board.clone(), "max_moves", 1), board.clone(), board]
        );
        let traces = "SELECT (SELECT count(*) FROM jobs) + (SELECT count(*) FROM timings)";
        assert_eq!(database.sql(traces), Some(0));
    }
}

#[test]
fn a_bad_set_is_refused_at_the_field_that_is_wrong() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let changed = |field, value: Value| with(boards("a", 1), field, value);
    let recipe = |generate| generated("a", "bimaru", generate);
    for (request, pointer) in [
        (changed("name", json!("Week 1")), "/name"),
        (changed("name", json!("a".repeat(65))), "/name"),
        (changed("game", json!("yote")), "/game"),
        (changed("time_limit_ms", json!(31 * 24 * 3_600_000_u64)), "/time_limit_ms"),
        (changed("max_attempts", json!(0)), "/max_attempts"),
        (changed("generate", json!({ "count": 1 })), "/generate"),
        (
            changed("puzzles", json!(["1 2\n3 4", { "grid": [[1, 2], [3, 3]] }])),
            "/puzzles/1/grid/1/1",
        ),
        (changed("puzzles", json!(["1 2\n3 4\n\n2 1\n3 4"])), "/puzzles/0"),
        (changed("puzzles", json!([null])), "/puzzles/0"),
        (boards("a", 0), "/puzzles"),
        (boards("a", 1001), "/puzzles"),
        (json!({ "name": "a", "game": "bimaru" }), "/puzzles"),
        (with(recipe(json!({ "count": 1 })), "rank_by", "moves"), "/rank_by"),
        (recipe(json!({})), "/generate/count"),
        (recipe(json!({ "count": 1001 })), "/generate/count"),
        (recipe(json!({ "count": 1, "height": 33 })), "/generate/height"),
        (recipe(json!({ "count": 1, "tpyo": 1 })), "/generate/tpyo"),
    ] {
        assert_eq!(api.post("/v1/sets", &request).expect(422)["pointer"], pointer, "{request}");
    }
    api.send("GET", "/v1/sets/a", "").expect(404);
}

#[test]
fn generated_puzzles_differ_while_they_can_and_follow_from_the_seed() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let make = |name, count: usize, seed: Value| {
        let recipe = json!({ "count": count, "height": 2, "seed": seed });
        open_set(&api, generated(name, "tile-loop", recipe));
        puzzles(&api, name)
    };
    let few = make("few", 12, json!(7));
    assert_eq!(few.iter().collect::<HashSet<_>>().len(), 12);
    assert_eq!(make("more-than-there-are", 30, json!(7))[..12], few);
    assert_ne!(make("other", 12, Value::Null), few);
}

#[test]
fn a_set_fails_with_the_puzzle_that_could_not_be_made_or_settled() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        // The limit is about twice our lower bound, and under half of our best solution.
        let random = api.post("/v1/tile-loop/generate", &json!({ "height": 12, "seed": 1 }));
        let board = random.expect(200)["result"]["puzzle"].take();
        let hopeless = json!(["2 1\n3 4", with(board, "max_moves", 150)]);
        for (request, number) in [
            (generated("crowded", "bimaru", json!({ "count": 2, "height": 3 })), 0),
            (with(boards("hard", 0), "puzzles", hopeless), 1),
        ] {
            let path = format!("/v1/sets/{}", text(&request["name"]));
            api.post("/v1/sets", &request).expect(201);
            let set = api.finish(&path);
            assert_eq!(set["status"], "failed");
            assert_eq!(set["error"]["pointer"], format!("/puzzles/{number}"));
            assert!(text(&set["error"]["detail"]).contains(&format!("puzzle {number} ")), "{set}");
            api.send("POST", &format!("{path}/attempts"), "").expect(409);
            assert_eq!(api.get(&format!("{path}/leaderboard"))["entries"], json!([]));
        }
    }
}

#[test]
fn preparation_goes_on_after_a_crash_and_keeps_what_it_had() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let recipe = json!({ "count": 150, "height": 12, "difficulty": "hard", "seed": 3 });
        api.post("/v1/sets", &generated("cut", "bimaru", recipe.clone())).expect(201);
        assert_eq!(api.get("/v1/sets/cut?wait=0.1")["status"], "preparing");
        api.send("POST", "/v1/sets/cut/attempts", "").expect(409);

        let doomed = database.spawn("worker --lease 1s");
        eventually("a puzzle", || database.sql("SELECT count(*) FROM set_puzzles") > Some(0));
        drop(doomed);
        let _worker = database.spawn("worker");
        assert_eq!(api.finish("/v1/sets/cut")["status"], "open");

        open_set(&api, generated("whole", "bimaru", recipe));
        assert_eq!(puzzles(&api, "cut"), puzzles(&api, "whole"));
    }
}

#[test]
fn a_worker_that_stops_hands_its_set_back_and_jobs_run_beside_a_set() {
    let database = Database::sqlite();
    let (server, api) = database.serve("--workers 1 --lease 1h");
    api.get("/v1/sets/tile-loop-10x10");
    api.await_metric("busy_workers 1");
    assert_eq!(api.post(SOLVE, &puzzle(3)).expect(200)["status"], "succeeded");
    assert!(server.terminate().success());

    let (_server, api) = database.serve("--workers 1");
    api.await_metric("busy_workers 1");
    assert_eq!(database.sql("SELECT claim FROM sets"), Some(2));
}

#[test]
fn a_quick_set_waits_neither_for_long_jobs_nor_for_slow_sets() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 1");
    let job = api.submit(COUNT, &endless(600_000));
    api.await_status(&job, "running");
    open_set(&api, generated("beside-a-job", "bimaru", json!({ "count": 20 })));

    api.cancel(&job);
    for number in 0..17 {
        let slow =
            generated(&format!("slow-{number}"), "tile-loop", json!({ "count": 50, "height": 10 }));
        api.post("/v1/sets", &with(slow, "rank_by", "moves")).expect(201);
    }
    open_set(&api, boards("beside-sets", 1));
}

#[test]
fn starter_sets_are_listed_at_once_and_made_when_asked_for() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let listed = api.get("/v1/sets")["sets"].take();
        let names = ["bimaru-10x10", "bimaru-large", "tile-loop-10x10", "tile-loop-4x4"];
        assert_eq!(column(&listed, "name"), names);
        assert_eq!(column(&listed, "count"), [100, 20, 10, 50]);
        assert_eq!(column(&listed, "rank_by"), ["time", "time", "moves", "moves"]);
        api.send("DELETE", "/v1/sets/bimaru-large", "").expect(409);
        api.post("/v1/sets", &boards("bimaru-large", 1)).expect(409);
        assert_eq!(database.sql("SELECT count(*) FROM sets"), Some(0));

        for name in &names[..2] {
            assert_eq!(api.finish(&format!("/v1/sets/{name}"))["status"], "open");
            api.send("DELETE", &format!("/v1/sets/{name}"), "").expect(409);
        }
        let before = puzzles(&api, names[0]);
        database.sql("UPDATE sets SET status = 'failed', failed_puzzle = 0, error = 'no memory'");
        assert_eq!(api.finish("/v1/sets/bimaru-10x10")["status"], "open");
        assert_eq!(puzzles(&api, names[0]), before);
    }
}

#[test]
fn sets_are_listed_by_name_a_page_at_a_time() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        for name in ["z", "tile-loop-2", "a"] {
            api.post("/v1/sets", &boards(name, 1)).expect(201);
        }
        api.get("/v1/sets/tile-loop-4x4");
        let first = api.get("/v1/sets?game=tile-loop&limit=3");
        assert_eq!(column(&first["sets"], "name"), ["a", "tile-loop-10x10", "tile-loop-2"]);
        let rest =
            api.get(&format!("/v1/sets?game=tile-loop&limit=2&cursor={}", text(&first["next"])));
        assert_eq!(column(&rest["sets"], "name"), ["tile-loop-4x4", "z"]);
        assert!(rest["next"].is_null());
        api.send("GET", "/v1/sets?cursor=zz", "").expect(400);
    }
}

#[test]
fn a_deleted_set_takes_all_that_was_in_it_and_frees_its_name() {
    for database in Database::each() {
        let (server, api) = database.serve("");
        let attempts = ["kept", "gone"].map(|name| {
            open_set(&api, boards(name, 2));
            let attempt = start_attempt(&api, name, "Ada");
            answer(&api, &attempt, [right(0)]).expect(200);
            attempt
        });
        assert_eq!(api.send("DELETE", "/v1/sets/gone", "").status, 204);
        api.send("DELETE", "/v1/sets/gone", "").expect(404);
        answer(&api, &attempts[1], [right(1)]).expect(404);
        open_set(&api, boards("gone", 1));
        assert_eq!(entrants(&api, "gone"), json!([]));

        drop(server);
        let (_server, api) = database.serve("");
        let rows = |table| database.sql(&format!("SELECT count(*) FROM {table}")).unwrap();
        eventually("its rows go", || rows("sets") == 2);
        assert_eq!(["set_puzzles", "entrants", "attempts", "answers"].map(rows), [3, 1, 1, 1]);
        assert_eq!(column(&entrants(&api, "kept"), "solved"), [1]);
    }
}

#[test]
fn only_an_organiser_makes_and_deletes_sets() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        assert_eq!(api.get("/v1/me"), json!({ "name": null, "admin": true }));
        let [teacher, pupil] =
            ["teacher --admin", "pupil"].map(|name| api.with_key(&database.create_key(name)));
        assert_eq!(teacher.get("/v1/me"), json!({ "name": "teacher", "admin": true }));
        assert_eq!(pupil.get("/v1/me"), json!({ "name": "pupil", "admin": false }));

        pupil.post("/v1/sets", &boards("exam", 1)).expect(403);
        open_set(&teacher, with(boards("exam", 1), "max_attempts", 1));
        pupil.send("DELETE", "/v1/sets/exam", "").expect(403);
        assert_eq!(start_attempt(&pupil, "exam", "teacher")["submitter"], "pupil");
        pupil.post("/v1/sets/exam/attempts", &json!({ "submitter": "another" })).expect(409);
    }
}
