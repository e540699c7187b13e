//! Bimaru's commands, and what all offline commands share, through the real binary.

mod common;

use serde_json::{Value, json};

use common::solvery;

const PUZZLE: &str = include_str!("../examples/bimaru.txt");
const SOLUTION: &str = include_str!("../examples/bimaru.out");

fn result(operation: &str, request: Value) -> Value {
    let ran = solvery(&format!("bimaru {operation}"), request.to_string());
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err))
}

#[test]
fn text_gives_text_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{PUZZLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [PUZZLE.into(), PUZZLE.to_lowercase().replace('\n', "\r\n\r\n").into_bytes(), utf16]
    {
        assert_eq!(solvery("bimaru solve", saved).out, SOLUTION);
    }
    assert_eq!(solvery("bimaru count examples/bimaru.txt", "").out, "1\n");
}

#[test]
fn the_exit_status_tells_answers_from_faults_bad_input_and_time() {
    let unsolvable = solvery("bimaru solve", PUZZLE.replace("ROW\t2", "ROW\t3"));
    assert_eq!((unsolvable.code, &*unsolvable.out), (0, "unsolvable\n"));
    assert_eq!(solvery("bimaru verify examples/bimaru.txt examples/bimaru.out", "").code, 0);
    assert_eq!(solvery("bimaru verify examples/bimaru.txt -", SOLUTION.replace('c', ".")).code, 1);
    let bad = solvery("bimaru solve", PUZZLE.replace("\tL", "\tQ"));
    assert!(bad.code == 2 && bad.err.contains("line 6"), "{}", bad.err);
    let open =
        json!({ "puzzle": { "rows": vec![Value::Null; 12], "columns": vec![Value::Null; 12] } });
    assert_eq!(solvery("bimaru count --time-limit-ms 20", open.to_string()).code, 3);
}

#[test]
fn a_bad_line_among_many_keeps_the_others_in_place() {
    let good = json!({ "puzzle": PUZZLE });
    let ran = solvery("bimaru count", format!("{good}\n{{\"puzzle\": 7}}\n{good}\n"));
    let lines: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.code, lines.len(), &lines[2]["count"]), (2, 3, &json!("1")));
    assert!(lines[1]["error"].as_str().unwrap().starts_with("standard input:2"));
}

#[test]
fn a_contradiction_is_explained() {
    let hint = |column, cell| json!({ "row": 0, "column": column, "cell": cell });
    for (puzzle, words) in [
        (
            json!({ "rows": [4], "columns": [1, 1, 0], "fleet": [2] }),
            "row 0 has 3 cells, but its clue is 4",
        ),
        (json!({ "rows": [2], "columns": [1, 1, 1], "fleet": [2] }), "column clues add up to 3"),
        (json!({ "rows": [2], "columns": [1, 1, 0], "fleet": [4] }), "longer than the 1x3 board"),
        (
            json!({ "rows": [2], "columns": [1, 1, 0], "fleet": [2], "hints": [hint(2, "ship")] }),
            "column 2 has the clue 0",
        ),
        (
            json!({ "rows": [2], "columns": [1, 1, 0], "fleet": [2], "hints": [hint(0, "left"), hint(1, "water")] }),
            "two hints clash",
        ),
        (
            json!({ "rows": [2], "columns": [1, 1, 0], "fleet": [2], "hints": [hint(0, "right")] }),
            "without the right hint at row 0, column 0",
        ),
    ] {
        let solved = result("solve", json!({ "puzzle": puzzle }));
        assert!(
            solved["outcome"] == "unsolvable" && solved["reason"].as_str().unwrap().contains(words),
            "{solved}"
        );
    }
}

#[test]
fn verify_names_each_kind_of_fault() {
    let puzzle = json!({ "rows": [2, 0, 1], "columns": [1, 1, 1], "fleet": [2, 1], "hints": [{ "row": 0, "column": 0, "cell": "left" }] });
    for (grid, codes) in [
        ("##./.../..#", vec![]),
        ("Lr./.W./..c", vec![]),
        ("rl./.../..c", vec!["wrong-shape", "wrong-shape"]),
        (".##/.../#..", vec!["hint-not-met"]),
        ("##./..#/...", vec!["ships-touch", "wrong-row-count", "wrong-row-count"]),
        ("##./.../...", vec!["wrong-fleet", "wrong-row-count", "wrong-column-count"]),
        ("##./...", vec!["wrong-size"]),
        ("##./.../..x", vec!["unknown-cell"]),
    ] {
        let verdict = result(
            "verify",
            json!({ "puzzle": puzzle, "grid": grid.split('/').collect::<Vec<_>>() }),
        );
        let found: Vec<_> = verdict["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| &problem["code"])
            .collect();
        assert_eq!(
            (found == codes, verdict["valid"] == codes.is_empty()),
            (true, true),
            "{grid}: {verdict}"
        );
    }
}

#[test]
fn a_generated_puzzle_repeats_with_its_seed_and_can_be_piped_to_solve() {
    for flags in ["--difficulty hard", "--height 7 --fleet 3,2,2,1 --hidden-clues 3"] {
        let generate = || solvery(&format!("bimaru generate --seed 3 {flags}"), "").out;
        assert_eq!(generate(), generate());
        assert!(solvery("bimaru solve --json", generate()).out.contains("\"unique\":true"));
    }
}

#[test]
fn a_hint_is_one_sentence_and_its_cells() {
    let step = &result(
        "hint",
        json!({ "puzzle": { "rows": [2], "columns": [1, 1, 0], "fleet": [2] } }),
    )["step"];
    assert_eq!(
        *step,
        json!({ "rule": "full_line", "explanation": "Column 2 has no ship cells, so it is all water.", "cells": [{ "row": 0, "column": 2, "cell": "water" }] })
    );
}

#[test]
fn compare_has_a_row_for_each_method() {
    let table = solvery("bimaru compare examples/bimaru.txt examples/bimaru.txt", "").out;
    let rows: Vec<String> = table
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().take(2).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows, ["auto 2/2", "dfs 2/2", "bfs 2/2", "greedy 2/2", "astar 2/2"]);
}
