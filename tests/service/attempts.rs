//! Attempts and their answers: what counts, and that it counts once.

use std::thread;

use serde_json::{Value, json};

use crate::harness::*;

fn read_again(api: &Api, attempt: &Value) -> Value {
    api.get(&format!("/v1/attempts/{}", text(&attempt["id"])))
}

/// Runs `request` eight times at once, through two servers by turns.
fn raced<T: Send>(servers: [&Api; 2], request: impl Fn(&Api, usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let request = &request;
        let racers: Vec<_> =
            (0..8).map(|n| scope.spawn(move || request(servers[n % 2], n))).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

#[test]
fn each_kind_of_answer_is_checked_and_only_the_first_counts() {
    for database in Database::each() {
        let (server, api) = database.serve("");
        let solvable = "3x3f2,1,1:1,1,1,2,0,1,L";
        let hopeless = json!({ "rows": [1], "columns": [1], "fleet": [2] });
        let puzzles = json!([solvable, solvable, solvable, solvable, hopeless, hopeless]);
        open_set(&api, json!({ "name": "all", "game": "bimaru", "puzzles": puzzles }));
        let attempt = start_attempt(&api, "all", "Ada");
        let answers = [
            json!({ "index": 0, "grid": ["##.", "...", "..#"], "moves": null }),
            json!({ "index": 1.0, "output": "My answer\r\nLr.\r\n...\r\n..c\r\n" }),
            json!({ "index": 2, "unsolvable": true }),
            json!({ "index": 3, "grid": ["###", "###", "###"] }),
            json!({ "index": 4, "unsolvable": true }),
            json!({ "index": 5, "output": "unsolvable\n" }),
            json!({ "index": 2, "grid": ["##.", "...", "..#"] }),
        ];
        let graded = answer(&api, &attempt, answers.clone()).expect(200);
        assert_eq!(
            column(&graded["verdicts"], "valid"),
            [true, true, false, false, true, true, false]
        );
        assert_eq!(graded["verdicts"][2]["problems"][0]["code"], "solvable");
        assert_eq!([&graded["solved"], &graded["wrong"], &graded["moves"]], [4, 2, 0]);
        assert!(graded["finished"] == true && graded.get("puzzles").is_none());

        drop(server);
        let (_server, api) = database.serve("");
        assert_eq!(answer(&api, &attempt, answers).expect(200), graded);
        assert_eq!(read_again(&api, &attempt)["puzzles"], attempt["puzzles"]);
    }
}

#[test]
fn nothing_counts_in_a_request_that_is_refused() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    open_set(&api, boards("two", 2));
    let attempt = start_attempt(&api, "two", "Ada");
    for (bad, pointer) in [
        (right(2), "/answers/1/index"),
        (json!({ "index": -1, "unsolvable": true }), "/answers/1/index"),
        (json!({ "moves": [] }), "/answers/1/index"),
        (json!({ "index": 1, "unsolvable": false }), "/answers/1/moves"),
        (json!({ "index": 1, "grid": [] }), "/answers/1/grid"),
        (json!({ "index": 1, "moves": [1] }), "/answers/1/moves/0"),
        (with(right(1), "unsolvable", true), "/answers/1"),
        (json!({ "index": 1, "output": "0d ".repeat(500_001) }), "/answers/1/output"),
    ] {
        assert_eq!(answer(&api, &attempt, [right(0), bad]).expect(422)["pointer"], pointer);
    }
    for count in [0, 1001] {
        assert_eq!(
            answer(&api, &attempt, vec![right(0); count]).expect(422)["pointer"],
            "/answers"
        );
    }
    assert_eq!(read_again(&api, &attempt), attempt);

    let path = format!("/v1/attempts/{}/answers", text(&attempt["id"]));
    let alone_and_as_text = json!({ "answers": { "index": 0, "moves": "0d 2r" } });
    let verdict = api.post(&path, &alone_and_as_text).expect(200)["verdicts"][0].take();
    assert_eq!(verdict["problems"][0]["pointer"], "/moves");
}

#[test]
fn after_its_time_an_attempt_takes_only_repeats() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        open_set(&api, boards("two", 2));
        let attempt = start_attempt(&api, "two", "Ada");
        assert_eq!(answer(&api, &attempt, [right(0)]).expect(200)["finished"], false);
        database.sql("UPDATE attempts SET expires_at = created_at - 2000");

        let late = answer(&api, &attempt, [right(0), right(1)]).expect(422);
        assert_eq!(late["type"], "urn:solvery:attempt-expired");
        let repeat = answer(&api, &attempt, [wrong(0)]).expect(200);
        assert!(repeat["verdicts"][0]["valid"] == true && repeat["finished"] == true);
        assert_eq!(repeat["solved"], 1);
    }
}

