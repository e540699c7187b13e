//! The command on a folder of puzzles, with two requests at once and with one.

use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::Section;
use crate::bimaru::without_hints;
use crate::support::{call, median, setting, solvery};

pub const SECTIONS: &[Section] = &[("folders/hard", hard), ("folders/easy", easy)];

fn generated(game: &str, request: Value) -> Value {
    call(game, "generate", request, Duration::from_secs(10)).result["puzzle"].take()
}

/// The target is a ratio of 1.7.
fn hard() {
    let mut rng = Rng::with_seed(1);
    measure("bimaru", "20x20 with no hints", (0..1000).map(|_| without_hints(20, 7, &mut rng)));
    let board = |seed| generated("tile-loop", json!({ "height": 4, "seed": seed }));
    measure("tile-loop", "random 4x4", (0..3000).map(board));
}

fn easy() {
    let puzzle = |seed| generated("bimaru", json!({ "difficulty": "easy", "seed": seed }));
    measure("bimaru", "easy 10x10", (0..10_000).map(puzzle));
}

/// Two separate commands at once show what the machine's two cores can give.
fn measure(game: &str, kind: &str, puzzles: impl ExactSizeIterator<Item = Value>) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let count = puzzles.len();
    for (index, puzzle) in puzzles.enumerate() {
        let file = folder.path().join(format!("{index}.json"));
        std::fs::write(file, json!({ "puzzle": puzzle }).to_string()).expect("the folder is ours");
    }

    let solve = |jobs| time_to_solve(game, folder.path(), jobs);
    let mut times: [Vec<Duration>; 3] = Default::default();
    for _ in 0..setting("RUNS", 5) {
        times[0].push(solve(1));
        times[1].push(solve(2));
        times[2].push(thread::scope(|scope| {
            let other = scope.spawn(|| solve(1));
            solve(1).max(other.join().expect("it does not panic")) / 2
        }));
    }
    let [one, two, apart] = times.map(|times| median(&times));
    println!(
        "{game}, {count} files of {kind}: --jobs 1 {one:.2?}, --jobs 2 {two:.2?}, ratio {:.2}; \
         two commands {:.2}",
        one.div_duration_f64(two),
        one.div_duration_f64(apart),
    );
}

fn time_to_solve(game: &str, folder: &Path, jobs: usize) -> Duration {
    let mut command = solvery();
    command.args([game, "solve", "--server", "", "--jobs", &jobs.to_string()]).arg(folder);
    let began = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.expect("the binary is built").success(), "every puzzle is answered");
    began.elapsed()
}
