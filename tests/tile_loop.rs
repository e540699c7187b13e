//! Tile loop's commands, through the real binary, and its library.

mod common;

use std::time::Duration;

use serde_json::{Value, json};
use solvery::tile_loop::{
    self, Method, Move, Outcome, Puzzle, Recipe, SolveOptions, Strategy, Violation,
};
use solvery::{Budget, Stopped};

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
fn verify_refutes_unsat_for_a_puzzle_with_no_limit() {
    let verdict = ask("verify", json!({ "puzzle": { "grid": grid() }, "output": "unsat" }));
    assert_eq!(verdict["valid"], false);
    assert_eq!(verdict["problems"][0]["code"], "solvable");
}

#[test]
fn verify_traces_and_leaves_unsat_open_unless_offline() {
    let puzzle = json!({ "grid": grid() });
    let verdict = ask("verify", json!({ "puzzle": puzzle, "moves": ["0d"], "trace": true }));
    assert_eq!(verdict["grids"], json!([[[1, 2, 3], [4, 5, 6], [9, 7, 8]]]));
    let request = json!({ "puzzle": puzzle, "output": "unsat" });
    let budget = Duration::MAX;
    let reply = solvery::call("tile-loop", "verify", request, &Budget::new(budget));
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

fn by(strategy: Strategy) -> SolveOptions {
    SolveOptions::default().with_strategy(strategy)
}

fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

fn example() -> Puzzle {
    Puzzle::new(&[[4, 2, 3], [9, 5, 6], [1, 7, 8]]).unwrap()
}

#[test]
fn the_library_solves_and_proves_by_every_strategy() {
    for strategy in [Strategy::Auto, Strategy::Search, Strategy::Sat] {
        let solve = |puzzle| tile_loop::solve_with(&puzzle, &by(strategy), &ample()).unwrap();
        let answer = solve(example());
        assert_eq!(answer.moves(), Some(&[Move::down(0), Move::left(2)][..]));
        assert!(answer.is_optimal() && answer.stopped().is_none());
        assert_eq!(solve(example().with_max_moves(1)).outcome(), Outcome::NeedsMoreMoves);
        let odd = solve("2 1 3\n4 5 6\n7 8 9".parse().unwrap());
        assert_eq!((odd.outcome(), odd.method()), (Outcome::WrongParity, Method::Parity));
    }
    let huge = example().with_max_moves(u32::MAX);
    let refusal = tile_loop::solve_with(&huge, &by(Strategy::Sat), &ample()).unwrap_err();
    assert_eq!(refusal.code(), "too-large");
    assert_eq!(tile_loop::dimacs(&example()).unwrap_err().code(), "missing-field");
    assert!(tile_loop::dimacs(&example().with_max_moves(2)).unwrap().contains("\np cnf "));
}

#[test]
fn the_library_checks_any_moves() {
    let puzzle = example().with_max_moves(2);
    let moves = ["0d", "L2", "1R1"].map(|word| word.parse::<Move>().unwrap());
    assert_eq!(tile_loop::verify(&puzzle, &moves[..2]), []);
    assert!(matches!(
        tile_loop::verify(&puzzle, &moves)[..],
        [
            Violation::NotSolved { misplaced: 3, .. },
            Violation::TooManyMoves { limit: 2, made: 3, .. }
        ]
    ));
    let off_board = [Move::up(0), Move::right(255)];
    assert!(matches!(
        tile_loop::verify(&puzzle, &off_board)[..],
        [Violation::IllegalMove { index: 1, .. }]
    ));
    for word in ["", "2R0", "256l"] {
        assert!(word.parse::<Move>().is_err(), "{word}");
    }
}

#[test]
fn a_printed_puzzle_keeps_its_solutions_though_it_has_no_goal() {
    let puzzle = Puzzle::new(&[[6, 5, 4], [3, 2, 1]]).unwrap();
    let puzzle = puzzle.with_goal(&[[4, 6, 5], [3, 2, 1]]).unwrap().with_max_moves(1);
    let printed: Puzzle = puzzle.to_string().parse().unwrap();
    assert_eq!(printed.max_moves(), Some(1));
    assert_eq!(tile_loop::verify(&printed, &[Move::right(0)]), []);
}

#[test]
fn the_library_generates_on_both_sides_of_a_limit() {
    let generate = |recipe| tile_loop::generate(&recipe, 1, &ample()).unwrap();
    let recipe = Recipe::new(3, 5).unwrap().with_max_moves(5);
    let near = generate(recipe.clone()).unwrap();
    assert_eq!(tile_loop::verify(near.puzzle(), near.moves().unwrap()), []);
    let far = generate(recipe.with_solvable(false)).unwrap();
    assert_eq!(tile_loop::solve(far.puzzle(), &ample()).outcome(), Outcome::NeedsMoreMoves);
    assert!(generate(Recipe::new(2, 2).unwrap().with_solvable(false)).is_err());
    assert!(Recipe::new(1, 51).is_err());
}

#[test]
fn searches_say_why_they_stopped() {
    let recipe = Recipe::new(8, 8).unwrap();
    let deep = tile_loop::generate(&recipe, 1, &ample()).unwrap().unwrap().puzzle().clone();
    let limited = deep.clone().with_max_moves(60);
    let beyond = recipe.with_max_moves(5).with_solvable(false);
    let cancelled = ample();
    cancelled.stop();
    let spent = Budget::new(Duration::ZERO);
    for (budget, why) in [(spent, Stopped::Time), (cancelled, Stopped::Cancelled)] {
        for strategy in [Strategy::Auto, Strategy::Search, Strategy::Sat] {
            let open = tile_loop::solve_with(&limited, &by(strategy), &budget).unwrap();
            assert_eq!((open.outcome(), open.stopped()), (Outcome::Unknown, Some(why)));
            let long = tile_loop::solve_with(&deep, &by(strategy), &budget).unwrap();
            assert_eq!((long.outcome(), long.stopped()), (Outcome::Solved, Some(why)));
        }
        assert_eq!(tile_loop::generate(&beyond, 1, &budget), Err(why));
    }

    let cramped = Budget::with_megabytes(Duration::MAX, 0);
    let answer = tile_loop::solve_with(&limited, &by(Strategy::Sat), &cramped).unwrap();
    assert_eq!(answer.stopped(), Some(Stopped::Memory));
    let needs_a_census = Recipe::new(2, 2).unwrap().with_max_moves(4).with_solvable(false);
    assert_eq!(tile_loop::generate(&needs_a_census, 1, &cramped), Err(Stopped::Memory));
}
