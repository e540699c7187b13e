//! Tile loop beside its peers.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::{Budget, Reply};

use crate::Section;
use crate::support::{
    build_peer, call, call_within, compare, compare_threads, peer_source, run, setting, solvery,
    table_folder, tables,
};

pub const SECTIONS: &[Section] = &[
    ("tile-loop/decide", decide),
    ("tile-loop/shortest", shortest),
    ("tile-loop/lengths", lengths),
    ("tile-loop/scrambles", scrambles),
    ("tile-loop/threads", threads),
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

/// The wall time of a fresh process that proves one shortest solution, so it includes the tables
/// that are built in memory.
fn solve_cold(grid: &Value, folder: &Path) -> Duration {
    let request = json!({ "puzzle": { "grid": grid }, "time_limit_ms": AMPLE.as_millis() as u64 });
    let mut command = solvery();
    let (output, time) =
        run(command.args(["tile-loop", "solve", "--tables"]).arg(folder), &request.to_string());
    let result: Value = serde_json::from_str(&output).expect("the result is JSON");
    assert_eq!(result["optimal"], true);
    time
}

/// Uniformly random 4x4 boards: the first from a cold start, and the rest once both sides have
/// their tables. The target for the rest is a ratio of 40, with the table on disk.
fn shortest() {
    let program = build_peer("loop_meet.cpp", &["g++", "-O2", "-march=native"]);
    let first = random_grid(4, 0);
    // Before the peer starts, so that the two do not build their tables at once.
    let on_disk = tables("tile-loop");
    let cold = [Path::new(""), &table_folder()].map(|folder| solve_cold(&first, folder));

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
    let theirs_cold = started.elapsed();

    let boards: u32 = setting("BOARDS", 60);
    let without = Budget::new(Duration::MAX);
    let with = without.clone().with_tables(&on_disk);
    for ((name, budget), cold) in [("without", without), ("with", with)].into_iter().zip(cold) {
        let mut race = |seed| {
            let grid = random_grid(4, seed);
            let began = Instant::now();
            let answer = ask(&grid);
            let theirs = began.elapsed();
            let reply =
                call_within("tile-loop", "solve", json!({ "puzzle": { "grid": grid } }), &budget);
            // The peer says -2 beyond 15 moves.
            assert_eq!(answer.parse::<usize>().unwrap_or(16), length(&reply).min(16));
            assert_eq!(reply.result["optimal"], true);
            (reply.solve_time, theirs)
        };
        // Builds this process's own tables, unless an earlier section has.
        race(0);
        let (ours, theirs): (Vec<_>, Vec<_>) = (1..=boards as usize).map(race).unzip();
        let mean = |times: &[Duration]| times.iter().sum::<Duration>() / boards;
        compare(&format!("{name} the table on disk, mean"), mean(&ours), mean(&theirs));
        compare("  the first in a fresh process", cold, theirs_cold);
    }
    drop(questions);
    peer.wait().expect("the peer ends with its input");
}

/// The lengths reached on uniformly random boards within a limit of time.
fn lengths() {
    for (side, seconds, boards, target) in [(5, 1, 25, 25), (10, 2, 12, 185), (20, 5, 3, 1400)] {
        let limit = Duration::from_secs(seconds);
        let boards = setting("BOARDS", boards);
        let reached = |seed| length(&solve(&random_grid(side, seed), None, limit));
        let mean = (0..boards).map(reached).sum::<usize>() as f64 / boards as f64;
        println!("random {side}x{side} in {seconds} s: mean {mean:.1} moves, target {target}");
    }
}

/// The solved board after so many moves, each drawn on its own, so that a few of them cancel.
fn scrambled(side: usize, moves: usize, rng: &mut Rng) -> Value {
    let row = |row| (1..=side).map(|column| row * side + column).collect::<Vec<_>>();
    let grid: Vec<_> = (0..side).map(row).collect();
    let step = |_| {
        format!(
            "{}{}",
            rng.usize(..side),
            rng.choice(['l', 'r', 'u', 'd']).expect("there are four")
        )
    };
    let moves: Vec<String> = (0..moves).map(step).collect();
    let request = json!({ "puzzle": { "grid": grid }, "moves": moves });
    call("tile-loop", "verify", request, AMPLE).result["grid"].take()
}

/// Our moves over a scramble's, and how soon the scramble's length is known to be enough.
fn scrambles() {
    let limit = Duration::from_secs(5);
    let mut rng = Rng::with_seed(setting("SEED", 1));
    for (side, moves, target) in [(10, 40, 1.0), (20, 40, 1.0), (50, 100, 1.2), (20, 100, 2.0)] {
        let grids: Vec<_> =
            (0..setting("BOARDS", 4)).map(|_| scrambled(side, moves, &mut rng)).collect();
        let ours: usize = grids.iter().map(|grid| length(&solve(grid, None, limit))).sum();
        let ratio = ours as f64 / (moves * grids.len()) as f64;
        let decisions = grids.iter().map(|grid| solve(grid, Some(moves), limit));
        let decided: Vec<_> =
            decisions.filter(|reply| reply.answered).map(|reply| reply.solve_time).collect();
        println!(
            "{side}x{side} after {moves} moves: {ratio:.2} times as many, target {target}; \
             with max_moves, {} of {} are solved, the slowest in {:.2?}",
            decided.len(),
            grids.len(),
            decided.iter().max().unwrap_or(&limit)
        );
    }
}

/// Proofs that 15 moves are too few for a 5x5. The target is a ratio of 1.6.
fn threads() {
    let mut rng = Rng::with_seed(1);
    let mut times = [Duration::ZERO; 2];
    while times[0] < Duration::from_secs(8) {
        let puzzle = json!({ "grid": scrambled(5, 24, &mut rng), "max_moves": 15 });
        let prove = |threads| {
            let budget = Budget::new(Duration::from_secs(5)).with_threads(threads);
            let request = json!({ "puzzle": puzzle, "method": "search" });
            let reply = call_within("tile-loop", "solve", request, &budget);
            (reply.result["outcome"] == "unsolvable").then_some(reply.solve_time)
        };
        if let Some(one) = prove(1) {
            times[0] += one;
            times[1] += prove(2).expect("two threads prove it too");
        }
    }
    compare_threads("5x5 proofs, in all", times[0], times[1]);
}
