use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_job_is_answered_and_stored_as_it_was_sent() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let request = with(with(puzzle(3), "submitter", "Zoë <b>'; --"), "label", "NOW? $1");
        let job = api.post(SOLVE, &request).expect(200);
        assert_eq!((&job["status"], &job["request"]), (&json!("succeeded"), &request));
        assert_eq!((&job["submitter"], &job["label"]), (&request["submitter"], &request["label"]));
        assert_eq!(job["result"]["solutions"][0]["grid"], json!(["lr."]));
        assert_eq!(api.get(&format!("/v1/jobs/{}", text(&job["id"]))), job);
    }
}

#[test]
fn waiting_is_optional() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let reply = api.with("prefer", "respond-async").post(SOLVE, &puzzle(3));
        assert_eq!(reply.expect(202)["status"], "queued");
        assert_eq!(api.finish(reply.headers["location"].to_str().unwrap())["status"], "succeeded");
        api.with("prefer", "wait=0.3").post(COUNT, &endless(60_000)).expect(202);
    }
}

#[test]
fn text_goes_in_with_options_in_the_query_and_comes_out_on_request() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let classic = std::fs::read("examples/bimaru.txt").unwrap();
    let solution = std::fs::read_to_string("examples/bimaru.out").unwrap();
    let job =
        api.send("POST", &format!("{SOLVE}?method=astar&submitter=A+B"), &classic).expect(200);
    assert_eq!((text(&job["result"]["method"]), text(&job["submitter"])), ("astar", "A B"));
    let as_text = api.with("accept", "text/plain");
    assert_eq!(as_text.send("POST", SOLVE, &classic).text, solution);
    assert_eq!(as_text.send("GET", &format!("/v1/jobs/{}", text(&job["id"])), "").text, solution);
    let any_text =
        api.with("accept", "application/json;q=0.5, text/*").send("POST", SOLVE, &classic);
    assert_eq!((any_text.text, any_text.headers["vary"].to_str().unwrap()), (solution, "Accept"));
    let either = api.with("accept", "application/json, text/plain, */*");
    assert_eq!(either.send("POST", SOLVE, &classic).expect(200)["instance"], job["instance"]);
}

#[test]
fn events_show_progress_and_end_with_the_job_even_from_another_process() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let job = api.submit(COUNT, &endless(3000));
        let _worker = database.spawn("worker");
        let stream = api.send("GET", &format!("{job}/events"), "").text;
        let data = stream.lines().filter_map(|line| line.strip_prefix("data: "));
        let events: Vec<Value> = data.map(|json| serde_json::from_str(json).unwrap()).collect();
        assert_eq!(stream.matches("event: job\n").count(), events.len());
        assert!(events.iter().any(|event| event["progress"]["nodes"].is_u64()));
        let last = events.last().unwrap();
        assert_eq!((text(&last["status"]), &last["result"]["exact"]), ("timed_out", &json!(false)));
        assert_eq!(*last, api.get(&job));
    }
}

#[test]
fn a_cancel_keeps_the_best_so_far_and_frees_the_worker() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let _worker = database.spawn("worker --workers 1");
        let running = api.submit(COUNT, &endless(600_000));
        api.await_status(&running, "running");
        let queue_ms = api.get(&running)["timing"]["queue_ms"].as_f64().unwrap();
        let queued = api.cancel(&api.submit(COUNT, &endless(600_000)));
        assert_eq!((text(&queued["status"]), &queued["result"]), ("cancelled", &Value::Null));
        let stopped = api.cancel(&running);
        assert_eq!(
            (text(&stopped["status"]), &stopped["result"]["exact"]),
            ("cancelled", &json!(false))
        );
        assert_eq!(stopped["timing"]["queue_ms"], queue_ms);
        let next = api.submit(SOLVE, &puzzle(3));
        assert_eq!(api.finish(&next), api.cancel(&next));
        assert_eq!(api.get(&next)["status"], "succeeded");
    }
}

#[test]
fn an_idempotency_key_makes_one_job_across_servers() {
    for database in Database::each() {
        let servers = [database.serve(""), database.serve("")];
        let apis = servers.each_ref().map(|(_, api)| api.with("idempotency-key", "order 1"));
        std::thread::scope(|scope| {
            for api in apis.iter().cycle().take(8) {
                scope.spawn(|| assert!(matches!(api.post(SOLVE, &puzzle(3)).status, 200 | 202)));
            }
        });
        assert_eq!(database.sql("SELECT count(*) FROM jobs"), Some(1));
        assert_eq!(
            apis[0].post(SOLVE, &puzzle(4)).expect(422)["type"],
            "urn:solvery:idempotency-key-reused"
        );
        database.sql("UPDATE idempotency_keys SET expires_at = 0");
        apis[0].post(SOLVE, &puzzle(4)).expect(200);
    }
}

#[test]
fn pages_list_every_job_once_newest_first() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let mut jobs: Vec<Value> =
            (3..9).map(|width| api.post(SOLVE, &puzzle(width)).expect(200)).collect();
        let timed_out = api.post(COUNT, &endless(1)).expect(200);
        let mut listed = Vec::new();
        let mut cursor = Some(String::new());
        while let Some(query) = cursor {
            let page = api.get(&format!("/v1/jobs?game=bimaru&status=succeeded&limit=2{query}"));
            assert_eq!(page["jobs"].as_array().unwrap().len(), 2);
            listed.extend(page["jobs"].as_array().unwrap().clone());
            cursor = page["next"].as_str().map(|next| format!("&cursor={next}"));
        }
        jobs.reverse();
        assert_eq!(listed, jobs);
        assert_eq!(api.get("/v1/jobs?status=timed_out")["jobs"], json!([timed_out]));
        assert_eq!(
            api.get(&format!("/v1/jobs?instance={}", text(&jobs[2]["instance"])))["jobs"],
            json!([jobs[2]])
        );
        assert_eq!(api.get("/v1/jobs?game=yote"), json!({ "jobs": [], "next": null }));
    }
}

#[test]
fn a_full_queue_refuses_jobs_while_reads_cancels_and_moves_go_on() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0 --max-queue 2");
        let queued = [api.submit(SOLVE, &puzzle(3)), api.submit(SOLVE, &puzzle(4))];
        assert_eq!(api.post(SOLVE, &puzzle(5)).expect(503)["type"], "urn:solvery:queue-full");
        api.await_metric("queue_depth 2");
        api.post("/move", &json!({ "depth": 1 })).expect(200);
        api.cancel(&queued[0]);
        api.post("/v1/batches", &batch_of("solve", vec![puzzle(5); 3])).expect(422);
        api.post("/v1/batches", &batch_of("solve", [puzzle(5), puzzle(6)])).expect(503);
        api.submit(SOLVE, &puzzle(5));
    }
}

#[test]
fn the_memory_cap_ends_a_search_as_timed_out() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--memory-mb 1");
    let job = api.post(SOLVE, &with(endless(600_000), "method", "bfs")).expect(200);
    assert_eq!((text(&job["status"]), text(&job["result"]["outcome"])), ("timed_out", "unknown"));
}
