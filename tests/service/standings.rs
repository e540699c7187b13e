//! The ranking of a set.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::*;

/// What a ranking by moves goes by, with the least first.
fn merit(score: &Value) -> (i64, i64, i64, i64) {
    let [solved, wrong, moves] =
        ["solved", "wrong", "moves"].map(|name| score[name].as_i64().unwrap());
    (-solved, wrong, moves, (score["elapsed_ms"].as_f64().unwrap() * 1000.0).round() as i64)
}

fn all_pages(api: &Api, set: &str, limit: usize) -> Vec<Value> {
    let mut entries = Vec::new();
    let mut cursor = String::new();
    loop {
        let page = api.get(&format!("/v1/sets/{set}/leaderboard?limit={limit}{cursor}"));
        entries.extend(page["entries"].as_array().unwrap().clone());
        let Some(next) = page["next"].as_str() else { return entries };
        cursor = format!("&cursor={next}");
    }
}

#[test]
fn the_ranking_is_that_of_sorting_every_attempt() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        open_set(&api, with(boards("random", 3), "rank_by", "moves"));
        let mut rng = fastrand::Rng::with_seed(1);
        let mut attempts: Vec<Value> =
            (0..40).map(|_| start_attempt(&api, "random", &format!("e{}", rng.u8(..25)))).collect();
        for _ in 0..70 {
            let index = rng.usize(..3);
            let longer = json!({ "index": index, "moves": ["1l", "1r", "0d", "2l"] });
            let sent = rng.choice([right(index), wrong(index), longer]).unwrap();
            let attempt = &mut attempts[rng.usize(..30)];
            *attempt = answer(&api, attempt, [sent]).expect(200);
        }

        attempts.sort_by_key(merit);
        let mut best = BTreeMap::new();
        for attempt in &attempts {
            best.entry(text(&attempt["submitter"])).or_insert(merit(attempt));
        }
        let rank = |own| 1 + best.values().filter(|other| *other < own).count();
        let mut expected: Vec<_> =
            best.iter().map(|(name, own)| (rank(own), *name, *own)).collect();
        expected.sort();
        assert!(expected.windows(2).any(|pair| pair[0].0 == pair[1].0), "nobody is tied");

        for limit in [1, 3, 1000] {
            let (house, entries): (Vec<_>, Vec<_>) = all_pages(&api, "random", limit)
                .into_iter()
                .partition(|entry| entry["house"] == true);
            let ranked = entries.iter().map(|entry| {
                (entry["rank"].as_u64().unwrap() as usize, text(&entry["submitter"]), merit(entry))
            });
            assert_eq!(ranked.collect::<Vec<_>>(), expected);
            assert!(house.len() == 1 && house[0]["rank"].is_null() && house[0]["moves"] == 6);
            for entry in entries.iter().chain(&house) {
                let times: Vec<f64> = serde_json::from_value(entry["times_ms"].clone()).unwrap();
                assert!(times.is_sorted() && entry["solved"] == times.len(), "{entry}");
                assert_eq!(entry["elapsed_ms"], times.last().copied().unwrap_or(0.0));
            }
        }
        for (rank, name, _) in expected {
            let found = api.get(&format!("/v1/sets/random/leaderboard?submitter={name}"));
            assert!(column(&found["entries"], "rank").contains(&rank.into()), "{found}");
        }
    }
}

#[test]
fn a_page_counts_on_from_its_cursor_unless_that_is_beyond_any_ranking() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    open_set(&api, boards("paged", 2));
    for (name, solved) in [("Ada", 2), ("Bo", 1)] {
        answer(&api, &start_attempt(&api, "paged", name), (0..solved).map(right)).expect(200);
    }
    start_attempt(&api, "paged", "Cy");
    let path = "/v1/sets/paged/leaderboard";
    let first = api.get(&format!("{path}?limit=2"));
    let after_first = format!("{path}?cursor={}", text(&first["next"]));
    assert_eq!(column(&api.get(&after_first)["entries"], "rank"), [3]);
    assert_eq!(column(&api.get(&format!("{after_first}&submitter=Cy"))["entries"], "rank"), [3]);

    let too_far = hex::encode(json!([[0, 0, 0, 0], "Ada", [i64::MAX, i64::MAX]]).to_string());
    api.send("GET", &format!("{path}?cursor={too_far}"), "").expect(400);
}

#[test]
fn a_best_attempt_that_gets_worse_gives_way_and_moves_count_only_if_the_set_says_so() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    open_set(&api, boards("timed", 2));
    let slow = start_attempt(&api, "timed", "Ada");
    database.sql("UPDATE attempts SET created_at = created_at - 60000000");
    answer(&api, &slow, [right(0)]).expect(200);
    let quick = start_attempt(&api, "timed", "Ada");
    answer(&api, &quick, [json!({ "index": 0, "output": "1l 1r 0d 2l" })]).expect(200);
    assert_eq!(column(&entrants(&api, "timed"), "moves"), [4]);
    answer(&api, &quick, [wrong(1)]).expect(200);
    assert_eq!(column(&entrants(&api, "timed"), "moves"), [2]);
}

#[test]
fn the_table_for_a_spreadsheet_has_every_entrant_as_text() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        open_set(&api, boards("class", 1));
        for number in 0..60 {
            start_attempt(&api, "class", &format!("pupil {number}"));
        }
        for name in ["", "=SUM(A1), \"Jo\""] {
            start_attempt(&api, "class", name);
        }
        let table = api.with("accept", "text/csv").send("GET", "/v1/sets/class/leaderboard", "");
        assert_eq!(table.headers["content-type"], "text/csv; charset=utf-8");
        let rows: Vec<&str> = table.text.lines().collect();
        assert_eq!(rows.len(), 64);
        assert_eq!(rows[0], "rank,submitter,house,solved,wrong,moves,elapsed_ms");
        assert!(rows[1].starts_with(",solvery,true,1,0,2,"), "{}", rows[1]);
        assert_eq!(rows[2..4], ["1,,false,0,0,0,0", r#"1,"'=SUM(A1), ""Jo""",false,0,0,0,0"#]);
    }
}
