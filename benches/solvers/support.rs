//! Running our solvers and the peers, and summing up their times.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde_json::Value;
use solvery::{Budget, Reply, Tables};

/// On one thread, with no tables.
pub fn call(game: &str, operation: &str, request: Value, limit: Duration) -> Reply {
    call_within(game, operation, request, &Budget::new(limit))
}

pub fn call_within(game: &str, operation: &str, request: Value, budget: &Budget) -> Reply {
    solvery::call(game, operation, request, budget).expect("the request is right")
}

/// The command, with no tables unless it is given some.
pub fn solvery() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solvery"));
    command.env("SOLVERY_TABLES", "");
    command
}

/// The folder that `SOLVERY_TABLES` names, or else one that the benchmarks keep for themselves.
pub fn table_folder() -> PathBuf {
    let own = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
    std::path::absolute(setting("SOLVERY_TABLES", own)).expect("SOLVERY_TABLES names a folder")
}

/// Builds the tables whose names start with `name`, unless they are there.
pub fn tables(name: &str) -> Tables {
    run(solvery().args(["tables", "build", name, "--tables"]).arg(table_folder()), "");
    Tables::in_folder(table_folder())
}

/// A setting from the environment, such as the number of games.
pub fn setting<T: FromStr>(name: &str, default: T) -> T {
    let read = |text: String| text.parse().unwrap_or_else(|_| panic!("cannot read {name}={text}"));
    std::env::var(name).map_or(default, read)
}

pub fn peer_source(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(file)
}

/// Compiles a peer with a command such as `["g++", "-O2"]`.
pub fn build_peer(file: &str, compiler: &[&str]) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file).with_extension("");
    let mut command = Command::new(compiler[0]);
    run(command.args(&compiler[1..]).arg(peer_source(file)).arg("-o").arg(&program), "");
    program
}

/// A program's output and its wall time.
pub fn run(command: &mut Command, input: &str) -> (String, Duration) {
    let began = Instant::now();
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let mut stdin = child.stdin.take().expect("it is piped");
    // Written from a thread, or a full output pipe would stop both sides.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().expect("the program was started")
    });
    assert!(output.status.success(), "{command:?} failed");
    (String::from_utf8_lossy(&output.stdout).into_owned(), began.elapsed())
}

/// The most memory that a process has held, if Linux says.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

pub fn median(times: &[Duration]) -> Duration {
    let mut sorted = times.to_vec();
    sorted.sort();
    sorted[sorted.len() / 2]
}

/// Prints both times and how many times faster ours is.
pub fn compare(work: &str, ours: Duration, peer: Duration) {
    let ratio = peer.as_secs_f64() / ours.as_secs_f64();
    println!("{work}: ours {ours:.2?}, peer {peer:.2?}, ratio {ratio:.1}");
}

pub fn compare_threads(work: &str, one: Duration, two: Duration) {
    let ratio = one.as_secs_f64() / two.as_secs_f64();
    println!("{work}: one thread {one:.2?}, two {two:.2?}, ratio {ratio:.2}");
}
