//! The samples in `examples/formats/`, through the real binary: as people save them, and many to a
//! file.

mod common;

use std::path::Path;

use serde_json::{Value, json};

use common::solvery;

/// Each folder has one puzzle in every format of its game.
fn samples(game: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/formats").join(game);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let with_lines =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into();
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        text.replace(' ', "\u{a0}").into(),
        [b"# caf\xe9\n\n", text.as_bytes(), b"\n\n\x1a"].concat(),
        with_lines(|line| format!("  {line}  \n")),
        with_lines(|line| format!("{line},,\r\n,,\r\n")),
    ]
}

fn results(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_sample_gives_the_same_answer_however_it_is_saved() {
    for game in ["bimaru", "tile-loop"] {
        let samples = samples(game);
        let solve = format!("{game} solve");
        let answer = solvery(&solve, &samples[0]).out;
        assert!(answer.lines().count() > 2, "{answer}");
        for saved in samples.iter().flat_map(|sample| as_people_save_it(sample)) {
            let ran = solvery(&solve, &saved);
            assert_eq!((&ran.out, &*ran.err), (&answer, ""), "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn each_puzzle_of_a_file_is_answered_under_the_number_of_its_line() {
    for game in ["bimaru", "tile-loop"] {
        let samples = samples(game);
        let answer = solvery(&format!("{game} solve"), &samples[0]).out;
        let mut line = 1;
        let mut wanted = String::new();
        for sample in &samples {
            wanted += &format!("# standard input:{line}\n{answer}");
            line += sample.lines().count() + 1;
        }
        let ran = solvery(&format!("{game} solve"), samples.join("\n"));
        assert_eq!((ran.code, ran.out, &*ran.err), (0, wanted, ""));
    }
}

#[test]
fn a_bad_puzzle_among_many_keeps_the_others_in_place() {
    let ran = solvery("bimaru count --json", "1x1f1:1,1,\n1x1f1:1,\n1x1f1:0,0,\n");
    let results = results(&ran.out);
    assert_eq!(
        (ran.code, &results[0]["count"], &results[2]["count"]),
        (2, &json!("1"), &json!("0"))
    );
    assert!(results[1]["error"].as_str().unwrap().contains("line 2: this ID needs 2 clues"));
}

#[test]
fn each_puzzle_of_a_data_set_in_json_is_answered() {
    let entry = |problem| json!({ "problem": problem, "solution": "" });
    let file =
        json!({ "data": { "a": entry("1 2 1\n1 0\n1\n- -"), "b": entry("1 2 1\n1 0\n1\n- q") } });
    let ran = solvery("bimaru count", file.to_string());
    assert_eq!((ran.code, &results(&ran.out)[0]["count"]), (2, &json!("1")));
    assert!(ran.err.starts_with("solvery: standard input:b: line 4"), "{}", ran.err);
}

#[test]
fn a_title_and_a_second_solution_are_told_on_standard_error() {
    let ran = solvery("bimaru solve", "Sunday\nFleet: 1\n  ? ?\n1 . .\n");
    assert_eq!((ran.code, ran.out.lines().count()), (0, 1));
    assert_eq!(
        ran.err,
        "solvery: standard input: line 1: skipped \"Sunday\" as a title\n\
         solvery: standard input: the puzzle has more than one solution; `count` says how many\n"
    );
}

#[test]
fn reading_stops_after_a_thousand_lines_that_hold_no_puzzle() {
    let solve = |titles| solvery("bimaru solve", "Title\n".repeat(titles) + "1x1f1:1,1,");
    assert_eq!(solve(1000).out, "c\n");
    let refused = solve(1001);
    assert!(
        refused.code == 2 && refused.err.contains("line 1001: the 1000 lines"),
        "{}",
        refused.err
    );
}

#[test]
fn an_answer_is_checked_against_one_puzzle_only() {
    let ran = solvery("bimaru verify - examples/bimaru.out", samples("bimaru").concat());
    assert!(ran.code == 2 && ran.err.contains("a second puzzle"), "{}", ran.err);
}

#[test]
fn a_puzzle_is_generated_in_any_format_that_can_hold_it() {
    let generate = |flags| solvery(&format!("bimaru generate --seed 1 {flags}"), "");
    let solution = solvery("bimaru solve", generate("").out).out;
    for format in ["--format grid", "--format boats", "--format PUZZLINK"] {
        assert_ne!(generate(format).out, generate("").out);
        assert_eq!(solvery("bimaru solve", generate(format).out).out, solution);
    }
    let refused = generate("--format classic --hidden-clues 1");
    assert!(refused.code == 2 && refused.err.contains("every clue"), "{}", refused.err);
}

#[test]
fn moves_are_written_and_checked_in_sign_only_on_request() {
    let written = solvery("tile-loop solve examples/tile-loop.txt --notation sign", "").out;
    let verify =
        |flag| solvery(&format!("tile-loop verify examples/tile-loop.txt - {flag}"), &written);
    assert_eq!((verify("--notation sign").code, verify("").code), (0, 1), "{written}");
}
