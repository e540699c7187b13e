//! The memory that the real binary keeps resident, held against `--memory-mb`.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};

/// What a search may hold beyond its claims, in megabytes.
const ALLOWANCE: f64 = 2.0;

/// In megabytes, without the pages of the program itself.
#[derive(Clone, Copy, Debug)]
struct Resident {
    peak: f64,
    afterwards: f64,
}

static IDLE: LazyLock<Resident> = LazyLock::new(|| measure("yote position", b"{}").1);

/// Runs `solvery ARGUMENTS` on one request, and gives its result as JSON text.
fn measure(arguments: &str, request: &[u8]) -> (String, Resident) {
    // The errors for these files fill a pipe that nobody reads, which keeps the process there to
    // be looked at once it has answered.
    let unreadable = vec!["x".repeat(4000); 40];
    let mut command = Command::new(env!("CARGO_BIN_EXE_solvery"));
    command.env("SOLVERY_TABLES", "");
    command.args(arguments.split_whitespace()).args(["--json", "-"]).args(unreadable);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(request).unwrap();

    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    let result = lines.next().unwrap().unwrap();
    // By its next line, the process has freed the result.
    lines.next().unwrap().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let megabytes = |name: &str| {
        let field = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        field.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    };
    let peak = megabytes("VmHWM:") - megabytes("RssFile:");
    (result, Resident { peak, afterwards: megabytes("RssAnon:") })
}

/// Checks the peak, and gives the result and what stayed resident after it.
#[track_caller]
fn peaking_within(megabytes: usize, arguments: &str, request: &[u8]) -> (Value, f64) {
    let (result, resident) = measure(arguments, request);
    let peak = resident.peak - IDLE.peak;
    assert!(peak <= megabytes as f64 + ALLOWANCE, "{arguments} took {peak:.1} MB of {megabytes}");
    (serde_json::from_str(&result).unwrap(), resident.afterwards - IDLE.afterwards)
}

/// For a search that frees part of its memory on another thread, or shares it with later ones.
#[track_caller]
fn search_keeping(operation: &str, megabytes: usize, request: Value) -> (Value, f64) {
    let arguments = format!("{operation} --memory-mb {megabytes}");
    peaking_within(megabytes, &arguments, request.to_string().as_bytes())
}

/// Checks that a search keeps within its cap, and gives its memory back.
#[track_caller]
fn search(operation: &str, megabytes: usize, request: Value) -> Value {
    let (result, kept) = search_keeping(operation, megabytes, request);
    assert!(kept <= ALLOWANCE, "{operation} kept {kept:.1} MB");
    result
}

/// So long that only memory or the work itself ends a search.
const AMPLE_MS: u64 = 600_000;

#[test]
fn the_empty_russian_board_is_counted_exactly_in_80_megabytes() {
    let odds =
        search("battleship analyze", 80, json!({"rules": "russian", "time_limit_ms": AMPLE_MS}));
    assert_eq!(odds["layouts"], "1855545978831780");
}

#[test]
fn a_sweep_that_is_too_large_stays_within_the_cap() {
    let rules = json!({"preset": "russian", "height": 16, "width": 16});
    let odds = search("battleship analyze", 24, json!({"rules": rules, "time_limit_ms": 2000}));
    assert_eq!(odds["exact"], false);
}

#[test]
fn every_move_is_made_in_2_megabytes() {
    for rules in [json!("russian"), json!({"height": 4, "width": 4, "fleet": [3, 2]})] {
        assert!(search("battleship move", 2, json!({"rules": rules}))["shot"].is_object());
    }
    let deep = json!({"nodes": 1_000_000, "time_limit_ms": AMPLE_MS});
    assert_eq!(search("yote move", 2, deep)["nodes"], 1_000_000);
    for player in ["minimax", "greedy", "random"] {
        let mut request = yote_with_billions_of_moves();
        request["player"] = player.into();
        request["top"] = 1000.into();
        assert!(search("yote move", 0, request)["move"].is_string());
    }
}

fn yote_with_billions_of_moves() -> Value {
    let mut board = [".X.X.X.X.X.", "X.X.X.X.X.X"].repeat(6);
    board.truncate(11);
    board[0] = "OX.X.X.X.X.";
    json!({
        "rules": {"height": 11, "width": 11, "stones": 64, "bonus": "required", "multi_jump": true},
        "position": {"board": board, "to_move": "O", "reserve": {"O": 20, "X": 4}},
    })
}

#[test]
fn a_yote_match_stops_when_its_games_fill_the_memory() {
    let random = json!({"player": "random"});
    let result = search("yote match", 8, json!({"players": [random, random], "games": 10_000}));
    assert!((1000..10_000).contains(&result["games"].as_array().unwrap().len()));
}

fn bimaru_without_clues(side: usize) -> Value {
    json!({"rows": vec![Value::Null; side], "columns": vec![Value::Null; side]})
}

#[test]
fn a_bimaru_frontier_stays_within_the_cap() {
    let request = json!({"puzzle": bimaru_without_clues(10), "method": "bfs"});
    assert_eq!(search("bimaru solve", 30, request)["outcome"], "unknown");
}

#[test]
fn a_bimaru_sweep_stays_within_the_cap() {
    let request = json!({"puzzle": bimaru_without_clues(12), "time_limit_ms": 3000});
    assert_eq!(search("bimaru count", 30, request)["exact"], false);
}

#[test]
fn bimaru_lists_the_solutions_that_there_is_memory_for() {
    let request = json!({"puzzle": bimaru_without_clues(32), "max_solutions": 10_000, "time_limit_ms": AMPLE_MS});
    let result = search("bimaru solve", 8, request);
    assert!((500..10_000).contains(&result["solutions"].as_array().unwrap().len()));
}

