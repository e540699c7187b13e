//! What one client does must not stop the service for another.

use std::io::Write;

use serde_json::{Value, json};

use crate::harness::*;

fn hog_and_other(database: &Database, api: &Api) -> [Api; 2] {
    ["hog", "other"].map(|name| api.with_key(&database.create_key(name)))
}

fn long_jobs(api: &Api, count: usize) -> Vec<String> {
    (0..count).map(|_| api.submit(COUNT, &endless(600_000))).collect()
}

#[test]
fn a_quick_job_passes_long_ones_whoever_sent_them() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let [hog, other] = hog_and_other(&database, &api);
        let _worker = database.spawn("worker --workers 1");
        let long = long_jobs(&hog, 6);
        hog.await_status(&long[0], "running");

        for client in [&other, &hog] {
            let waited_for = client.post(&format!("{SOLVE}?wait=60"), &puzzle(3)).expect(200);
            assert_eq!(waited_for["status"], "succeeded");
            assert!(waited_for["timing"]["queue_ms"].is_f64());
            assert_eq!(client.finish(&client.submit(SOLVE, &puzzle(4)))["status"], "succeeded");
        }
        // Too long for a first trial.
        assert_eq!(other.finish(&other.submit(COUNT, &endless(40)))["stopped_by"], "time");
        let requests = vec![puzzle(3); 50].into_iter().chain([endless(40)]);
        let batch = other.post("/v1/batches", &batch_of("count", requests)).expect(202);
        let counts = &other.finish(&format!("/v1/batches/{}", text(&batch["id"])))["counts"];
        assert_eq!(*counts, json!({ "succeeded": 50, "timed_out": 1 }));

        let statuses: Vec<Value> = long.iter().map(|job| hog.get(job)["status"].take()).collect();
        assert_eq!(statuses, ["running", "queued", "queued", "queued", "queued", "queued"]);
        assert_eq!(database.sql("SELECT CAST(sum(jobs) AS BIGINT) FROM timings"), Some(54));
    }
}

#[test]
fn a_long_job_gets_the_next_slot_that_frees() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 1");
        let [hog, other] = hog_and_other(&database, &api);
        let long = long_jobs(&hog, 6);
        hog.await_status(&long[0], "running");
        let job = other.submit(COUNT, &endless(600_000));
        hog.cancel(&long[0]);
        other.await_status(&job, "running");
        assert_eq!(hog.get(&long[1])["status"], "queued");
    }
}

#[test]
fn a_stream_of_newcomers_does_not_starve_a_backlog() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 0");
    let backlog = long_jobs(&api, 2);
    let newcomer =
        |n: usize| api.submit(COUNT, &with(endless(600_000), "submitter", n.to_string()));
    let newcomers: Vec<String> = (0..8).map(newcomer).collect();
    let _worker = database.spawn("worker --workers 1");
    for job in [&backlog[0], &newcomers[0], &newcomers[1], &newcomers[2], &backlog[1]] {
        api.await_status(job, "running");
        api.cancel(job);
    }
}

#[test]
fn a_full_queue_still_takes_a_client_with_nothing_queued() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0 --max-queue 5");
        let [hog, other] = hog_and_other(&database, &api);
        hog.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 5])).expect(202);
        hog.post(SOLVE, &puzzle(3)).expect(503);
        let job = other.submit(SOLVE, &puzzle(3));
        other.post(SOLVE, &puzzle(3)).expect(503);
        other.cancel(&job);
        other.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 2])).expect(202);
    }
}

#[test]
fn batches_that_arrive_together_do_not_pass_the_queues_limit() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0 --max-queue 300");
        let [hog, other] = hog_and_other(&database, &api);
        let batch = batch_of("solve", vec![puzzle(3); 300]);
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| hog.post("/v1/batches", &batch));
            }
        });
        assert_eq!(database.sql("SELECT count(*) FROM jobs"), Some(300));
        other.post("/v1/batches", &batch).expect(202);
    }
}

#[test]
fn a_new_job_gets_its_second_trial_before_its_own_backlog_does() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 1");
    let long = long_jobs(&api, 200);
    assert_eq!(api.finish(&api.submit(COUNT, &endless(40)))["stopped_by"], "time");
    let untried = database.sql("SELECT count(*) FROM jobs WHERE status = 'queued' AND trial = 1");
    assert!(untried > Some(0), "all {} were tried first", long.len());
}

