//! The cap on memory, and that no answer depends on what else is using it.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::harness::*;

const EXPLORE: &str = "/v1/penguins/explore";
const BODY: usize = (8 << 20) - 100;

fn repeated(before: &str, item: &str, after: &str) -> String {
    [before, &item.repeat(BODY / item.len()), after].concat()
}

fn too_many_states() -> Value {
    json!({ "rules": { "board": 5 }, "time_limit_ms": 600_000 })
}

#[test]
fn a_job_says_which_limit_stopped_it() {
    for database in Database::each() {
        let (_server, api) = database.serve("--memory-mb 16");
        for (path, request, limit) in [
            (SOLVE, puzzle(3), Value::Null),
            (COUNT, endless(1), json!("time")),
            (EXPLORE, too_many_states(), json!("memory")),
        ] {
            assert_eq!(api.post(path, &request).expect(200)["stopped_by"], limit);
            assert_eq!(api.finish(&api.submit(path, &request))["stopped_by"], limit);
        }
    }
}

#[test]
fn jobs_that_cannot_all_have_the_memory_give_what_each_gives_alone() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 48 --workers 4");
    let requests =
        [too_many_states(), json!({ "rules": { "penguins": 2 }, "time_limit_ms": 600_000 })];
    let outcome = |job: &String| {
        let job = api.finish(job);
        json!([job["status"], job["stopped_by"], job["result"]])
    };
    let alone = requests.each_ref().map(|request| outcome(&api.submit(EXPLORE, request)));
    assert_eq!((text(&alone[0][1]), text(&alone[1][0])), ("memory", "succeeded"));

    let together: Vec<String> =
        requests.iter().cycle().take(8).map(|request| api.submit(EXPLORE, request)).collect();
    for (job, alone) in together.iter().zip(alone.iter().cycle()) {
        assert_eq!(outcome(job), *alone);
    }
}

#[test]
fn a_move_has_its_memory_whatever_the_jobs_hold() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 32 --move-workers 2");
    let request = json!({ "nodes": 300_000, "seed": 1, "time_limit_ms": 50_000 });
    let play = || {
        let result = api.post("/move", &request).expect(200)["result"].take();
        json!([result["move"], result["score"], result["depth"], result["nodes"]])
    };
    let alone = play();
    let item = json!({ "game": "penguins", "operation": "explore", "request": too_many_states() });
    api.post("/v1/batches", &json!({ "jobs": vec![item; 200] })).expect(202);
    assert_eq!(play(), alone);
}