#[test]
fn a_bimaru_generator_that_lacks_memory_makes_no_other_puzzle_from_its_seed() {
    let fleet = [vec![6, 5, 5, 4, 4, 4], vec![3; 6], vec![2; 8], vec![1; 8]].concat();
    let recipe = json!({
        "height": 20, "fleet": fleet, "difficulty": "hard", "seed": 2, "time_limit_ms": AMPLE_MS,
    });
    assert_eq!(search("bimaru generate", 0, recipe)["outcome"], "unknown");
}

fn tile_loop_puzzle(recipe: Value) -> Value {
    search("tile-loop generate", 1, recipe)["puzzle"].take()
}

#[test]
fn a_beam_stays_within_the_cap() {
    for side in [6, 50] {
        let puzzle = tile_loop_puzzle(json!({"height": side, "seed": 1}));
        let result = search("tile-loop solve", 4, json!({"puzzle": puzzle, "time_limit_ms": 1000}));
        assert_eq!(result["outcome"], "solved");
    }
}

#[test]
fn the_4x4_tables_are_built_in_8_megabytes() {
    let puzzle = tile_loop_puzzle(json!({"height": 4, "seed": 1}));
    let request = json!({"puzzle": puzzle, "method": "search", "time_limit_ms": AMPLE_MS});
    assert_eq!(search_keeping("tile-loop solve", 8, request).0["optimal"], true);
}

#[test]
fn cadical_stops_when_it_outgrows_the_cap() {
    let puzzle = tile_loop_puzzle(json!({"height": 5, "max_moves": 20, "seed": 1}));
    let request = json!({"puzzle": puzzle, "method": "sat", "time_limit_ms": AMPLE_MS});
    assert_eq!(search_keeping("tile-loop solve", 20, request).0["outcome"], "unknown");
}

#[test]
fn penguins_are_explored_and_checked_within_the_cap() {
    let (census, _) = search_keeping("penguins explore", 16, json!({"time_limit_ms": AMPLE_MS}));
    assert_eq!(census["complete"], false);
    let request = json!({"rules": {"board": 9}, "property": "on_board_xor_stunned"});
    search("penguins check", 0, request);

    let tie = json!({"reachable": "status == tied", "time_limit_ms": AMPLE_MS});
    assert_eq!(search_keeping("penguins check", 32, tie).0["verdict"], "unknown");
    let tangle = "count(p, q: p.health + p.row == q.points + q.column) == 11 && p0.points > 4";
    let tangled = json!({"reachable": tangle, "time_limit_ms": AMPLE_MS});
    assert_eq!(search_keeping("penguins check", 32, tangled).0["verdict"], "unknown");
}

#[test]
fn a_huge_text_of_tiny_parts_is_read_in_three_times_its_size() {
    const MEGABYTES: usize = 4;
    let texts: [(&str, &str, &[u8]); 29] = [
        ("battleship analyze", "", b"0 0 hit\n"),
        ("battleship analyze", "", b"..x.\n"),
        ("battleship analyze", "", b".x"),
        ("battleship analyze", "A1 sunk", b" the"),
        ("bimaru solve", "", b"\n"),
        ("bimaru solve", "", b"\x80"),
        ("bimaru solve", "", b"="),
        ("bimaru solve", "", b"=;"),
        ("bimaru solve", "ROW", b" 1"),
        ("bimaru solve", "ROW 1\n", b"HINT 0 0 W\n"),
        ("bimaru solve", "Row tallies:", b" 1"),
        ("bimaru solve", "height=1; width=1; ship=[1]; rowsum=[", b"1,"),
        ("bimaru solve", "1x1f1", b",1"),
        ("bimaru solve", "", b"Title\n"),
        ("bimaru solve", "1 1\n", b"1 . .\n"),
        ("bimaru solve", "1 1\n1 ", b"."),
        ("bimaru solve", "Fleet:", b" 1"),
        ("bimaru solve", "begin\nsize 1\n", b"key 1\n"),
        ("bimaru solve", "puzzle battledigit\nsize 2\nproblem\n", b"1 "),
        ("bimaru solve", "puzzle battlemines\nsize 2\nproblem\n", b"1"),
        ("bimaru solve", "problem(1,[],[1],[1],[", b"w@[1,1],"),
        ("bimaru solve", "1 1 1\n1 1\n1\n", b"- "),
        ("bimaru solve", "pzprv3\nbattleship\n1\n1\nd\n. 1\n1", b" ."),
        ("bimaru solve", "p?battleship/1/1/", b"z"),
        ("tile-loop solve", "", b"1 "),
        ("tile-loop solve", "", b"1\n"),
        ("tile-loop solve", "[", b"[1],"),
        ("tile-loop solve", "2x2:", b"1,"),
        ("yote position", "", b"a1\n"),
    ];
    for (operation, start, part) in texts {
        let text = [start.as_bytes(), &part.repeat((MEGABYTES << 20) / part.len())].concat();
        peaking_within(3 * MEGABYTES, operation, &text);
    }
}

#[test]
fn a_long_trace_takes_three_times_its_reply() {
    let puzzle = json!({"grid": [[1, 2], [3, 4]]});
    let request = json!({"puzzle": puzzle, "output": "100R0 ".repeat(3000), "trace": true});
    let (verdict, _) = peaking_within(12, "tile-loop verify", request.to_string().as_bytes());
    assert_eq!(verdict["grids"].as_array().unwrap().len(), 300_000);
}