#[test]
fn the_clock_stops_at_the_arrival_of_the_last_valid_answer() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        open_set(&api, boards("three", 3));
        let attempt = start_attempt(&api, "three", "Ada");
        let a_minute_later = "UPDATE attempts SET created_at = created_at - 60000000";
        database.sql(a_minute_later);

        // The answer arrives, and then waits for the database.
        let lock = database.hold("UPDATE entrants SET attempts = attempts");
        let (graded, released_ms) = thread::scope(|scope| {
            let sent = scope.spawn(|| answer(&api, &attempt, [right(0)]).expect(200));
            thread::sleep(std::time::Duration::from_secs(2));
            let started = database.sql("SELECT created_at FROM attempts").unwrap();
            let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_micros() as i64;
            drop(lock);
            (sent.join().unwrap(), (now - started) as f64 / 1000.0)
        });
        let elapsed_ms = graded["elapsed_ms"].as_f64().unwrap();
        assert!((60_000.0..released_ms).contains(&elapsed_ms), "{elapsed_ms} of {released_ms}");

        database.sql(a_minute_later);
        assert_eq!(answer(&api, &attempt, [wrong(1)]).expect(200)["elapsed_ms"], elapsed_ms);
    }
}

#[test]
fn answers_that_race_count_once_and_all_get_the_winners_verdict() {
    for database in Database::each() {
        let (_first, one) = database.serve("");
        let (_second, two) = database.serve("");
        open_set(&one, boards("many", 20));
        let attempt = start_attempt(&one, "many", "Ada");
        for index in 0..20 {
            let verdicts = raced([&one, &two], |api, racer| {
                let sent = if racer % 4 < 2 { right(index) } else { wrong(index) };
                answer(api, &attempt, [sent]).expect(200)["verdicts"].take()
            });
            assert!(verdicts.iter().all(|verdict| *verdict == verdicts[0]), "{verdicts:?}");
        }
        let end = read_again(&two, &attempt);
        let solved = end["solved"].as_u64().unwrap();
        assert_eq!([&end["wrong"], &end["moves"]], [20 - solved, 2 * solved]);
        let entry = &entrants(&one, "many")[0];
        assert!(entry["solved"] == solved && entry["elapsed_ms"] == end["elapsed_ms"]);
    }
}

#[test]
fn attempts_that_race_keep_to_the_limit_and_a_repeat_uses_none() {
    for database in Database::each() {
        let (_first, one) = database.serve("");
        let (_second, two) = database.serve("");
        open_set(&one, with(boards("exam", 1), "max_attempts", 3));
        let start =
            |api: &Api, name| api.post("/v1/sets/exam/attempts", &json!({ "submitter": name }));

        let keyed = |api: &Api, name| start(&api.with("idempotency-key", "once"), name);
        let repeats = raced([&one, &two], |api, _| keyed(api, "Zoë").expect(201));
        assert!(repeats.iter().all(|attempt| *attempt == repeats[0]));
        keyed(&one, "another").expect(422);

        let mut statuses = raced([&one, &two], |api, _| start(api, " Zoe\u{308}").status);
        statuses.sort();
        assert_eq!(statuses, [201, 201, 409, 409, 409, 409, 409, 409]);
        assert_eq!(keyed(&two, "Zoë").expect(201), repeats[0]);
        assert_eq!(database.sql("SELECT attempts FROM sets"), Some(3));
    }
}

#[test]
fn a_full_set_takes_no_more() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    open_set(&api, boards("full", 1));
    start_attempt(&api, "full", "Ada");
    let refusal = |name| {
        api.post("/v1/sets/full/attempts", &json!({ "submitter": name })).expect(409)["type"].take()
    };
    database.sql("UPDATE sets SET entrants = 100000");
    assert_eq!(refusal("Bo"), "urn:solvery:set-full");
    start_attempt(&api, "full", "Ada");
    database.sql("UPDATE sets SET attempts = 1000000");
    assert_eq!(refusal("Ada"), "urn:solvery:set-full");
    assert_eq!(column(&entrants(&api, "full"), "submitter"), ["Ada"]);
}
