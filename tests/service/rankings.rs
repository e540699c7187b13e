use serde_json::{Value, json};

use crate::harness::*;

fn solve_ms(job: &Value) -> f64 {
    job["timing"]["solve_ms"].as_f64().unwrap()
}

#[test]
fn each_instance_is_ranked_once_at_its_best_time() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let solve = |method| api.post(SOLVE, &with(puzzle(3), "method", method)).expect(200);
        let mut runs = [
            solve("auto"),
            solve("auto"),
            solve("dfs"),
            api.finish(&api.submit(SOLVE, &puzzle(3))),
        ];
        let by_dfs = runs[2]["id"].clone();
        runs.sort_by(|a, b| solve_ms(a).total_cmp(&solve_ms(b)));
        api.post(SOLVE, &puzzle(4)).expect(200);

        let entries = |query: &str, field| {
            column(&api.get(&format!("/v1/leaderboard?{query}"))["entries"], field)
        };
        let instance = text(&runs[0]["instance"]);
        assert_eq!(entries("game=bimaru&size=1x3", "solve_ms"), [solve_ms(&runs[0])]);
        assert_eq!(entries("method=dfs", "job"), [by_dfs]);
        assert_eq!(
            entries(&format!("instance={instance}"), "solve_ms"),
            runs.iter().map(solve_ms).collect::<Vec<_>>()
        );
        assert_eq!(entries("", "rank"), [1, 2]);
        assert_eq!(entries("order=slowest&limit=1", "solve_ms"), entries("", "solve_ms")[1..]);

        let summary = api.get(&format!("/v1/instances/{instance}"));
        assert_eq!(
            (&summary["runs"], &summary["best"]["solve_ms"]),
            (&json!(4), &json!(solve_ms(&runs[0])))
        );
        assert_eq!(summary["puzzle"], with(puzzle(3)["puzzle"].take(), "hints", json!([])));
        let groups = &api.get("/v1/stats")["groups"];
        assert_eq!(
            (column(groups, "method"), column(groups, "count")),
            (vec![json!("auto"), json!("dfs"), json!("auto")], vec![json!(3), json!(1), json!(1)])
        );
    }
}

#[test]
fn unfinished_unsolvable_and_private_work_is_not_ranked() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let unsolvable = json!({ "puzzle": { "rows": [1], "columns": [1], "fleet": [2] } });
    for request in
        [unsolvable, with(puzzle(3), "public", false), with(endless(60_000), "max_solutions", 1)]
    {
        assert_eq!(api.post(SOLVE, &request).expect(200)["status"], "succeeded");
    }
    assert_eq!(api.get("/v1/leaderboard")["entries"], json!([]));
}

#[test]
fn a_board_that_needs_no_move_is_not_ranked() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    for board in ["1 2\n3 4", "2 5\n1 2 3 4", "2 1\n3 4"] {
        api.send("POST", "/v1/tile-loop/solve", board).expect(200);
    }
    assert_eq!(column(&api.get("/v1/leaderboard")["entries"], "rank"), [1]);
}

#[test]
fn records_outlive_their_jobs() {
    for database in Database::each() {
        let (_server, api) = database.serve("--workers 1 --retention 200ms");
        let ranked = api.post(SOLVE, &puzzle(3)).expect(200);
        let private = api.post(SOLVE, &with(puzzle(4), "public", false)).expect(200);
        let keyed = api.with("idempotency-key", "k").post(COUNT, &puzzle(5)).expect(200);
        let unfinished = api.post(&format!("{COUNT}?wait=0"), &endless(600_000)).expect(202);
        let kept = [unfinished["id"].clone(), keyed["id"].clone()];
        eventually("jobs expire", || column(&api.get("/v1/jobs")["jobs"], "id") == kept);
        assert_eq!(column(&api.get("/v1/leaderboard")["entries"], "job"), [Value::Null]);
        assert_eq!(
            api.get(&format!("/v1/instances/{}", text(&ranked["instance"])))["best"]["result"],
            ranked["result"]
        );
        api.send("GET", &format!("/v1/instances/{}", text(&private["instance"])), "").expect(404);
        assert_eq!(database.sql("SELECT count(*) FROM instances"), Some(3));
    }
}
