//! Tile loop's commands, through the real binary.

mod common;

use serde_json::{Value, json};

const EXAMPLE: &str = "examples/tile-loop.txt";

/// What `solvery tile-loop ARGUMENTS` prints, on either stream, and its exit code.
fn run(arguments: &str, input: &str) -> (String, i32) {
    let ran = common::solvery(&format!("tile-loop {arguments}"), input);
    (ran.out + &ran.err, ran.code)
}

fn ask(operation: &str, request: Value) -> Value {
    let (output, _) = run(operation, &request.to_string());
    serde_json::from_str(&output).unwrap_or_else(|_| panic!("{output}"))
}

fn grid() -> Value {
    json!([[4, 2, 3], [9, 5, 6], [1, 7, 8]])
}

#[test]
fn solve_prints_what_graders_expect_by_every_method() {
    for method in ["auto", "search", "sat"] {
        let solve = |flags| run(&format!("solve {EXAMPLE} --method {method}{flags}"), "");
        assert_eq!(solve(""), ("sat\n0d\n2l\n".into(), 0));
        assert_eq!(solve(" --max-moves 1"), ("unsat\n".into(), 0));
        assert_eq!(solve(" --notation codewars").0, "sat\nD0\nL2\n");
    }
    assert_eq!(run("solve", "2 0 1 2 3 4").0, "sat\n");
}

#[test]
fn a_result_says_what_is_proved_and_by_what() {
    for method in ["search", "sat"] {
        assert_eq!(
            ask("solve", json!({ "puzzle": { "grid": grid() }, "method": method })),
            json!({ "outcome": "solved", "moves": ["0d", "2l"], "optimal": true, "lower_bound": 2,
                    "method": method, "reason": null })
        );
    }
    let odd = ask("solve", json!({ "puzzle": { "grid": [[2, 1, 3], [4, 5, 6], [7, 8, 9]] } }));
    assert_eq!(
        [&odd["outcome"], &odd["reason"], &odd["method"]],
        ["unsolvable", "parity", "parity"]
    );
    let tight = ask("solve", json!({ "puzzle": { "grid": grid(), "max_moves": 1 } }));
    assert_eq!([&tight["outcome"], &tight["reason"]], ["unsolvable", "max_moves"]);
}

#[test]
fn a_goal_of_ones_own_is_reached() {
    let puzzle = json!({ "grid": [[6, 5, 4], [3, 2, 1]], "goal": [[4, 6, 5], [3, 2, 1]] });
    assert_eq!(ask("solve", json!({ "puzzle": puzzle }))["moves"], json!(["0r"]));
    assert_eq!(ask("verify", json!({ "puzzle": puzzle, "moves": ["0r"] }))["valid"], true);
}

#[test]
fn a_board_too_deep_to_prove_is_solved_however_short_the_time() {
    for (height, width, limit) in [(50, 50, 1), (2, 50, 100), (9, 7, 100)] {
        let puzzle =
            &ask("generate", json!({ "height": height, "width": width, "seed": 1 }))["puzzle"];
        let result = ask("solve", json!({ "puzzle": puzzle, "time_limit_ms": limit }));
        assert_eq!(result["optimal"], false);
        let verdict = ask("verify", json!({ "puzzle": puzzle, "moves": result["moves"] }));
        assert_eq!(verdict["valid"], true);
    }
}

#[test]
fn an_open_question_is_unknown() {
    let (board, _) = run("generate --height 10 --seed 1", "");
    assert_eq!(run("solve --max-moves 90 --time-limit-ms 50", &board), ("unknown\n".into(), 3));
}

#[test]
fn generated_files_get_the_answer_that_was_asked_for() {
    for (height, width, answer) in [(5, 5, "sat"), (5, 5, "unsat"), (3, 6, "sat"), (3, 6, "unsat")]
    {
        let flags = format!("--height {height} --width {width} --max-moves 6 --answer {answer}");
        let generate = || run(&format!("generate {flags} --seed 2"), "").0;
        assert_eq!(generate(), generate());
        assert_eq!(run("solve", &generate()).0.lines().next(), Some(answer));
    }
    let (none, _) = run("generate --height 2 --max-moves 4 --answer unsat", "");
    assert_eq!(none, "impossible: every 2x2 board can be solved within 4 moves\n");
}

#[test]
fn verify_grades_an_output_file() {
    let cases = [
        ("sat\n0d\n2l\n", "valid\n", 0),
        ("sat\n0d\n2r\n", "invalid\nthe moves leave 3 tiles out of place\n", 1),
        ("sat\n0d\n2r\n2r\n", "invalid\nthe limit is 2, but the moves number 3\n", 1),
        ("sat\n3d\n", "invalid\nline 2: \"3d\" shifts column 3, but the last is 2\n", 1),
        ("unsat\n", "invalid\nthe output says unsat, but a solution has length 2\n", 1),
        ("unknown\n", "invalid\nthe output gives no answer\n", 1),
    ];
    for (output, verdict, code) in cases {
        assert_eq!(run(&format!("verify {EXAMPLE} -"), output), (verdict.into(), code));
    }
    assert_eq!(run(&format!("verify {EXAMPLE} - --max-moves 1"), "unsat"), ("valid\n".into(), 0));
}

#[test]
fn verify_traces_and_leaves_unsat_open_unless_offline() {
    let puzzle = json!({ "grid": grid() });
    let verdict = ask("verify", json!({ "puzzle": puzzle, "moves": ["0d"], "trace": true }));
    assert_eq!(verdict["grids"], json!([[[1, 2, 3], [4, 5, 6], [9, 7, 8]]]));
    let (request, budget) =
        (json!({ "puzzle": puzzle, "output": "unsat" }), std::time::Duration::MAX);
    let reply = solvery::call("tile-loop", "verify", request, &solvery::Budget::new(budget));
    assert_eq!(reply.unwrap().result, json!({ "valid": null, "problems": [], "grid": grid() }));
}

#[test]
fn the_dimacs_header_counts_what_follows() {
    let (dimacs, _) = run(&format!("cnf {EXAMPLE}"), "");
    assert!(dimacs.contains("\nc move 1 0 0r\n"));
    let lines: Vec<&str> = dimacs.lines().filter(|line| !line.starts_with('c')).collect();
    let literals = lines[1..].iter().flat_map(|line| line.split(' '));
    let highest = literals.map(|word| word.parse::<i32>().unwrap().abs()).max().unwrap();
    let header: Vec<&str> = lines[0].split(' ').collect();
    assert_eq!([header[0], header[1], header[3]], ["p", "cnf", &(lines.len() - 1).to_string()]);
    assert!(highest <= header[2].parse().unwrap());
    let (refusal, code) = run(&format!("cnf {EXAMPLE} --max-moves 1000000"), "");
    assert!(refusal.contains("SAT takes max_moves up to") && code == 2, "{refusal}");
}
