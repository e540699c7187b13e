//! Solving the same puzzles as OR-Tools CP-SAT.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{call, peer_source, run};

pub const LIMIT: Duration = Duration::from_secs(10);

/// Our time and the peer's for each puzzle; `None` where the limit came first.
pub fn race(puzzles: &[Value], solutions: usize) -> [Vec<Option<Duration>>; 2] {
    let lines: String = puzzles
        .iter()
        .map(|puzzle| format!("{}\n", json!({ "name": "", "puzzle": puzzle })))
        .collect();
    let mut peer = Command::new("python3");
    let (report, _) = run(
        peer.arg(peer_source("cpsat_bimaru.py")).args(["-", "--count", &solutions.to_string()]),
        &lines,
    );
    let times = puzzles.iter().zip(report.lines()).map(|(puzzle, line)| {
        let theirs: Value = serde_json::from_str(line).expect("the peer writes JSON");
        let ours =
            call("bimaru", "solve", json!({ "puzzle": puzzle, "max_solutions": solutions }), LIMIT);
        let peer_time =
            Duration::from_secs_f64(theirs["solve_ms"].as_f64().expect("it is timed") / 1000.0);
        if ours.answered && theirs["timed_out"] == false {
            assert_eq!(
                theirs["found"],
                ours.result["solutions"].as_array().map_or(0, Vec::len),
                "{puzzle}"
            );
        }
        (
            ours.answered.then_some(ours.solve_time),
            (theirs["timed_out"] == false).then_some(peer_time),
        )
    });
    <(Vec<_>, Vec<_>)>::from_iter(times).into()
}

pub fn or_limit(times: Vec<Option<Duration>>) -> Vec<Duration> {
    times.into_iter().map(|time| time.unwrap_or(LIMIT)).collect()
}
