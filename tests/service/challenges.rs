use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::*;

/// A new challenge's path for answers, and a right answer.
fn take(api: &Api, request: &Value) -> (String, Value) {
    let challenge = api.post("/v1/challenges", request).expect(201);
    assert!(!challenge.to_string().contains("seed") && !challenge.to_string().contains("solution"));
    let game = text(&challenge["game"]);
    let puzzle = json!({ "puzzle": challenge["puzzle"] });
    let solved =
        solvery::call(game, "solve", puzzle, &solvery::Budget::new(Duration::from_secs(60)))
            .unwrap()
            .result;
    let answer = match game {
        "bimaru" => json!({ "grid": solved["solutions"][0]["grid"] }),
        _ => json!({ "moves": solved["moves"] }),
    };
    (format!("/v1/challenges/{}/answer", text(&challenge["id"])), answer)
}

#[test]
fn the_first_valid_answer_stops_the_clock() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        for (request, wrong) in [
            (
                json!({ "game": "bimaru", "height": 6, "width": 7 }),
                json!({ "grid": vec!["......."; 6] }),
            ),
            (json!({ "game": "tile-loop", "height": 2, "width": 2 }), json!({ "moves": [] })),
        ] {
            let (path, right) = take(&api, &request);
            let challenge = path.strip_suffix("/answer").unwrap();
            assert!(api.get(challenge)["elapsed_ms"].is_null());
            let refused = api.post(&path, &wrong).expect(200);
            assert!(
                refused["valid"] == false
                    && refused["elapsed_ms"].is_null()
                    && refused["problems"][0]["code"].is_string()
            );
            let accepted = api.post(&path, &right).expect(200);
            assert!(
                accepted["valid"] == true
                    && accepted["rank"] == 1
                    && accepted["elapsed_ms"].as_f64() > Some(0.0)
            );
            assert_eq!(api.post(&path, &right).expect(200), accepted);
            assert_eq!(api.get(challenge)["elapsed_ms"], accepted["elapsed_ms"]);
        }
        assert_eq!(
            column(&api.get("/v1/leaderboard/players")["entries"], "difficulty"),
            [json!("medium"), Value::Null]
        );
        assert_eq!(
            database.sql("SELECT (SELECT count(*) FROM jobs) + (SELECT count(*) FROM instances)"),
            Some(0)
        );
    }
}

#[test]
fn players_are_ranked_by_their_best_within_a_division() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let race = |player: &str, width: usize, minutes: i64| {
            let (path, answer) = take(
                &api,
                &json!({ "game": "tile-loop", "height": 2, "width": width, "submitter": player }),
            );
            database.sql(&format!(
                "UPDATE challenges SET created_at = created_at - {}",
                minutes * 60_000_000
            ));
            let verdict = api.post(&path, &answer).expect(200);
            let earlier_stands = verdict["best_ms"].as_f64() < verdict["elapsed_ms"].as_f64();
            assert_eq!(earlier_stands, minutes == 40);
            verdict["rank"].clone()
        };
        assert_eq!(
            [
                race("A", 3, 20),
                race("B", 3, 30),
                race("B", 3, 10),
                race("B", 3, 40),
                race("C", 2, 50)
            ],
            [1, 2, 1, 1, 1]
        );
        let entries = &api.get("/v1/leaderboard/players?game=tile-loop&size=2x3")["entries"];
        assert_eq!(column(entries, "submitter"), ["B", "A"]);
        assert_eq!(column(&api.get("/v1/leaderboard/players")["entries"], "rank"), [1, 1, 2]);
    }
}

#[test]
fn a_late_answer_or_another_puzzle_is_refused() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let (path, answer) = take(&api, &json!({ "game": "tile-loop", "height": 3 }));
        let solved = json!({ "moves": [], "puzzle": { "grid": [[1, 2], [3, 4]] } });
        assert_eq!(api.post(&path, &solved).expect(422)["pointer"], "/puzzle");
        database.sql("UPDATE challenges SET expires_at = created_at - 1");
        assert_eq!(api.post(&path, &answer).expect(422)["type"], "urn:solvery:challenge-expired");
        for request in [
            json!({ "game": "yote" }),
            json!({ "game": "bimaru", "height": 33 }),
            json!({ "game": "bimaru", "difficulty": "fiendish" }),
        ] {
            assert!(api.post("/v1/challenges", &request).expect(422)["pointer"].is_string());
        }
    }
}
