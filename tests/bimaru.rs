//! Bimaru's public API, and its commands through the real binary.

mod bimaru_support;
mod common;

use std::time::Duration;

use serde_json::{Value, json};
use solvery::bimaru::{
    self, Advice, Axis, Difficulty, Format, Hint, Method, NoSuchPuzzle, Position, Puzzle, Recipe,
    Shape, SolveOptions,
};
use solvery::{Budget, Stopped};

use bimaru_support::result;
use common::solvery;

const PUZZLE: &str = include_str!("../examples/bimaru.txt");
const SOLUTION: &str = include_str!("../examples/bimaru.out");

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
        json!({ "rule": "full_line", "explanation": "Column 2 has no ship cells, so it is all water.", "cells": [{ "row": 0, "column": 2, "cell": "water" }], "because": { "cells": [], "rows": [], "columns": [2] } })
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

fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

fn open_board(side: usize, fleet: &[usize]) -> Puzzle {
    Puzzle::new(&vec![None; side], &vec![None; side], fleet).unwrap()
}

#[test]
fn a_parsed_puzzle_is_solved_counted_and_verified() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let solutions = bimaru::solve(&puzzle, &ample());
    assert_eq!((solutions.is_unique(), solutions.stopped()), (Some(true), None));
    let solution = &solutions.found()[0];
    assert_eq!(format!("{solution}\n"), SOLUTION.to_lowercase());
    assert_eq!(solution.shape(4, 3), Some(Shape::Left));
    assert_eq!(solution.shape(10, usize::MAX), None);
    let lengths: Vec<usize> = solution.ships().iter().map(|ship| ship.length).collect();
    assert_eq!(lengths, puzzle.fleet());
    assert_eq!(bimaru::count(&puzzle, &ample()).exact(), Some(1));
    assert_eq!(bimaru::verify(&puzzle, &solution.to_string()), []);
    let short = &bimaru::verify(&puzzle, "##")[0];
    assert_eq!((short.code(), short.row()), ("wrong-size", None));
}

#[test]
fn a_puzzle_prints_as_text_that_parses_back() {
    let classic: Puzzle = PUZZLE.parse().unwrap();
    let hinted = open_board(4, &[1, 2]).with_hints(&[Hint::new(3, 0, Shape::Ship)]).unwrap();
    assert_eq!(hinted.export(Format::Classic), None);
    assert_eq!(hinted.clues(Axis::Down), [None; 4]);
    for puzzle in [classic, hinted] {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
    assert!(open_board(4, &[]).to_string().parse::<Puzzle>().is_err());
}

#[test]
fn arguments_out_of_range_are_refused() {
    let far = [Hint::new(usize::MAX, 0, Shape::Water)];
    assert_eq!(open_board(4, &[1]).with_hints(&far).unwrap_err().code(), "off-the-board");
    assert_eq!(Position::new(open_board(4, &[1]), &far).unwrap_err().code(), "off-the-board");
    for refusal in [
        Puzzle::new(&[], &[None], &[1]).err(),
        Puzzle::new(&[Some(usize::MAX)], &[None], &[1]).err(),
        Puzzle::new(&[None], &[None], &[0]).err(),
        SolveOptions::default().with_max_solutions(0).err(),
        Recipe::new(33, 1).err(),
        Recipe::default().with_fleet(&[usize::MAX]).err(),
        Recipe::default().with_hidden_clues(21).err(),
    ] {
        assert_eq!(refusal.unwrap().code(), "out-of-range");
    }
}

#[test]
fn only_a_proof_says_that_there_is_no_solution() {
    let refuted = bimaru::solve(&open_board(2, &[3]), &ample());
    assert!(refuted.why_unsolvable().unwrap().contains("longer than the 2x2 board"));
    let first_only = SolveOptions::default().with_max_solutions(1).unwrap();
    let one = bimaru::solve_with(&open_board(5, &[2]), &first_only, &ample());
    assert_eq!((one.is_unique(), one.why_unsolvable(), one.stopped()), (None, None, None));
}

#[test]
fn advice_leads_through_a_generated_puzzle() {
    let recipe = Recipe::default().with_difficulty(Difficulty::Hard);
    let generated = bimaru::generate(&recipe, u64::MAX, &ample()).unwrap().unwrap();
    let puzzle = generated.puzzle();
    assert_eq!(bimaru::solve(puzzle, &ample()).found(), [generated.solution().clone()]);
    let mut marks = Vec::new();
    loop {
        let position = Position::new(puzzle.clone(), &marks).unwrap();
        match bimaru::advise(&position, &ample()).unwrap() {
            Advice::Step(step) => marks.extend(step.cells()),
            end => break assert_eq!(end, Advice::Complete),
        }
    }
    let crowded = bimaru::generate(&Recipe::new(4, 4).unwrap(), 1, &ample());
    assert!(matches!(crowded, Ok(Err(NoSuchPuzzle::FleetDoesNotFit { .. }))));
}

#[test]
fn every_search_says_why_it_stopped() {
    let puzzle = open_board(10, &[4, 3, 2]);
    let position = Position::new(puzzle.clone(), &[]).unwrap();
    let breadth_first = SolveOptions::default().with_method(Method::Bfs);
    let cancelled = ample();
    cancelled.stop();
    for (budget, reason) in
        [(Budget::new(Duration::ZERO), Stopped::Time), (cancelled, Stopped::Cancelled)]
    {
        let solutions = bimaru::solve(&puzzle, &budget);
        assert_eq!((solutions.stopped(), solutions.why_unsolvable()), (Some(reason), None));
        assert_eq!(bimaru::solve_with(&puzzle, &breadth_first, &budget).stopped(), Some(reason));
        let count = bimaru::count(&puzzle, &budget);
        assert_eq!((count.stopped(), count.exact()), (Some(reason), None));
        assert_eq!(bimaru::advise(&position, &budget), Err(reason));
        assert_eq!(bimaru::generate(&Recipe::default(), 1, &budget), Err(reason));
    }
    let no_memory = Budget::with_megabytes(Duration::MAX, 0);
    let starved = bimaru::solve_with(&puzzle, &breadth_first, &no_memory);
    assert_eq!(starved.stopped(), Some(Stopped::Memory));
}
