//! Ratings.

use serde_json::{Value, json};

use crate::harness::*;

fn beat(api: &Api, winner: &str, loser: &str, terms: Value) -> Value {
    let [_, resigner] = pair(api, [winner, loser], terms);
    resign(api, &resigner).expect(200)
}

fn rounded(entry: &Value) -> [i64; 2] {
    ["rating", "deviation"].map(|field| entry[field].as_f64().unwrap().round() as i64)
}

#[test]
fn ratings_follow_glicko_2_and_equal_ones_share_a_rank_on_any_page() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        for (winner, loser) in [("a", "x"), ("b", "y"), ("c", "z")] {
            beat(&api, winner, loser, json!({}));
        }
        assert_eq!(rounded(&rating_of(&api, "a")), [1662, 290]);
        assert_eq!(rounded(&rating_of(&api, "x")), [1338, 290]);

        let whole = all_pages(&api, "/v1/arena/ratings?limit=100", "entries");
        assert_eq!(whole.len(), 6 + 8);
        assert_eq!(all_pages(&api, "/v1/arena/ratings?limit=2", "entries"), whole);
        for entry in &whole {
            let higher =
                whole.iter().filter(|other| other["rating"].as_f64() > entry["rating"].as_f64());
            assert_eq!(entry["rank"], higher.count() + 1);
            assert_eq!(*entry, rating_of(&api, text(&entry["player"])));
        }
    }
}

#[test]
fn only_a_pairs_first_ten_standard_games_of_a_day_are_rated() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        assert_eq!(beat(&api, "a", "b", json!({ "rules": "basic" }))["rated"], false);
        assert_eq!(rating_of(&api, "a"), Value::Null);

        for _ in 0..5 {
            beat(&api, "a", "b", json!({}));
            beat(&api, "b", "a", json!({}));
        }
        // Unless midnight came in between.
        if database.sql("SELECT games FROM arena_meetings") == Some(10) {
            assert_eq!(beat(&api, "a", "b", json!({}))["rated"], false);
        }
        assert_eq!(rating_of(&api, "a")["games"], 10);

        database.sql("UPDATE arena_meetings SET day = day - 1");
        assert_eq!(beat(&api, "a", "b", json!({}))["rated"], true);
    }
}

#[test]
fn the_houses_rating_is_fixed() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        resign(&api, &seek(&api, "guest", json!({ "opponent": "LEVEL-4" }))).expect(200);
        let house = rating_of(&api, "level-4");
        assert_eq!(
            (rounded(&house), &house["wins"], &house["house"]),
            ([1500, 50], &json!(1), &json!(true))
        );
        resign(&api, &seek(&api, "guest", json!({ "opponent": "level-4" }))).expect(200);
        assert_eq!(rounded(&rating_of(&api, "level-4")), [1500, 50]);
        assert!(rounded(&rating_of(&api, "guest"))[0] < 1338);
    }
}

#[test]
fn games_that_end_together_at_two_processes_are_each_rated_once() {
    for database in Database::each() {
        let servers = [database.serve(""), database.serve("")];
        let api = &servers[0].1;
        let opponents = ["a", "b", "c", "d", "e", "f", "g", "h"];
        let games = opponents.map(|name| pair(api, ["together", name], json!({})));
        std::thread::scope(|scope| {
            for [_, loser] in &games {
                for (_, api) in &servers {
                    scope.spawn(move || resign(api, loser));
                }
            }
        });
        for name in opponents {
            beat(api, "in-turn", &name.repeat(2), json!({}));
        }
        let [together, in_turn] = ["together", "in-turn"].map(|name| rating_of(api, name));
        assert_eq!((rounded(&together), &together["games"]), (rounded(&in_turn), &json!(8)));
    }
}
