//! The service's targets, each as a ratio within one run, on each database.
//!
//! `cargo bench --bench service -- NAME…` runs the sections with those names.
//! `TEST_DATABASE_URL` adds Postgres.

mod arena;
#[expect(dead_code, unused_imports, reason = "the tests use more of it")]
#[path = "../../tests/service/harness/mod.rs"]
mod harness;
mod sets;
mod sharing;

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use solvery::Budget;

use harness::{Api, Database, SOLVE, batch_of, endless, puzzle, text};

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    for (name, run) in [
        ("throughput", throughput as fn(&Database)),
        ("batch", batch),
        ("deadline", deadline),
        ("scaling", scaling),
        ("growth", growth),
        ("answers", sets::answers),
        ("ranking", sets::ranking),
        ("relay", arena::relay),
        ("kills", arena::kills),
        ("house", arena::house),
        ("quick", sharing::quick),
        ("cheap", sharing::cheap),
        ("waiters", sharing::waiters),
    ] {
        if names.is_empty() || names.iter().any(|asked| asked == name) {
            println!("== {name}");
            Database::each().for_each(|database| run(&database));
        }
    }
}

fn generated(seed: usize) -> Value {
    let difficulty = ["easy", "medium", "hard"][seed % 3];
    let request = json!({ "seed": seed, "difficulty": difficulty });
    let reply = solvery::call("bimaru", "generate", request, &Budget::new(Duration::MAX));
    json!({ "puzzle": reply.expect("the request is right").result["puzzle"] })
}

fn wrk(api: &Api, path: &str, flags: &[&str]) -> f64 {
    let url = format!("http://{}{path}", api.address);
    let output = Command::new("wrk")
        .args(["-t1", "-c64", "-d5s"])
        .args(flags)
        .arg(url)
        .output()
        .expect("wrk is installed");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let rate =
        report.lines().find_map(|line| line.strip_prefix("Requests/sec:")?.trim().parse().ok());
    rate.expect("wrk reports a rate")
}

/// The target, on SQLite, is at least 1/8 of `/healthz`.
fn throughput(database: &Database) {
    let bodies: String = (0..300).map(|seed| format!("[==[{}]==],", generated(seed))).collect();
    let script = database.folder.path().join("solve.lua");
    let lua = format!(
        "local bodies, n = {{{bodies}}}, 0\nrequest = function() n = n % #bodies + 1; return wrk.format('POST', nil, nil, bodies[n]) end"
    );
    std::fs::write(&script, lua).expect("the folder is ours");
    let (_server, api) = database.serve("");
    let idle = wrk(&api, "/healthz", &[]);
    let solves = wrk(&api, SOLVE, &["-s", &script.to_string_lossy()]);
    println!(
        "{solves:.0} stored solves a second: 1/{:.1} of {idle:.0} for /healthz",
        idle / solves
    );
}

/// A batch goes through the queue, which a job that is waited for can skip.
fn batch(database: &Database) {
    let (_server, api) = database.serve("");
    let requests = (0..300).map(generated).collect::<Vec<_>>().into_iter().cycle().take(10_000);
    let seconds = run_batch(&api, &batch_of("solve", requests));
    println!("a batch of 10,000 solves: {seconds:.1} s");
}

fn run_batch(api: &Api, request: &Value) -> f64 {
    let began = Instant::now();
    let batch = api.post("/v1/batches", request).expect(202);
    let counts = &api.finish(&format!("/v1/batches/{}", text(&batch["id"])))["counts"];
    assert_eq!(counts["succeeded"], batch["jobs"].as_array().map_or(0, Vec::len));
    began.elapsed().as_secs_f64()
}

/// The target is that 99 replies in 100 come within the limit, with every worker busy.
fn deadline(database: &Database) {
    let (_server, api) = database.serve("");
    api.post("/v1/batches", &batch_of("count", vec![endless(600_000); 256])).expect(202);
    for limit in [10, 30, 100] {
        let request = json!({ "moves": ["c3", "d4"], "time_limit_ms": limit });
        let times = sorted_ms(200, &|| api.post("/move", &request).expect(200));
        let in_time = times.partition_point(|ms| *ms <= f64::from(limit));
        println!("{limit} ms moves: {in_time} of 200 in time, the slowest {:.1} ms", times[199]);
    }
}

