//! Flags, and the house's play through crashes and crowds.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::*;

fn clock(initial_ms: u64) -> Value {
    json!({ "clock": { "initial_ms": initial_ms, "increment_ms": 0 } })
}

#[test]
fn a_clock_runs_through_an_outage_and_a_worker_calls_the_flag() {
    for database in Database::each() {
        let (server, api) = database.serve("");
        let [north, _] = pair(&api, ["north", "south"], clock(60_000));
        send_move(&api, &north, 0, "c3").expect(200);
        drop(server);
        database.sql("UPDATE arena_games SET turn_began_at = turn_began_at - 61000000, due_at = due_at - 61000000");

        let _worker = database.spawn("worker");
        let wins = || database.sql("SELECT wins FROM arena_ratings WHERE player = 'north'");
        eventually("the flag falls", || wins() == Some(1));
        let (_server, api) = database.serve("");
        let game = api.get(&path_of(&north));
        assert_eq!(game["outcome"], json!({ "winner": "O", "reason": "time" }));
        assert_eq!(game["remaining_ms"]["X"], 0);
    }
}

#[test]
fn a_late_move_loses_even_before_the_flag_is_called() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let [north, _] = pair(&api, ["north", "south"], clock(60_000));
        let [east, _] = pair(&api, ["east", "west"], clock(60_000));
        let [_, down] = pair(&api, ["up", "down"], clock(60_000));
        database.sql("UPDATE arena_games SET turn_began_at = turn_began_at - 60001000");
        assert!(
            text(&send_move(&api, &north, 0, "c3").expect(409)["detail"]).contains("out of time")
        );
        let lost = json!({ "winner": "X", "reason": "time" });
        assert_eq!(api.get(&path_of(&north))["outcome"], lost);
        assert_eq!(resign(&api, &east).expect(200)["outcome"], lost);
        // The mover's move may still be on its way, so resigning must not win.
        assert_eq!(resign(&api, &down).expect(200)["outcome"]["reason"], "resignation");
    }
}

#[test]
fn a_move_that_came_in_time_is_not_lost_to_a_slow_database() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let _other_timekeepers = [database.serve(""), database.serve("")];
        let [north, _] = pair(&api, ["north", "south"], clock(2500));
        let is_postgres = database.kind() == "Postgres";
        let lock =
            database.hold(if is_postgres { "LOCK arena_games IN EXCLUSIVE MODE" } else { "" });
        let game = std::thread::scope(|scope| {
            let mover = scope.spawn(|| send_move(&api, &north, 0, "c3").expect(200));
            sleep(Duration::from_millis(3500));
            drop(lock);
            mover.join().unwrap()
        });
        assert_eq!((&game["status"], &game["moves"]), (&json!("playing"), &json!(["c3"])));
    }
}

#[test]
fn a_stalled_commit_costs_neither_side_its_time() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("");
        let _other_timekeeper = database.serve("");
        let [stalled, _] = pair(&api, ["a", "b"], clock(2500));
        let [behind_it, _] = pair(&api, ["c", "d"], clock(2500));
        let lock = database.hold("UPDATE arena_games SET seed = 1 WHERE first_player = 'a'");
        std::thread::scope(|scope| {
            for seated in [&stalled, &behind_it] {
                scope.spawn(|| send_move(&api, seated, 0, "c3").expect(200));
                sleep(Duration::from_millis(200));
            }
            sleep(Duration::from_millis(3500));
            drop(lock);
        });
        for seated in [&stalled, &behind_it] {
            let game = api.get(&path_of(seated));
            assert!(plies(&game) == 1 && game["remaining_ms"]["X"] != 0, "{game}");
        }
    }
}

#[test]
fn a_move_does_not_wait_behind_jobs_that_are_being_stored() {
    for database in Database::postgres() {
        let (_server, api) = database.serve("");
        let [north, _] = pair(&api, ["north", "south"], json!({}));
        let _lock = database.hold("LOCK jobs IN EXCLUSIVE MODE");
        let waiting =
            "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'jobs'::regclass";
        let _job = api.send_and_leave_unread("POST", SOLVE, &puzzle(3).to_string());
        eventually("the writer is held up", || database.sql(waiting) > Some(0));
        send_move(&api, &north, 0, "c3").expect(200);
        assert!(database.sql(waiting) > Some(0));
    }
}

#[test]
fn the_house_plays_on_in_another_process_and_never_loses_on_time() {
    for database in Database::each() {
        let (server, api) = database.serve("");
        let request = json!({ "opponent": "level-8", "side": "O" });
        let guest = seek(&api, "guest", request);
        send_move(&api, &guest, 0, "c3").expect(200);
        drop(server);
        // Unless the house was quicker than the kill, its turn has now lasted an hour.
        database.sql(
            "UPDATE arena_games SET turn_began_at = turn_began_at - 3600000000 WHERE version = 1",
        );

        let (_server, api) = database.serve("--workers 0");
        let game = api.get(&format!("{}?ply=2&wait=60", path_of(&guest)));
        assert_eq!((&game["status"], plies(&game)), (&json!("playing"), 2));
        assert!(game["remaining_ms"]["X"].as_u64() > Some(59_000));
    }
}

#[test]
fn the_house_jobs_and_moves_do_not_wait_for_each_other() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 1 --move-workers 1 --max-arena-games 30");
    api.await_status(&api.submit(COUNT, &endless(600_000)), "running");
    let request = json!({ "opponent": "level-8", "side": "X" });
    let games: Vec<_> = (0..30).map(|_| seek(&api, "guest", request.clone())).collect();
    assert_eq!(api.post("/move", &json!({ "depth": 2 })).expect(200)["status"], "succeeded");
    for game in games {
        assert_eq!(plies(&api.get(&format!("{}?ply=1&wait=60", path_of(&game)))), 1);
    }
    api.await_metric("house_moves 0");
}
