//! Yote's commands, through the real binary, and its library.

mod common;

use std::time::Duration;

use common::{Ran, solvery};
use serde_json::{Value, json};
use solvery::yote::{
    self, Blocked, Colour, Entrant, Game, Match, Player, PlayerKind, QuietResult, Reason, Rules,
};
use solvery::{Budget, Stopped};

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

#[test]
fn train_writes_a_network_of_the_size_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let train = |file: &std::path::Path| {
        yote(&format!("train {} --rounds 1 --games 2 --nodes 50 --seed 1", file.display()), "")
    };
    let file = folder.path().join("network.bin");
    assert_eq!(train(&file).code, 0);
    let in_use = include_bytes!("../src/games/yote/search/evaluation/network.bin");
    let trained = std::fs::read(file).unwrap();
    assert!(trained.len() == in_use.len() && trained != in_use);

    let refused = train(&folder.path().join("missing/network.bin"));
    assert!(refused.err.contains("cannot write to") && !refused.err.contains("round 1"));
}

fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

/// Any change to the order of moves, the pruning, the table or the evaluation shows here.
#[test]
fn the_nodes_at_a_fixed_depth_are_pinned() {
    let large = Rules::EXTENDED.with_size(7, 7).unwrap().with_bonus_from_reserve(true);
    let hurried = Rules::STANDARD
        .with_quiet_result(QuietResult::MostStones)
        .with_blocked(Blocked::Loses)
        .with_quiet_limit(6)
        .unwrap();
    let player = Player::default().with_depth(9).unwrap();
    for (rules, best, nodes) in [
        (Rules::STANDARD, "d5", 10_316),
        (Rules::BASIC, "d5", 11_718),
        (Rules::EXTENDED, "d5", 10_555),
        (large, "e1", 25_928),
        (hurried, "d5", 10_138),
    ] {
        let game = Game::new(rules).play_record("c3 d4 b2 e2").unwrap();
        let analysis = yote::choose_move(&game, &player, 1, &ample()).unwrap();
        assert_eq!(analysis.best().played().to_string(), best, "{rules:?}");
        assert_eq!(analysis.nodes(), nodes, "{rules:?}");
    }
}

#[test]
fn the_library_sets_up_a_position_and_plays_out_a_proved_win() {
    let rules = Rules::BASIC.with_size(3, 3).unwrap();
    let rows = ["O..", "..O", "X.O"];
    let mut game = Game::from_rows(rules, &rows, Colour::O, [0, 0]).unwrap();
    assert_eq!(game.rows(), rows);
    let analysis = yote::choose_move(&game, &Player::default(), 1, &ample()).unwrap();
    assert_eq!((analysis.best().win_in(), analysis.stopped()), (Some(3), None));
    for &played in analysis.line() {
        assert!(game.legal_moves().moves.contains(&played));
        game = game.play(played).unwrap();
    }
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (Some(Colour::O), Reason::AllCaptured));
    let refusal = yote::choose_move(&game, &Player::default(), 1, &ample()).unwrap_err();
    assert_eq!(refusal.code(), "game-over");
}

#[test]
fn the_library_refuses_what_does_not_fit() {
    let game: Game = "c3".parse().unwrap();
    let large = Game::new(Rules::STANDARD.with_size(8, 16).unwrap());
    for elsewhere in ["c3", "p8"] {
        let played = large.read_move(elsewhere).unwrap();
        assert_eq!(game.play(played).unwrap_err().code(), "illegal-move");
    }
    assert_eq!("c3\nd4 resigns".parse::<Game>().unwrap_err().line(), Some(2));
    assert!(Game::from_rows(Rules::STANDARD, &game.rows(), Colour::X, [u32::MAX, 0]).is_err());
    assert!(Rules::STANDARD.with_size(u32::MAX, u32::MAX).is_err());
    assert!(Player::default().with_table_megabytes(0).is_err());
}

