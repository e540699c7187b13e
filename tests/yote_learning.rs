//! What Yote has for learners: levels, and reviews of their games.

mod common;

use common::{Ran, solvery};
use serde_json::{Value, json};

fn yote(arguments: &str, input: impl ToString) -> Ran {
    solvery(&format!("yote {arguments}"), input.to_string())
}

#[track_caller]
fn result(arguments: &str, request: impl ToString) -> Value {
    let ran = yote(&format!("{arguments} --json"), request);
    assert_eq!(ran.code, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

/// The slower levels are in the benchmark.
#[test]
fn the_lower_levels_rise_by_steps_from_below_greedy() {
    for level in 1..=5 {
        let (below, wanted) = match level {
            1 => (json!({ "player": "greedy" }), 0.0..=0.49),
            _ => (json!({ "level": level - 1 }), 0.6..=0.95),
        };
        let request = json!({ "players": [{ "level": level }, below], "games": 200, "seed": 1 });
        let got = result("match", request);
        let score =
            (got["wins"][0].as_f64().unwrap() + got["draws"].as_f64().unwrap() / 2.0) / 200.0;
        assert!(wanted.contains(&score), "level {level} scores {score}");
    }
}

#[test]
fn a_level_repeats_with_its_seed_whatever_the_time_and_takes_no_other_limit() {
    let play =
        |time: u32| result(&format!("move --level 7 --seed 3 --time-limit-ms {time}"), "c3 d4");
    assert_eq!(play(60_000), play(600_000));
    for flags in [
        "--level 0",
        "--level 9",
        "--level 3 --depth 2",
        "--level 8 --nodes 9",
        "--level 3 --player minimax",
    ] {
        let ran = yote(&format!("move {flags}"), "c3");
        assert!(ran.code == 2 && ran.err.contains("level"), "{flags}: {}", ran.err);
    }
}

#[test]
fn players_are_named_by_their_settings() {
    for (players, names) in [
        (json!([{ "depth": 2 }, { "level": 3 }]), "minimax (depth 2) against level-3:"),
        (
            json!([{ "player": "greedy" }, { "move_time_ms": 1 }]),
            "greedy against minimax (1 ms a move):",
        ),
        (
            json!([{ "nodes": 9, "evaluation": "captures" }, { "player": "random" }]),
            "minimax (nodes 9, captures only) against random:",
        ),
    ] {
        let said = yote("match --text --games 1", json!({ "players": players })).out;
        assert!(said.starts_with(names), "{said}");
    }
    let watched = yote("play -o level-1 --level 2", "").out;
    assert!(watched.contains("O (level-1) plays") && watched.contains("X (level-2) plays"));
}

#[test]
fn a_review_shows_the_board_at_a_blunder_and_says_what_it_cost() {
    let said = yote("review --depth 4", "1. c3 a1 2. f5 c4 3. c3c5xa1").out;
    assert_eq!(said.matches("a b c d e f").count(), 1, "{said}");
    for part in [
        "  2. X c4 ",
        " 3 . . O . . .\n",
        "X played c4, which gives up ",
        "O can answer c3c5xa1, which takes 2 stones.\n",
        "0 mistakes and 1 blunder.\n",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn a_win_that_is_proved_later_was_not_thrown_away() {
    let start = "Rules: draw_at=0 height=2 width=4 blocked=loses\n4/4 O 4 1 0\n";
    let line = result("move --depth 20 --time-limit-ms 60000", start)["line"].take();
    let moves: Vec<_> = line.as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let reviewed =
        result("review --depth 2", format!("{start}{}", moves.join(" ")))["moves"].take();
    for pair in
        reviewed.as_array().unwrap().windows(2).filter(|pair| pair[1]["best_score"] == -100.0)
    {
        assert_eq!(pair[0]["score"], 100.0, "{reviewed}");
    }
    assert!(reviewed.to_string().contains(r#""best_score":-100.0"#), "{reviewed}");
}

#[test]
fn a_review_that_runs_out_of_time_gives_the_moves_that_it_judged() {
    let moves = format!("a1 f5 {}", "a1a2 f5f4 a2a1 f4f5 ".repeat(4999));
    let ran = yote("review --quiet-limit 0 --time-limit-ms 1", moves);
    assert!(ran.code == 3 && ran.out.contains("of the 19998 moves were judged"), "{}", ran.out);
    assert_eq!(result("review", "{}")["moves"], json!([]));
}
