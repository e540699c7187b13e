use serde_json::{Value, json};

use crate::harness::*;

const SOLVE: &str = "/v1/bimaru/solve";
const EXPLORE: &str = "/v1/penguins/explore";

fn long_exploration(threads: usize) -> Value {
    json!({ "rules": { "penguins": 4 }, "threads": threads, "time_limit_ms": 600_000 })
}

#[test]
fn a_job_gets_the_threads_that_are_free_and_is_ranked_only_with_one() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 3");
        let waited_for = api.post(SOLVE, &with(puzzle(3), "threads", 2)).expect(200);
        let queued = api.finish(&api.submit(SOLVE, &with(puzzle(4), "threads", 256)));
        let plain = api.post(SOLVE, &puzzle(5)).expect(200);
        for (job, threads) in [(&waited_for, 2), (&queued, 3), (&plain, 1)] {
            assert_eq!(job["threads"], threads);
            assert_eq!(&api.get(&format!("/v1/jobs/{}", text(&job["id"]))), job);
        }
        assert_eq!(column(&api.get("/v1/leaderboard")["entries"], "job"), [plain["id"].clone()]);
    }
}

#[test]
fn each_thread_holds_a_slot_until_the_job_is_cancelled() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 3");
    let first = api.submit(EXPLORE, &long_exploration(2));
    api.await_metric("busy_workers 2");
    let second = api.submit(EXPLORE, &long_exploration(2));
    api.await_status(&second, "running");
    api.await_metric("busy_workers 3");
    assert_eq!(api.get(&first)["threads"], Value::Null);

    for (job, threads) in [(second, 1), (first, 2)] {
        let cancelled = api.cancel(&job);
        assert_eq!(
            (text(&cancelled["status"]), &cancelled["threads"]),
            ("cancelled", &json!(threads))
        );
    }
    api.await_metric("busy_workers 0");
}

#[test]
fn a_search_that_cannot_use_threads_takes_one_slot() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 2");
    let textbook = with(with(puzzle(3), "method", "dfs"), "threads", 2);
    assert_eq!(api.post(SOLVE, &textbook).expect(200)["threads"], 1);
    assert_eq!(api.post("/move", &json!({ "level": 3, "threads": 2 })).expect(200)["threads"], 1);
}

#[test]
fn a_move_gets_a_thread_for_each_idle_core_and_slot() {
    let database = Database::sqlite();
    let cores = std::thread::available_parallelism().unwrap().get();
    let request = json!({ "threads": 256, "time_limit_ms": 100 });
    for (slots, threads) in [(1, 1), (300, cores.min(256))] {
        let (_server, api) = database.serve(&format!("--move-workers {slots}"));
        assert_eq!(api.post("/move", &request).expect(200)["threads"], threads);
    }
}

#[test]
fn threads_are_from_1_to_256() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    for wrong in [json!(0), json!(257), json!(-1), json!("many")] {
        let refusal = api.post(SOLVE, &with(puzzle(3), "threads", wrong)).expect(422);
        assert_eq!(refusal["pointer"], "/threads");
    }
}
