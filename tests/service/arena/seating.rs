//! Asking for a game.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_player_joins_the_oldest_game_that_suits_both() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let quick = json!({ "initial_ms": 30_000 });
        let unsuitable = [
            ("me", json!({ "side": "O", "opponent": "nobody" })),
            ("a", json!({ "side": "O", "rules": "basic" })),
            ("b", json!({ "side": "O", "clock": quick })),
            ("c", json!({ "side": "O", "opponent": "someone else" })),
            ("d", json!({ "side": "X", "opponent": "me" })),
        ];
        for (name, fields) in unsuitable {
            assert_eq!(seek(&api, name, fields)["status"], "waiting", "{name}");
        }
        let [older, newer] =
            ["e", "f"].map(|name| seek(&api, name, json!({ "side": "O", "opponent": "me" })));
        let in_full =
            json!({ "side": "x", "rules": { "stones": 12 }, "clock": { "increment_ms": 500 } });
        assert_eq!(seek(&api, "me", in_full)["id"], older["id"]);
        assert_eq!(seek(&api, "me", json!({ "opponent": "f" }))["id"], newer["id"]);
        assert_eq!(seek(&api, "me", json!({}))["players"], json!({ "O": "me", "X": "d" }));
        let own = [(); 2].map(|()| seek(&api, "me", json!({})));
        assert_eq!(column(&json!(own), "status"), ["waiting", "waiting"]);
    }
}

#[test]
fn a_crowd_at_two_processes_is_seated_once_each_even_if_it_asks_twice() {
    for database in Database::each() {
        let servers = [database.serve(""), database.serve("")];
        let seats: Vec<Value> = std::thread::scope(|scope| {
            let askers: Vec<_> = (0..40)
                .map(|number| {
                    let name = format!("bot {}", number / 2);
                    let api = servers[number % 2].1.with("idempotency-key", &name);
                    scope.spawn(move || seek(&api, &name, json!({})))
                })
                .collect();
            askers.into_iter().map(|asker| asker.join().unwrap()).collect()
        });
        assert!(seats.chunks(2).all(|twice| twice[0]["seat"] == twice[1]["seat"]));
        let places: BTreeSet<_> =
            seats.iter().map(|one| (text(&one["id"]), text(&one["side"]))).collect();
        let api = &servers[0].1;
        assert_eq!(places.len(), 20);
        assert_eq!(column(&api.get(GAMES)["games"], "status"), ["playing"; 10]);

        let reused = api.with("idempotency-key", "bot 0");
        ask_for_game(&reused, "bot 0", json!({ "side": "O" })).expect(422);
        reused.post(SOLVE, &puzzle(3)).expect(422);
    }
}

#[test]
fn a_waiting_game_is_aborted_by_its_player_or_by_time_and_frees_a_place() {
    for database in Database::each() {
        let (_server, api) = database.serve("--max-arena-games 2");
        let [first, second] = [(); 2].map(|()| seek(&api, "keen", json!({})));
        ask_for_game(&api, "keen", json!({ "opponent": "level-1" })).expect(429);
        let aborted = resign(&api, &first).expect(200);
        assert_eq!((&aborted["status"], &aborted["outcome"]), (&json!("aborted"), &Value::Null));

        let wait = database.sql("SELECT due_at - turn_began_at FROM arena_games WHERE version = 0");
        assert_eq!(wait, Some(600_000_000));
        database.sql("UPDATE arena_games SET due_at = 0");
        assert_eq!(seek(&api, "late", json!({}))["status"], "waiting");
        assert_eq!(api.finish(&path_of(&second))["status"], "aborted");
        seek(&api, "keen", json!({}));
        assert_eq!(rating_of(&api, "keen"), Value::Null);
    }
}

#[test]
fn a_bad_request_for_a_game_is_refused_at_its_field() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    for (request, pointer) in [
        (json!({ "submitter": null }), "/submitter"),
        (json!({ "submitter": " " }), "/submitter"),
        (json!({ "submitter": "Level-3" }), "/submitter"),
        (json!({ "opponent": "me" }), "/opponent"),
        (json!({ "opponent": "level-9" }), "/opponent"),
        (json!({ "side": "white" }), "/side"),
        (json!({ "rules": { "quiet_limit": 0 } }), "/rules/quiet_limit"),
        (json!({ "rules": { "quiet_limit": 1001 } }), "/rules/quiet_limit"),
        (json!({ "rules": { "stones": 3 } }), "/rules"),
        (json!({ "clock": { "initial_ms": 999 } }), "/clock/initial_ms"),
        (json!({ "clock": { "increment_ms": 60_001 } }), "/clock/increment_ms"),
        (json!({ "tournament": "cup", "side": "O" }), "/side"),
        (json!({ "colour": "O" }), "/colour"),
    ] {
        let name = request.get("submitter").cloned().unwrap_or("me".into());
        let refusal = api.post(GAMES, &with(request, "submitter", name)).expect(422);
        assert_eq!(refusal["pointer"], pointer, "{refusal}");
    }
    ask_for_game(&api, "me", json!({ "tournament": "cup" })).expect(404);
    assert_eq!(api.get(GAMES)["games"], json!([]));
}
