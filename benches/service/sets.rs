//! What a set's clock charges an entrant for our work, and how its ranking grows.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use serde_json::{Value, json};
use solvery::Budget;

use crate::harness::*;
use crate::{analyze, sorted_ms};

const PUZZLES: usize = 1000;

/// The target is under 2 ms for each answer. The answers are worked out beforehand, so all of the
/// attempt's time is ours, or the client's.
pub fn answers(database: &Database) {
    let (_server, api) = database.serve("");
    let generate = json!({ "count": PUZZLES, "height": 10, "seed": 1 });
    open_set(&api, json!({ "name": "many", "game": "bimaru", "generate": generate }));
    let solve = |(index, puzzle): (usize, &Value)| {
        let request = json!({ "puzzle": puzzle });
        let reply = solvery::call("bimaru", "solve", request, &Budget::new(Duration::MAX));
        json!({ "index": index, "grid": reply.expect("it is right").result["solutions"][0]["grid"] })
    };
    let puzzles = start_attempt(&api, "many", "rehearsal")["puzzles"].take();
    let prepared: Vec<Value> =
        puzzles.as_array().into_iter().flatten().enumerate().map(solve).collect();

    let mut each_ms = [(); 5].map(|()| {
        let attempt = start_attempt(&api, "many", "entrant");
        let graded = prepared.iter().map(|one| answer(&api, &attempt, [one.clone()]).expect(200));
        let end = graded.reduce(|_, later| later).expect("there are answers");
        assert_eq!(end["solved"], PUZZLES);
        end["elapsed_ms"].as_f64().expect("it is a number") / PUZZLES as f64
    });
    each_ms.sort_by(f64::total_cmp);
    let [least, _, median, _, most] = each_ms;

    let request_ms = sorted_ms(PUZZLES + 1, &|| api.get("/v1/me"))[PUZZLES / 2];
    let sync_ms = sync_ms(database);
    println!(
        "1,000 answers one by one: {median:.2} ms each ({least:.2} to {most:.2}), which is {:.1} \
         times a bare request ({request_ms:.2} ms) and a sync ({sync_ms:.2} ms)",
        median / (request_ms + sync_ms)
    );
}

/// The least that a commit can cost.
pub fn sync_ms(database: &Database) -> f64 {
    let file = File::create(database.folder.path().join("sync")).expect("the folder is ours");
    let append = || {
        (&file).write_all(&[0; 4096]).and_then(|()| file.sync_data()).expect("there is room");
        Value::Null
    };
    sorted_ms(201, &append)[100]
}

/// The target is a ratio of at most 3.
pub fn ranking(database: &Database) {
    let (_server, api) = database.serve("");
    open_set(&api, boards("grown", 10));
    answer(&api, &start_attempt(&api, "grown", "model"), (0..10).map(right)).expect(200);
    let [few, many] = [(2, 1000), (1001, 100_000)].map(|(first, last)| {
        fill(database, first, last);
        let path = "/v1/sets/grown/leaderboard";
        let second = format!("{path}?cursor={}", text(&api.get(path)["next"]));
        let in_the_middle = format!("{path}?submitter=e500");
        [path, &second, &in_the_middle].map(|path| sorted_ms(101, &|| api.get(path))[50])
    });
    let names = ["the first page", "the second page", "one entrant's rank"];
    for ((name, few), many) in names.iter().zip(few).zip(many) {
        let ratio = many / few;
        println!(
            "{name}: {few:.2} ms with 1,000 attempts, {many:.2} ms with 100,000, ratio {ratio:.2}"
        );
    }
}

/// Copies the one real attempt with its answers, each time for a new entrant with another time.
fn fill(database: &Database, first: usize, last: usize) {
    database.sql(&format!(
        "WITH RECURSIVE numbers (n) AS (SELECT CAST({first} AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
         INSERT INTO attempts (id, set_id, submitter, owner, created_at, expires_at, moves, unsolved, elapsed_micros)
         SELECT 'a' || n, set_id, 'e' || n, 'new', created_at, expires_at, moves, 0, 10000 + n * 104729 % 1000003
         FROM numbers, attempts WHERE submitter = 'model';
         INSERT INTO answers SELECT copy.id, number, copy.elapsed_micros - number, NULL
         FROM set_puzzles, attempts AS copy WHERE copy.owner = 'new';
         INSERT INTO entrants SELECT set_id, submitter, 1, id, unsolved, wrong, ranked_moves, elapsed_micros
         FROM attempts WHERE owner = 'new';
         UPDATE attempts SET owner = NULL WHERE owner = 'new';
         UPDATE sets SET attempts = {last}, entrants = {last}"
    ));
    analyze(database);
}