#[test]
fn searches_say_why_they_stopped() {
    let game = Game::new(Rules::STANDARD);
    let terms = Match::new(Rules::STANDARD, [Entrant::new(Player::new(PlayerKind::Greedy)); 2]);
    let cancelled = ample();
    cancelled.stop();
    let spent = Budget::new(Duration::ZERO);
    for (budget, why) in [(spent, Stopped::Time), (cancelled, Stopped::Cancelled)] {
        let analysis = yote::choose_move(&game, &Player::default(), 1, &budget).unwrap();
        assert_eq!(analysis.stopped(), Some(why));
        assert!(game.play(analysis.best().played()).is_ok());
        assert_eq!(yote::perft(&game, 9, &budget), Err(why));
        assert_eq!(yote::play_match(&terms, 1, &budget).stopped(), Some(why));
    }
    let cramped = Budget::with_megabytes(Duration::MAX, 0);
    assert_eq!(yote::play_match(&terms, 1, &cramped).stopped(), Some(Stopped::Memory));

    // Neither a player's own limit nor a table that cannot grow is a stop.
    let limited = Player::default().with_nodes(50_000).unwrap();
    let analysis = yote::choose_move(&game, &limited, 1, &cramped).unwrap();
    assert_eq!((analysis.nodes(), analysis.stopped()), (50_000, None));
}

#[test]
fn the_library_plays_a_match_whose_games_replay() {
    let players = [Player::default().with_depth(4).unwrap(), Player::new(PlayerKind::Random)];
    let terms = Match::new(Rules::STANDARD, players.map(Entrant::new)).with_games(4).unwrap();
    let result = yote::play_match(&terms, 1, &ample());
    assert_eq!((result.wins(), result.draws(), result.stopped()), ([4, 0], 0, None));
    assert_eq!(result.elo().low, Some(7.0));
    for record in result.games() {
        let end: Game = record.record().parse().unwrap();
        assert_eq!(end.outcome(), Some(record.outcome));
    }
}

#[test]
fn other_notations_are_read_in_records_in_json_and_at_the_table() {
    let ours = result("position", &json!({ "moves": ["b2", "c2", "f5", "a1", "b2d2xa1"] }));
    let theirs = ["@b2", "c2?", "f5", "@a1", "b2xd2xa1!"];
    assert_eq!(result("position --preset STANDARD", &json!({ "moves": theirs })), ours);
    let record = yote("position --json", &theirs.join("\r\n"));
    assert_eq!((record.out, record.err), (format!("{ours}\n"), String::new()));
    let table = yote("play -x Human --rules Standard", &theirs.join("\n"));
    assert!(table.out.contains(" 2 . . . O . .\n 1 . . . . . .\n"), "{}", table.out);
}

#[test]
fn each_record_of_a_file_is_answered_from_its_own_position() {
    let ran = yote("position --json", "Endings\nO5/6/6/6/5X X 9 8 7\nf1-f2\n6/6/6/6/6 O 12 12 0\n");
    let positions: Vec<Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    let mut first = position("O...../....../....../.....X/......", [9, 8]);
    first["quiet"] = 8.into();
    assert_eq!((positions.len(), &positions[0]["position"]), (2, &first));
    assert!(ran.code == 0 && ran.err.contains("skipped \"Endings\""), "{}", ran.err);
}

#[test]
fn a_position_may_be_its_string() {
    let request = json!({ "position": "6/2O3/2X3/6/6 O 11 11 0" });
    assert_eq!(result("position", &request), result("position", &json!({ "moves": ["c4", "c3"] })));
    assert_eq!(result("move --player greedy", &request)["move"], "c4c2");
    assert_eq!(yote("position --quiet 5", &request.to_string()).code, 2);
    for slip in ["6/6/6/6/6 O 11 11", "6/6/6/6/6 O 11 11 0 c3", "6/6 O 1 1 0", ""] {
        let ran = yote("position", &json!({ "position": slip }).to_string());
        assert!(ran.code == 2 && ran.err.contains("/position"), "{slip}: {}", ran.err);
    }
}

#[test]
fn each_record_may_name_its_own_rules() {
    let records = "Final\nRules: basic\n1. c3 d3 2. c3e3\nReplay\nrules: height=2 width=2\n2/1X O 4 4 0\na2\n";
    let ran = yote("position --json", records);
    let read = |line| serde_json::from_str::<Value>(line).unwrap();
    let [first, second] = &ran.out.lines().map(read).collect::<Vec<_>>()[..] else {
        panic!("{}", ran.err)
    };
    assert_eq!(first["rules"]["bonus"], "none");
    assert_eq!(second["position"]["board"], json!(["O.", ".X"]));
    assert_eq!(*"Rules: basic\nc3".parse::<Game>().unwrap().rules(), Rules::BASIC);
    assert!(yote("position", "Rules: bonus=never\nc3").err.contains("line 1"));
    assert!(yote("position", "6/6/6/6/6 O 9 9 0\nRules: basic").err.contains("line 2"));
}
