use serde_json::json;

use crate::harness::*;

#[test]
fn a_batch_runs_in_order_and_can_be_repeated_safely() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let request =
            batch_of("solve", (0..70).map(|n| with(puzzle(3 + n % 5), "label", n.to_string())));
        let keyed = api.with("idempotency-key", "k");
        let batch = keyed.post("/v1/batches", &request).expect(202);
        assert_eq!(column(&batch["jobs"], "request"), column(&request["jobs"], "request"));
        let id = text(&batch["id"]);
        assert_eq!(
            api.finish(&format!("/v1/batches/{id}")),
            json!({ "id": id, "finished": true, "counts": { "succeeded": 70 } })
        );
        let again = keyed.post("/v1/batches", &request).expect(202);
        assert_eq!(column(&again["jobs"], "id"), column(&batch["jobs"], "id"));
        assert_eq!(
            column(&api.get(&format!("/v1/jobs?batch={id}&limit=99"))["jobs"], "id").len(),
            70
        );
    }
}

#[test]
fn a_batch_with_bad_items_lists_them_all_and_makes_no_job() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let mut request = batch_of("solve", [puzzle(3), json!({}), puzzle(3), puzzle(40)]);
    request["jobs"][2]["operation"] = "verify".into();
    let problem = api.post("/v1/batches", &request).expect(422);
    assert_eq!(
        column(&problem["errors"], "pointer"),
        ["/jobs/1/request/puzzle", "/jobs/2/operation", "/jobs/3/request/puzzle/columns"]
    );
    api.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 10_001])).expect(422);
    assert_eq!(api.get("/v1/jobs")["jobs"], json!([]));
}

#[test]
fn cancelling_a_batch_stops_its_running_and_queued_jobs() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 1");
        let batch =
            api.post("/v1/batches", &batch_of("count", vec![endless(600_000); 5])).expect(202);
        let path = format!("/v1/batches/{}", text(&batch["id"]));
        eventually("one runs", || api.get(&path)["counts"]["running"] == 1);
        assert_eq!(api.cancel(&path)["counts"], json!({ "cancelled": 5 }));
    }
}

#[test]
fn long_jobs_that_were_claimed_with_quick_ones_go_back_to_the_queue() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 1");
        let requests = vec![puzzle(3); 40].into_iter().chain(vec![endless(600_000); 9]);
        let batch = api.post("/v1/batches", &batch_of("count", requests)).expect(202);
        let settled = json!({ "queued": 8, "running": 1, "succeeded": 40 });
        eventually("one runs", || {
            api.get(&format!("/v1/batches/{}", text(&batch["id"])))["counts"] == settled
        });
    }
}

#[test]
fn one_clients_many_jobs_do_not_starve_anothers_one() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 0");
        let [greedy, modest] =
            ["greedy", "modest"].map(|name| api.with_key(&database.create_key(name)));
        greedy.post("/v1/batches", &batch_of("solve", vec![puzzle(3); 1000])).expect(202);
        let job = modest.submit(SOLVE, &puzzle(4));
        let _worker = database.spawn("worker --workers 1");
        assert_eq!(modest.finish(&job)["status"], "succeeded");
        // Only the batch's first job, which also goes ahead, can be claimed earlier.
        let earlier = "SELECT count(*) FROM jobs WHERE attempt > 0 AND created_at + queue_micros < \
            (SELECT created_at + queue_micros FROM jobs WHERE batch IS NULL)";
        assert!(database.sql(earlier) <= Some(1));
    }
}

#[test]
fn long_jobs_that_go_back_to_the_queue_do_not_starve_another_client() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 1");
        let greedy = api.with_key(&database.create_key("greedy"));
        let modest = api.with_key(&database.create_key("modest"));
        // The quick ones raise the size of a claim, which then takes long ones too.
        let requests = vec![puzzle(3); 40].into_iter().chain(vec![endless(600_000); 60]);
        let batch = greedy.post("/v1/batches", &batch_of("count", requests)).expect(202);
        let path = format!("/v1/batches/{}", text(&batch["id"]));
        let settled = json!({ "queued": 59, "running": 1, "succeeded": 40 });
        eventually("one runs", || greedy.get(&path)["counts"] == settled);

        let job = modest.submit(COUNT, &endless(600_000));
        greedy.cancel(&format!("/v1/jobs/{}", text(&batch["jobs"][40]["id"])));
        modest.await_status(&job, "running");
    }
}
