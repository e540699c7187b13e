//! Tile loop beside its peers.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use solvery::Reply;

use crate::Section;
use crate::support::{build_peer, call, compare, peer_source, run, setting};

pub const SECTIONS: &[Section] = &[
    ("tile-loop/decide", decide),
    ("tile-loop/shortest", shortest),
    ("tile-loop/lengths", lengths),
];

const AMPLE: Duration = Duration::from_secs(60);

fn generate(request: Value) -> Value {
    call("tile-loop", "generate", request, AMPLE).result["puzzle"]["grid"].take()
}

fn random_grid(side: usize, seed: usize) -> Value {
    generate(json!({ "height": side, "width": side, "seed": seed }))
}

fn solve(grid: &Value, max_moves: Option<usize>, limit: Duration) -> Reply {
    call("tile-loop", "solve", json!({ "puzzle": { "grid": grid, "max_moves": max_moves } }), limit)
}

fn length(reply: &Reply) -> usize {
    reply.result["moves"].as_array().expect("it is solved").len()
}

fn tiles(grid: &Value) -> String {
    grid.to_string().replace(['[', ']', ','], " ")
}

/// The time that the SAT peer says that its solver took, without Python or the building of clauses.
fn solver_time(answer: &str) -> Duration {
    let seconds = answer.lines().find_map(|line| line.strip_prefix("seconds "));
    Duration::from_secs_f64(seconds.and_then(|text| text.parse().ok()).expect("the peer says it"))
}

/// Boards that need exactly 8 moves, at limits of 7 and 8: our search against the peer's SAT
/// solver alone. The target is a ratio of 1,000.
fn decide() {
    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tile-loop.txt");
    for side in [4, 5] {
        let scrambled = |seed| generate(json!({ "height": side, "max_moves": 8, "seed": seed }));
        let grids = (0..).map(scrambled).filter(|grid| length(&solve(grid, None, AMPLE)) == 8);
        let mut ours = Duration::ZERO;
        let mut theirs = Duration::ZERO;
        for grid in grids.take(setting("BOARDS", 4)) {
            for limit in [7, 8] {
                let reply = solve(&grid, Some(limit), AMPLE);
                let text = format!("{side} {limit} {}", tiles(&grid));
                std::fs::write(&input, text).expect("the folder is ours");
                let mut peer = Command::new("python3");
                let (answer, _) = run(peer.arg(peer_source("sat_loopover.py")).arg(&input), "");
                assert_eq!(answer.starts_with("sat"), reply.result["outcome"] == "solved");
                ours += reply.solve_time;
                theirs += solver_time(&answer);
            }
        }
        compare(&format!("{side}x{side} within 7 and 8 moves, in all"), ours, theirs);
    }
}

/// The wall time of a fresh process that proves one shortest solution, so it includes the tables.
fn solve_cold(grid: &Value) -> Duration {
    let request = json!({ "puzzle": { "grid": grid }, "time_limit_ms": AMPLE.as_millis() as u64 });
    let mut command = Command::new(env!("CARGO_BIN_EXE_solvery"));
    let (output, time) = run(command.args(["tile-loop", "solve"]), &request.to_string());
    let result: Value = serde_json::from_str(&output).expect("the result is JSON");
    assert_eq!(result["optimal"], true);
    time
}

/// Uniformly random 4x4 boards: the first from a cold start, and the rest once both sides have
/// their tables. The target for the rest is a ratio of 10.
fn shortest() {
    let program = build_peer("loop_meet.cpp", &["g++", "-O2", "-march=native"]);
    let first = random_grid(4, 0);
    // Before the peer starts, so that the two do not build their tables at once.
    let ours_cold = solve_cold(&first);

    let mut command = Command::new(program);
    command.args(["4", "4", "7"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let started = Instant::now();
    let mut peer = command.stderr(Stdio::null()).spawn().expect("it was built");
    let mut questions = peer.stdin.take().expect("it is piped");
    let mut answers = BufReader::new(peer.stdout.take().expect("it is piped")).lines();
    let mut ask = |grid: &Value| {
        writeln!(questions, "{}", tiles(grid)).expect("the peer is running");
        answers.next().and_then(Result::ok).expect("the peer answers")
    };
    ask(&first);
    compare("first 4x4 in a fresh process, with the tables", ours_cold, started.elapsed());

    let mut race = |seed| {
        let grid = random_grid(4, seed);
        let began = Instant::now();
        let answer = ask(&grid);
        let theirs = began.elapsed();
        let reply = solve(&grid, None, AMPLE);
        // The peer says -2 beyond 15 moves.
        assert_eq!(answer.parse().unwrap_or(16), length(&reply).min(16));
        assert_eq!(reply.result["optimal"], true);
        (reply.solve_time, theirs)
    };
    // Builds this process's tables, unless an earlier section has.
    race(0);
    let boards: u32 = setting("BOARDS", 60);
    let (ours, theirs): (Vec<_>, Vec<_>) = (1..=boards as usize).map(race).unzip();
    let mean = |times: &[Duration]| times.iter().sum::<Duration>() / boards;
    compare("shortest solution of a random 4x4, tables built, mean", mean(&ours), mean(&theirs));
    drop(questions);
    peer.wait().expect("the peer ends with its input");
}

/// The lengths reached on uniformly random boards within a limit of time.
fn lengths() {
    for (side, seconds, boards, target) in [(5, 1, 15, 29), (10, 2, 4, 360), (20, 5, 2, 3000)] {
        let limit = Duration::from_secs(seconds);
        let boards = setting("BOARDS", boards);
        let reached = |seed| length(&solve(&random_grid(side, seed), None, limit));
        let mean = (0..boards).map(reached).sum::<usize>() as f64 / boards as f64;
        println!("random {side}x{side} in {seconds} s: mean {mean:.1} moves, target {target}");
    }
}
