//! `solvery compete` and `solvery sets`, with real programs and files against a real server.

use std::process::{Command, Output, Stdio};

use serde_json::json;

use crate::harness::*;

const SOLVERY: &str = env!("CARGO_BIN_EXE_solvery");

/// The program comes next.
fn compete(database: &Database, api: &Api, set_and_flags: &str) -> Command {
    database.solvery(&format!("compete {set_and_flags} --server {} --", api.address))
}

#[track_caller]
fn printed(Output { status, stdout, stderr }: Output, code: i32) -> String {
    let all = String::from_utf8([stderr, stdout].concat()).unwrap();
    assert_eq!(status.code(), Some(code), "{all}");
    all
}

#[test]
fn the_example_solver_enters_a_starter_set() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tile_loop_solver.py");
    let mut command = compete(&database, &api, "tile-loop-4x4 --submitter Ada --jobs 2");
    let said = printed(command.args(["python3", example]).output().unwrap(), 0);
    assert!(said.contains("Solved 50 of 50, with 0 wrong") && said.contains("rank 1 on"), "{said}");
    assert_eq!(column(&entrants(&api, "tile-loop-4x4"), "solved"), [50]);
}

#[test]
fn whatever_a_program_does_costs_only_that_puzzle() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let puzzles: Vec<String> =
        (2..12).map(|limit| format!("3 {limit}\n4 2 3 9 5 6 1 7 8")).collect();
    open_set(&api, with(boards("rough", 0), "puzzles", puzzles));
    let script = "read side limit; case $limit in
        2) sleep 60 ;;
        3) echo 'out of cheese' >&2; exit 3 ;;
        4) yes ;;
        5) yes 0d | head -n 600000 ;;
        6) echo unsat ;;
        7) echo 0d 2l; exit 10 ;;
        8) echo 0d 2l ;;
        9) head -c 4000000 /dev/zero ;;
        10) echo unknown ;;
    esac";
    let mut command = compete(&database, &api, "rough --timeout 2s");
    let said = printed(command.args(["sh", "-c", script]).output().unwrap(), 0);
    for sentence in [
        "puzzle 0: the program ran out of time",
        "puzzle 1: the program failed (exit status: 3), saying \"out of cheese\"",
        "puzzle 2: the program printed more than 4 MiB",
        "puzzle 3: not counted: up to 500000 moves",
        "puzzle 4: wrong: the answer says that there is no solution",
        "puzzle 7: not counted: a body may be up to 8 MiB",
        "puzzle 8: the program gave no answer",
        "puzzle 9: the program gave no answer",
        "Solved 2 of 10, with 1 wrong",
    ] {
        assert!(said.contains(sentence), "{sentence} is not in {said}");
    }
}

#[test]
fn a_slip_in_the_command_does_not_cost_the_only_attempt() {
    let database = Database::sqlite();
    let [teacher, pupil] = ["teacher --admin", "pupil"].map(|name| database.create_key(name));
    let (_server, api) = database.serve("");
    open_set(&api.with_key(&teacher), with(boards("exam", 2), "max_attempts", 1));
    let run = |set: &str, key: &str, program, code| {
        let mut command = compete(&database, &api, set);
        command.env("SOLVERY_KEY", key).args([program, "tile-loop", "solve", "{}"]);
        printed(command.output().unwrap(), code)
    };
    assert!(run("exam", &pupil, "./mistyped", 2).contains("./mistyped is not found"));
    assert!(run("exma", &pupil, SOLVERY, 2).contains(r#"there is no set "exma""#));
    assert!(run("exam", "", SOLVERY, 2).contains("needs a key in SOLVERY_KEY"));

    let crashed = run("exam", &pupil, "false", 0);
    assert!(crashed.contains("Solved 0 of 2, with 0 wrong"), "{crashed}");
    assert!(run("exam", &pupil, SOLVERY, 2).contains("no attempt left"));
    let flag = crashed.lines().next().unwrap().split_once("add ").unwrap().1;
    let again = format!("exam {flag}");
    assert!(run(&again, &pupil, SOLVERY, 0).contains("Solved 2 of 2"));
    assert!(run(&again, &pupil, SOLVERY, 2).contains("has all its answers"));
}

#[test]
fn an_entrant_is_told_their_rank_however_far_down_and_if_an_earlier_attempt_stands() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    open_set(&api, with(boards("busy", 1), "rank_by", "moves"));
    for number in 0..12 {
        answer(&api, &start_attempt(&api, "busy", &format!("e{number}")), [right(0)]).expect(200);
    }
    let run = |moves| {
        let mut command = compete(&database, &api, "busy --submitter A&B=C");
        printed(command.args(["echo", moves]).output().unwrap(), 0)
    };
    assert!(run("1l 1r 0d 2l").contains("That is rank 13 on busy."));
    assert!(run("0d").contains("An earlier attempt stands, at rank 13 on busy."));
}

#[test]
fn an_attempt_ends_with_its_time() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    open_set(&api, with(boards("brief", 100), "time_limit_ms", 300));
    let mut command = compete(&database, &api, "brief --timeout 1h");
    let said = printed(command.args(["sleep", "3600"]).output().unwrap(), 0);
    assert!(said.contains("its time is up") && said.contains("Solved 0 of 100"), "{said}");
}

#[test]
fn answers_outlast_a_restart_of_the_server() {
    let database = Database::sqlite();
    let (server, api) = database.serve("");
    open_set(&api, boards("three", 3));
    let mut command = compete(&database, &api, "three --timeout 1m");
    command.args(["sh", "-c", "until [ -e go ]; do sleep 0.05; done; echo 0d 2l; touch answered"]);
    let entrant = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the attempt", || entrants(&api, "three") != json!([]));

    drop(server);
    std::fs::write(database.folder.path().join("go"), "").unwrap();
    eventually("an answer", || database.folder.path().join("answered").exists());
    let _server = database.spawn(&format!("serve --listen {}", api.address));
    assert!(printed(entrant.wait_with_output().unwrap(), 0).contains("Solved 3 of 3"));
}

#[test]
fn a_set_is_made_from_files_as_people_save_them() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let utf16: Vec<u8> =
        "\u{feff}2 1\r\n3 4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("ansi", &b"F\xfcr Zo\xeb\n2 1\n2 1\n3 4\n"[..]),
        ("utf16", &utf16),
        ("json", br#"{"puzzle": {"grid": [[2, 1], [3, 4]]}}"#),
        ("two", b"2 1\n3 4\n\n2 1\n3 4\n"),
        ("bad", b"2 1\n3 3\n"),
    ] {
        std::fs::write(database.folder.path().join(name), bytes).unwrap();
    }
    let create = |rest: &str, code| {
        let command =
            format!("sets create week-1 --game tile-loop --server {} {rest}", api.address);
        printed(database.command(&command), code)
    };
    assert!(create("ansi bad", 2).contains("bad: line 2"));
    let said = create("ansi utf16 json two --rank-by moves --time-limit 2h --max-attempts 1", 0);
    assert!(said.contains("    4  two:4\n") && said.contains("Für Zoë"), "{said}");
    assert!(create("ansi", 2).contains("a set named week-1 already"));

    let set = api.get("/v1/sets/week-1");
    assert!(
        set["rank_by"] == "moves" && set["time_limit_ms"] == 7_200_000 && set["max_attempts"] == 1
    );
    let puzzles = start_attempt(&api, "week-1", "Ada")["puzzles"].take();
    assert_eq!(column(&puzzles, "grid"), vec![json!([[2, 1], [3, 4]]); 5]);
    assert_eq!(puzzles[0]["max_moves"], 1);
}