#[test]
fn long_moves_leave_a_slot_for_another_client_and_end_with_their_connections() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--move-workers 2");
    let [hog, other] = hog_and_other(&database, &api);
    let long = json!({ "time_limit_ms": 600_000 }).to_string();
    let connections = [(); 2].map(|()| hog.send_and_leave_unread("POST", "/move?wait=600", &long));
    api.await_metric("busy_move_workers 2");
    hog.post("/move", &json!({ "depth": 1 })).expect(503);
    other.post("/move", &json!({ "depth": 1 })).expect(200);

    drop(connections);
    api.await_metric("busy_move_workers 0");
    eventually("they are stored", || {
        column(&hog.get("/v1/jobs")["jobs"], "status") == ["cancelled"; 2]
    });
}

#[test]
fn a_move_that_was_abandoned_leaves_its_idempotency_key_free() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let keyed = api.with("idempotency-key", "ply 1");
    let long = json!({ "time_limit_ms": 600_000 }).to_string();
    let connection = keyed.send_and_leave_unread("POST", "/move?wait=600", &long);
    api.await_metric("busy_move_workers 1");
    drop(connection);
    eventually("it is stored", || database.sql("SELECT count(*) FROM jobs") == Some(1));
    assert_eq!(keyed.post("/move", &json!({ "depth": 1 })).expect(200)["status"], "succeeded");
}

#[test]
fn cheap_requests_are_answered_while_dear_ones_wait() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 128 --client-timeout 10m");
    // The first reply is never read, so all the others wait for its room.
    let formula = large_formula().to_string();
    let _unread = [(); 8].map(|()| api.send_and_leave_unread("POST", CNF, &formula));
    api.await_metric("http_requests_total{route=\"/v1/tile-loop/cnf\",status=\"200\"} 1");

    api.post("/v1/yote/position", &json!({})).expect(200);
    let small = json!({ "puzzle": { "grid": [[2, 1], [3, 4]], "max_moves": 1 } });
    assert_eq!(api.post(CNF, &small).status, 200);
    api.post("/v1/challenges", &json!({ "game": "tile-loop", "height": 3 })).expect(201);
    api.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 100])).expect(202);
}

#[test]
fn a_challenges_clock_runs_until_the_last_byte_of_the_answer_and_no_longer() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let challenge =
        api.post("/v1/challenges", &json!({ "game": "tile-loop", "height": 2 })).expect(201);
    let moves = &api
        .post("/v1/tile-loop/solve", &json!({ "puzzle": challenge["puzzle"] }))
        .expect(200)["result"]["moves"];
    let answer = json!({ "moves": moves }).to_string();
    let path = format!("/v1/challenges/{}/answer", text(&challenge["id"]));
    let now = || database.sql("SELECT CAST(unixepoch('subsec') * 1000000 AS INTEGER)").unwrap();
    let pause = || std::thread::sleep(std::time::Duration::from_secs(1));

    let mut connection = api.send_head("POST", &path, answer.len());
    pause();
    let before_the_body = now();
    let lock = database.hold("");
    connection.write_all(answer.as_bytes()).unwrap();
    pause();
    let before_the_verdict = now();
    drop(lock);

    let stopped =
        "SELECT created_at + elapsed_micros FROM challenges WHERE elapsed_micros IS NOT NULL";
    eventually("it is judged", || database.sql(stopped).is_some());
    // SQLite's clock is in whole milliseconds.
    assert!((before_the_body - 2000..before_the_verdict).contains(&database.sql(stopped).unwrap()));
}

#[test]
fn waiters_are_woken_by_changes_that_nobody_announced() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let jobs = long_jobs(&api, 3);
        let batch = api.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 2])).expect(202);
        std::thread::scope(|scope| {
            let api = &api;
            let wait = |path: &str| api.get(&format!("{path}?wait=600"));
            let waiters: Vec<_> = jobs.iter().map(|job| scope.spawn(move || wait(job))).collect();
            let whole = scope.spawn(move || wait(&format!("/v1/batches/{}", text(&batch["id"]))));
            let events = scope.spawn(|| api.send("GET", &format!("{}/events", jobs[0]), "").text);
            std::thread::sleep(std::time::Duration::from_millis(300));
            database.sql("UPDATE jobs SET status = 'cancelled', turn = NULL, finished_at = 1");
            eventually("all are woken", || {
                waiters.iter().all(|waiter| waiter.is_finished())
                    && whole.is_finished()
                    && events.is_finished()
            });
            assert!(events.join().unwrap().contains(r#""status":"cancelled""#));
        });
    }
}