#[test]
fn counts_are_limited_before_anything_is_built() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    for (path, body, words) in [
        ("/move", repeated(r#"{"moves":["#, "{},", "{}]}"), "JSON values"),
        ("/v1/batches", repeated(r#"{"jobs":["#, "0,", "0]}"), "1 to 10000 jobs"),
        ("/v1/batches", repeated(r#"{"jobs":[["#, "0,", "0]]}"), "JSON values"),
        ("/v1/batches", repeated(r#"{"other":["#, "0,", "0]}"), "JSON values"),
        ("/v1/batches", r#"{"jobs":[0],"other":1}"#.into(), "unknown field"),
        ("/v1/batches", r#"{"jobs":{}}"#.into(), "expected a list"),
    ] {
        let problem = api.send("POST", path, body).expect(422);
        assert!(text(&problem["detail"]).contains(words), "{problem}");
    }
    api.send("POST", "/v1/batches", r#"{"jobs":[{"#).expect(400);

    let longest = json!({ "puzzle": { "grid": [[1, 2], [3, 4]] }, "moves": vec!["0d"; 500_000] });
    assert_eq!(api.post("/v1/tile-loop/verify", &longest).expect(200)["valid"], true);
}

#[test]
fn replies_that_are_not_read_cost_only_their_own_client() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 128 --client-timeout 10m --rate-limit 0");
    let [hog, other] = ["hog", "other"].map(|name| api.with_key(&database.create_key(name)));
    let request = with(endless(60_000), "max_solutions", 10_000);
    let job = format!("/v1/jobs/{}", text(&hog.post(SOLVE, &request).expect(200)["id"]));

    let mut unread = Vec::new();
    eventually("its room is full", || {
        unread.push(hog.send_and_leave_unread("GET", &job, ""));
        hog.send("GET", &job, "").status == 503
    });
    other.post(SOLVE, &request).expect(200);
    drop(unread);
    eventually("its room is free again", || hog.send("GET", &job, "").status == 200);
}

#[test]
fn embedded_files_need_no_room() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 128 --client-timeout 10m");
    let script = "/docs/swagger-ui-bundle.js";
    // Together they are more than a socket takes.
    let pipelined = format!("GET {script} HTTP/1.1\r\n\r\n").repeat(8);
    let mut unread = [(); 20].map(|()| api.send_and_leave_unread("GET", script, ""));
    unread.iter_mut().for_each(|connection| connection.write_all(pipelined.as_bytes()).unwrap());
    for _ in 0..50 {
        assert_eq!(api.send("GET", script, "").status, 200);
    }
}

#[test]
fn a_slow_reader_is_dropped_once_its_room_is_wanted() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 128 --client-timeout 3s");
    let [slow, other] = ["slow", "other"].map(|name| api.with_key(&database.create_key(name)));
    let mut connection = slow.send_and_leave_unread("POST", CNF, &large_formula().to_string());
    let mut piece = vec![0; 64 << 10];
    connection.read_exact(&mut piece).unwrap();
    std::thread::scope(|scope| {
        let batch = batch_of("solve", vec![puzzle(3); 10_000]);
        let waiting = scope.spawn(move || other.post("/v1/batches", &batch));
        while !waiting.is_finished() && connection.read_exact(&mut piece).is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        waiting.join().unwrap().expect(202);
    });
}

#[test]
fn large_requests_are_refused_as_jobs_or_claimed_a_few_at_a_time() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let padded = |blanks| json!({ "moves": [format!("c3{}", " ".repeat(blanks))], "depth": 1 });
        api.post("/move?wait=0", &padded(1 << 20)).expect(422);
        let jobs = [(); 12].map(|()| api.submit("/move", &padded(900_000)));
        let _worker = database.spawn("worker --workers 12");
        for job in jobs {
            assert_eq!(api.finish(&job)["status"], "succeeded");
        }
        // The jobs of one claim share its time.
        let largest_claim =
            "SELECT count(*) FROM jobs GROUP BY created_at + queue_micros ORDER BY 1";
        assert!(database.sql(largest_claim) <= Some(3));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn large_reads_leave_no_memory_behind() {
    let database = Database::sqlite();
    let (server, api) = database.serve("--workers 0");
    let api = api.with("idempotency-key", "k");
    let batch = batch_of("solve", vec![with(puzzle(3), "label", "x".repeat(600)); 10_000]);
    let peaks = [(); 8].map(|()| {
        api.post("/v1/batches", &batch).expect(202);
        server.peak_megabytes()
    });
    // The second is the first to read the batch back.
    assert!(peaks[7] < peaks[1] + 20, "{peaks:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_process_stays_under_its_cap_whatever_is_sent() {
    let database = Database::sqlite();
    let (server, api) = database.serve("--memory-mb 32");
    let requests = [
        ("/move", repeated(r#"{"moves":["#, r#""a1a2","#, r#""a1"]}"#)),
        ("/move", repeated(r#"{"moves":["#, r#"{"a":0},"#, "{}]}")),
        ("/move", repeated("", "a1 ", "")),
        ("/v1/tile-loop/verify", json!({ "moves": vec![0; 510_000] }).to_string()),
        ("/v1/batches", repeated(r#"{"jobs":["#, r#"{"a":0},"#, "{}]}")),
        (CNF, large_formula().to_string()),
        (EXPLORE, too_many_states().to_string()),
    ];
    std::thread::scope(|scope| {
        for (path, body) in requests.iter().cycle().take(4 * requests.len()) {
            scope.spawn(|| {
                let status = api.send("POST", path, body.as_bytes()).status;
                assert!(matches!(status, 200 | 202 | 422 | 503), "{status}");
            });
        }
    });
    api.post(SOLVE, &puzzle(3)).expect(200);
    let peak = server.peak_megabytes();
    assert!(peak < 32 + 256, "{peak} MB");
}
