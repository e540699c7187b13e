//! Battleship in players' own terms: letters, names, boards, hiding, and the terminal game.

mod common;

use common::{Ran, solvery};
use serde_json::{Value, json};

fn battleship(arguments: &str, input: impl ToString) -> Ran {
    solvery(&format!("battleship {arguments}"), input.to_string())
}

#[track_caller]
fn text(arguments: &str, input: impl ToString) -> String {
    let ran = battleship(arguments, input);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

#[track_caller]
fn result(arguments: &str, input: impl ToString) -> Value {
    text(&format!("{arguments} --json"), input).parse().unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn a_letter_is_a_row_unless_the_request_or_its_board_says_otherwise() {
    let missed = |arguments: &str, input: &str| {
        let odds = result(&format!("analyze --height 3 --width 3 --fleet 2 {arguments}"), input);
        let cells = (0..9).map(|index| (index / 3, index % 3));
        cells.filter(|&(row, column)| odds["cover"][row][column] == "0").collect::<Vec<_>>()
    };
    assert_eq!(missed("", "A2 miss"), [(0, 1)]);
    assert_eq!(missed("--letters columns", "A2 miss"), [(1, 0)]);
    assert_eq!(missed("", "  A B C\n1 . . .\n2 . . .\n3 . . o\nA2 miss"), [(1, 0), (2, 2)]);
}

#[test]
fn a_reply_is_written_as_its_request_was() {
    let ask = |arguments: &str, shots| text(&format!("{arguments} --fleet 3 --height 2"), shots);
    assert!(ask("move", "0 0 hit").starts_with("row 0, column 1\n"));
    assert!(ask("move", "A1 hit").starts_with("A2\n"));
    assert!(ask("move --notation letters", "0 0 hit").starts_with("A2\n"));
    assert!(ask("move --letters columns", "A1 hit").starts_with("B1\n"));
    assert!(ask("move --notation numbers", "A1 hit").starts_with("row 0, column 1\n"));
    assert_has(&ask("analyze", "A1 hit"), &["  9   10\n A   x  100"]);
    assert_has(&battleship("move", "B7 hit\nb7 miss").err, &["line 2: B7 has been struck"]);

    let shot = result("move --fleet 3 --height 2 --letters columns", "0 0 hit")["shot"].take();
    assert_eq!(shot, json!({ "row": 0, "column": 1, "cell": "B1" }));
}

#[test]
fn verify_and_trace_take_cells_in_letters() {
    let game = |shots: Value| {
        json!({
            "rules": { "height": 2, "width": 3, "fleet": [2] },
            "letters": "columns",
            "ships": [{ "cell": "B1", "length": 2, "direction": "down" }],
            "shots": shots,
        })
    };
    let opening = game(json!([{ "cell": "b2", "result": "hit", "ship": "Destroyer" }]));
    let trace = result("trace", &opening);
    let last = json!({ "row": 0, "column": 1, "cell": "B1", "result": "sunk", "length": 2 });
    assert_eq!(trace["shots"][1], last);
    assert_eq!(result("verify", game(trace["shots"].clone()))["finished"], true);
    assert_has(&text("trace --text", opening), &["B2: hit\n    A  B  C\n 1  .  #  .\n"]);

    let wrong = game(json!([{ "cell": "B2", "result": "hit", "length": 3 }, { "cell": "D1" }]));
    let problems = battleship("verify --text", wrong).out;
    assert_has(&problems, &["B2 gives hit 2, not hit 3", "D1 is off the 2x3 board"]);
}

#[test]
fn a_wrong_cell_name_or_board_is_refused_with_its_place() {
    let shot = |shot: Value| json!({ "shots": [shot] });
    let board = |preset, row| json!({ "rules": { "preset": preset, "height": 1 }, "board": [row] });
    for (request, parts) in [
        (shot(json!({ "cell": "7B", "result": "hit" })), &["/shots/0/cell"][..]),
        (shot(json!({ "cell": "B7", "row": 0, "result": "hit" })), &["row 1, column 6"]),
        (shot(json!({ "row": 0, "result": "hit" })), &["/shots/0/column"]),
        (shot(json!({ "cell": "K1", "result": "hit" })), &["K1 is off"]),
        (
            shot(json!({ "cell": "A1", "result": "hit", "ship": "destroyer" })),
            &["/shots/0/ship", "patrol boat", "cruiser"],
        ),
        (shot(json!({ "cell": "A1", "result": "hit", "ship": "sub", "length": 2 })), &["no sub"]),
        (json!({ "board": [] }), &["/board", "10x10"]),
        (board("small", "ss...."), &["/board/0", "do not announce"]),
        (board("classic", "....."), &["/board/0", "5 cells"]),
    ] {
        let ran = battleship("analyze", request);
        assert_eq!(ran.code, 2);
        assert_has(&ran.err, parts);
    }
}

#[test]
fn a_conflict_names_its_shot() {
    let shots = "A1 hit\nA2 miss\nH8 miss\nB1 miss\nE5 miss";
    for operation in ["analyze", "move", "move --opponent hides"] {
        for preset in ["classic", "sea-battle-8", "sea-battle-9"] {
            assert_eq!(result(&format!("{operation} --preset {preset}"), shots)["conflict"], 3);
        }
        assert_has(&text(operation, shots), &["shot 4 (B1: miss)"]);
        // No shot is to blame.
        let crowded = result(&format!("{operation} --fleet 11"), "A1 miss");
        assert_eq!(crowded["conflict"], Value::Null);
    }
}

#[test]
fn the_sea_battle_presets_have_their_known_counts() {
    for (preset, layouts) in [("sea-battle-8", "382820608"), ("sea-battle-9", "213723152")] {
        assert_eq!(result("analyze", json!({ "rules": preset }))["layouts"], layouts);
    }
}

#[test]
fn a_hidden_fleet_is_legal_and_repeats_with_its_seed() {
    let packed = json!({ "height": 15, "width": 15, "fleet": vec![1; 64], "touching": false });
    let presets = ["small", "classic", "russian", "sea-battle-8", "sea-battle-9"].map(Value::from);
    for rules in presets.into_iter().chain([packed]) {
        let hide = || result("hide", json!({ "rules": rules, "seed": 7 }));
        let hidden = hide();
        assert_eq!(hidden, hide());
        let verdict = result("verify", json!({ "rules": rules, "ships": hidden["ships"] }));
        assert_eq!(verdict["valid"], true);
    }
    assert_eq!(result("hide --preset russian --height 4", "")["outcome"], "impossible");
    let drawn = text("hide --height 1 --width 2 --fleet 2 --notation letters", "");
    assert_eq!(drawn, "    1  2\n A  #  #\nA1: 2 across\n");
}

#[test]
fn a_game_in_the_terminal_is_played_to_its_end_and_can_be_taken_back() {
    let typed = "place A1 across\n7B\nA9\nb1\nB1\nshuffle\nundo\nundo\nhint\nA1\nA2\nB1\nB2\nundo";
    let game = text("play --height 2 --width 2 --fleet 2 --seed 1", typed);
    assert_has(
        &game,
        &[
            " A  .  .                   A  #  #\n B  .  .                   B  .  .\n",
            "\"7B\" is not a cell. Type a letter and then a number, from A1 to B2",
            "A9 is off the 2x2 board",
            "B1 has been struck already",
            "cannot move after the first shot",
            "B1 is taken back",
            "no shot to take back",
            "Try ",
            " shots. Type undo or quit.",
        ],
    );
    assert!(game.ends_with("The game is left unfinished.\n"), "{game}");
}

#[test]
fn with_shoot_again_the_engine_waits_for_a_miss() {
    let game = text("play --height 1 --width 3 --fleet 3 --shoot-again", "A1\nA2\nA3");
    assert!(game.contains("You win, in 3 shots") && !game.contains("engine strikes"), "{game}");
}

#[test]
fn advice_outlasts_a_slip() {
    let typed = "A3 hit\nA2 miss\nmiss\nsplash\nshots\nfix A2 hit\nundo\nundo\nsunk destroyer";
    assert_has(
        &text("play --advise --height 1 --width 5 --fleet 2", typed),
        &[
            "Try A4. Its chance of a hit is 100%.",
            " A  .  o  x  o  .\nNo layout fits",
            "\"splash\" is not like miss",
            "A3: hit\nA2: miss\nA4: miss\n",
            " A  .  x  x  o  .\n",
            "A4: sunk 2.\nThe whole fleet is sunk",
        ],
    );
    let resumed = text("play --advise examples/battleship-board.txt", "undo");
    assert_has(&resumed, &["s  s  s", "Try ", "no shot to take back"]);
}

#[test]
fn the_hider_is_refitted_from_the_command_line() {
    let fitted = text("train hider --preset small --rounds 2 --games 16 --seed 1", "");
    assert_has(&fitted, &["round 2 of 2: ", "Habit { berths: [["]);
}