/// The target is a ratio of 1.7.
fn scaling(database: &Database) {
    let (_server, api) = database.serve("--workers 0");
    let unknown = vec![Value::Null; 7];
    let count = json!({ "puzzle": { "rows": unknown, "columns": unknown, "fleet": [3, 2, 2, 1] } });
    let [one, two] = [1, 2].map(|processes| {
        let mut workers: Vec<_> =
            (0..processes).map(|_| database.spawn("worker --workers 1")).collect();
        workers.iter_mut().for_each(|worker| _ = worker.await_log("waiting for jobs"));
        run_batch(&api, &batch_of("count", vec![count.clone(); 20]))
    });
    println!("20 counts: one worker {one:.2} s, two {two:.2} s, ratio {:.2}", one / two);
}

/// The target is a ratio of at most 3.
fn growth(database: &Database) {
    let (_server, api) = database.serve("");
    api.post(SOLVE, &puzzle(3)).expect(200);
    let works: [(&str, &dyn Fn() -> Value); 5] = [
        ("queue, claim and finish a job", &|| api.finish(&api.submit(SOLVE, &puzzle(4)))),
        ("a page of jobs", &|| api.get("/v1/jobs?game=bimaru&status=succeeded")),
        ("the leaderboard", &|| api.get("/v1/leaderboard")),
        ("the leaderboard of a size", &|| {
            api.get("/v1/leaderboard?game=bimaru&size=7x7&order=slowest")
        }),
        ("stats", &|| api.get("/v1/stats")),
    ];
    let [few, many] = [(1, 10_000), (10_001, 1_000_000)].map(|(first, last)| {
        fill(database, first, last);
        works.map(|(_, work)| sorted_ms(101, work)[50])
    });
    for (((name, _), few), many) in works.iter().zip(few).zip(many) {
        println!(
            "{name}: {few:.2} ms with 10,000 jobs, {many:.2} ms with 1,000,000, ratio {:.2}",
            many / few
        );
    }
}

fn sorted_ms(runs: usize, work: &dyn Fn() -> Value) -> Vec<f64> {
    let timed = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..runs).map(timed).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// Copies the one real job, each time as a ranked run of a new instance, over four sizes and
/// times from 20 µs to 20 ms, in 400 buckets.
fn fill(database: &Database, first: usize, last: usize) {
    let copies = "FROM jobs WHERE id < '01' AND lane = ''";
    let records =
        "records (instance, scope, solve_micros, job, game, size, method, submitter, result)";
    database.sql(&format!(
        "WITH RECURSIVE numbers (n) AS (SELECT CAST({first} AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
         INSERT INTO jobs (id, game, operation, status, size, instance, public, time_limit_ms, lane, attempt,
                           created_at, finished_at, solve_micros, request, result)
         SELECT '00' || (10000000 + n), game, operation, status, (7 + n % 4) || 'x7', 'i' || (n * 7919 % 1000003),
                1, 1, '', 1, created_at, finished_at, 20 + n * 104729 % 19997, request, result
         FROM numbers, (SELECT * FROM jobs WHERE size = '1x3') AS model;
         INSERT INTO instances SELECT instance, game, size, 1, created_at, request {copies};
         INSERT INTO runs (instance, solve_micros, job, game, size, method, submitter)
         SELECT instance, solve_micros, id, game, size, 'auto', NULL {copies};
         INSERT INTO {records} SELECT instance, '', solve_micros, id, game, size, 'auto', NULL, result {copies};
         INSERT INTO {records} SELECT instance, 'auto', solve_micros, id, game, size, 'auto', NULL, NULL {copies};
         INSERT INTO timings SELECT game, operation, size, 'auto', solve_micros / 50, count(*), sum(solve_micros)
         {copies} GROUP BY 1, 2, 3, 5
         ON CONFLICT (game, operation, size, method, bucket) DO UPDATE
         SET jobs = timings.jobs + excluded.jobs, total_micros = timings.total_micros + excluded.total_micros;
         UPDATE jobs SET lane = 'filled' WHERE lane = ''"
    ));
    analyze(database);
}

/// Postgres would do this by itself within a minute. SQLite never does.
fn analyze(database: &Database) {
    if database.kind() == "Postgres" {
        database.sql("ANALYZE");
    }
}
