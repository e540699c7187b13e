//! Yote's commands, through the real binary.

mod common;

use common::{Ran, solvery};
use serde_json::{Value, json};

fn yote(arguments: &str, input: &str) -> Ran {
    solvery(&format!("yote {arguments}"), input)
}

fn result(arguments: &str, request: &Value) -> Value {
    let ran = yote(arguments, &request.to_string());
    assert_eq!(ran.code, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

fn position(board: &str, [o, x]: [u8; 2]) -> Value {
    let rows: Vec<_> = board.split('/').collect();
    json!({ "board": rows, "to_move": "O", "reserve": { "O": o, "X": x }, "quiet": 0 })
}

#[test]
fn position_replays_moves_and_gives_the_rules_in_full() {
    let got = result("position", &json!({ "rules": "basic", "moves": ["C4", "c3"] }));
    assert_eq!(got["position"], position("....../..O.../..X.../....../......", [11, 11]));
    assert_eq!(got["legal_moves"].as_array().unwrap().len(), 28 + 3 + 1);
    assert_eq!((&got["outcome"], &got["truncated"]), (&Value::Null, &json!(false)));
    let rules = json!({
        "height": 5, "width": 6, "stones": 12, "bonus": "none", "bonus_from_reserve": false,
        "multi_jump": false, "draw_at": 0, "quiet_limit": 100, "quiet_result": "draw",
        "blocked": "most_stones",
    });
    assert_eq!(got["rules"], rules);
}

#[test]
fn a_record_in_text_gives_a_board_in_text() {
    let drawn = yote("position examples/yote_game.txt", "").out;
    assert!(drawn.contains(" 3 O X . . . .\n") && drawn.contains("a3c3xf1"), "{drawn}");
    assert!(yote("move --player greedy examples/yote_game.txt", "").out.starts_with("a3c3xf1\n"));
}

#[test]
fn billions_of_moves_give_a_capped_list_and_a_legal_choice() {
    let board = ".X.X.X.X.X./X.X.X.X.X.X/".repeat(5) + "OX.X.X.X.X.";
    let rules = json!({ "preset": "extended", "height": 11, "width": 11, "stones": 64 });
    let mut state = json!({ "rules": rules, "position": position(&board, [0, 4]) });
    let listed = result("position", &state);
    assert_eq!(listed["legal_moves"].as_array().unwrap().len(), 50_000);
    assert_eq!(listed["truncated"], true);
    let chosen = result("move --time-limit-ms 1", &state);
    state["moves"] = json!([chosen["move"]]);
    assert_eq!(result("position", &state)["position"], chosen["position"]);
}

#[test]
fn a_forced_result_is_reported_for_both_sides() {
    // Wherever X's last stone steps from its corner, it is jumped.
    let rules = json!({ "preset": "basic", "height": 3, "width": 3 });
    let mut state = json!({ "rules": rules, "position": position("O../..O/X.O", [0, 0]) });
    let winning = result("move --time-limit-ms 60000", &state);
    assert_eq!((&winning["win_in"], &winning["score"]), (&json!(3), &json!(100.0)));
    state["moves"] = json!([winning["move"]]);
    let losing = result("move --time-limit-ms 60000", &state);
    assert_eq!((&losing["loss_in"], &losing["win_in"]), (&json!(2), &Value::Null));
    state["moves"] = winning["line"].clone();
    let outcome = &result("position", &state)["outcome"];
    assert_eq!(outcome, &json!({ "winner": "O", "reason": "all_captured" }));
}

#[test]
fn a_seed_repeats_a_move_whatever_the_time_limit() {
    let request = json!({ "moves": ["c3", "d4"], "nodes": 30_000, "top": 3, "seed": 7 });
    let first = result("move --time-limit-ms 60000", &request);
    assert_eq!(first, result("move --time-limit-ms 600000", &request));
    assert_eq!((&first["nodes"], &first["seed"]), (&json!(30_000), &json!(7)));
    assert_eq!(first["candidates"][0], json!({ "move": first["move"], "score": first["score"] }));
    assert_eq!(first["candidates"].as_array().unwrap().len(), 3);
}

#[test]
fn the_captures_evaluation_counts_stones_alone() {
    let request =
        json!({ "moves": ["a3", "f1", "e5", "b3"], "evaluation": "captures", "depth": 2 });
    let got = result("move --time-limit-ms 60000", &request);
    assert_eq!((&got["move"], &got["score"]), (&json!("a3c3xf1"), &json!(2.0)));
}

#[test]
fn a_match_plays_each_opening_from_both_sides_and_replays() {
    let players = json!([{ "depth": 4 }, { "player": "random" }]);
    let request = json!({ "players": players, "games": 4, "seed": 1 });
    let got = result("match", &request);
    assert_eq!(got, result("match", &request));
    assert_eq!((&got["wins"], &got["draws"]), (&json!([4, 0]), &json!(0)));
    assert_eq!(got["elo"], json!({ "difference": null, "low": 7.0, "high": null }));
    let games = got["games"].as_array().unwrap();
    for (index, game) in games.iter().enumerate() {
        assert_eq!(game["first"], index % 2);
        let replayed = result("position", &json!({ "moves": game["moves"] }));
        assert_eq!(replayed["outcome"], game["outcome"]);
    }
    let opening = |index: usize| &games[index]["moves"].as_array().unwrap()[..2];
    assert!(opening(0) == opening(1) && opening(1) != opening(2));
}

#[test]
fn a_match_that_runs_out_of_time_counts_no_unfinished_game() {
    let ran = yote("match --time-limit-ms 20", r#"{"players": [{"depth": 64}, {"depth": 64}]}"#);
    let got: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.code, &got["games"], &got["draws"]), (3, &json!([]), &json!(0)));
}

#[test]
fn a_match_ends_a_game_that_the_rules_never_would() {
    let rules = json!({ "height": 2, "width": 2, "stones": 1, "draw_at": 0, "quiet_limit": 0 });
    let players = json!([{ "player": "random" }, { "player": "random" }]);
    let got = result("match", &json!({ "rules": rules, "players": players, "games": 1 }));
    assert_eq!(got["games"][0]["outcome"], json!({ "winner": null, "reason": "move_limit" }));
}

#[test]
fn bad_input_is_refused_with_its_place_and_its_reason() {
    let at = |board, reserves| json!({ "position": position(board, reserves) });
    for (operation, request, message) in [
        (
            "position",
            json!({ "moves": ["c3", "c3"] }),
            "/moves/1: \"c3\" is illegal: c3 is occupied",
        ),
        ("position", json!({ "rules": "choko" }), "/rules: unknown value `choko`"),
        ("position", json!({ "rules": { "hieght": 4 } }), "/rules/hieght: unknown field"),
        ("position", json!({ "rules": { "width": 17 } }), "/rules/width: width must be from 2"),
        ("position", json!({ "rules": { "height": 12, "width": 12 } }), "up to 128 cells"),
        ("position", at("......", [1, 1]), "/position/board: the rules give the board 5 rows"),
        ("position", at("....../....././/", [1, 1]), "/position/board/1: the rules give a row 6"),
        ("position", at("0.....////", [1, 1]), "/position/board/0: a cell is O, X or"),
        ("move", at("O...../....../....../....../......", [12, 1]), "O has 1 on the board and 12"),
        ("move", at("O...../....../....../....../......", [5, 0]), "/position: there is no move"),
        ("move", json!({ "top": 0 }), "/top: top must be from 1 to 1000"),
        ("match", json!({ "players": [{}] }), "/players: a match has two players, not 1"),
        ("match", json!({ "players": [{}, { "depth": 65 }] }), "/players/1/depth: depth must be"),
    ] {
        let ran = yote(operation, &request.to_string());
        assert!(ran.code == 2 && ran.err.contains(message), "{request}: {}", ran.err);
    }
}

#[test]
fn two_humans_play_to_the_end_and_are_told_what_is_illegal() {
    let typed = "a1\na1\nc3\nundo\nb1\nA1 C1\n";
    let ran = yote("play -x human --rules basic --height 3 --width 3 --stones 1", typed);
    assert!(ran.out.contains("\"a1\" is illegal: a1 is occupied"), "{}", ran.out);
    assert!(ran.out.contains(" 1 . . O\n   a b c\n"), "{}", ran.out);
    assert!(ran.out.ends_with("O wins: every stone of one side is captured\n"), "{}", ran.out);
}

#[test]
fn a_human_plays_the_engine_and_may_leave() {
    let ran = yote("play --depth 2", "hint\nc3\n");
    assert!(ran.out.contains("Try ") && ran.out.contains("X (minimax) plays "), "{}", ran.out);
    assert!(ran.code == 0 && ran.out.ends_with("left unfinished.\n"), "{}", ran.out);
}

#[test]
fn two_players_can_be_watched() {
    let ran = yote("play -o minimax -x random --depth 4 --move-time-ms 60000 --seed 1", "");
    assert!(ran.out.lines().last().unwrap().starts_with("O wins"), "{}", ran.out);
}

#[test]
fn perft_counts_under_any_rules_and_keeps_its_time_limit() {
    assert_eq!(yote("perft 4 --rules extended", "").out, "828208\n");
    assert_eq!(yote("perft 20 --time-limit-ms 10", "").code, 3);
    assert_eq!(yote("perft 1 --rules choko", "").code, 2);
}

#[test]
fn tune_prints_a_row_of_weights_for_each_term() {
    let printed = yote("tune --rounds 1 --games 2 --nodes 50 --seed 1", "").out;
    assert_eq!(printed.lines().filter(|line| line.contains("], // ")).count(), 24);
}
