//! How the time and the memory for a file grow with the number of its puzzles.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::Section;
use crate::support::{peak_megabytes, solvery};

pub const SECTIONS: &[Section] = &[("reading/growth", growth)];

const FEW: usize = 10_000;
const MANY: usize = 100_000;

fn growth() {
    for game in ["bimaru", "tile-loop"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/formats").join(game);
        let files = folder.read_dir().expect("the game has samples");
        let mut paths: Vec<_> = files.map(|file| file.expect("it is listed").path()).collect();
        paths.sort();
        for path in paths {
            let sample = std::fs::read_to_string(&path).expect("a sample is text");
            let (few, _) = solve_copies(game, &sample, FEW);
            let (many, peak) = solve_copies(game, &sample, MANY);
            let megabytes = (sample.len() * MANY) as f64 / f64::from(1 << 20);
            println!(
                "{game} {}: {MANY} in {many:.2?}, {:.1} times as long as {FEW}; \
                 a peak of {peak:.0} MB for a file of {megabytes:.0} MB",
                path.file_name().unwrap_or_default().display(),
                many.as_secs_f64() / few.as_secs_f64(),
            );
        }
    }
}

/// The command's time, and its peak of memory in megabytes.
fn solve_copies(game: &str, sample: &str, copies: usize) -> (Duration, f64) {
    // More answers than a pipe holds, so that the process is still there to be looked at.
    const LEFT_UNREAD: usize = 2000;

    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("many.txt");
    std::fs::write(&file, sample.repeat(copies)).expect("the folder is writable");
    let began = Instant::now();
    let mut command = solvery();
    command
        .args([game, "solve", "--json", "--server", "", "--jobs", "1"])
        .arg(&file)
        .stdout(Stdio::piped());
    let mut child = command.spawn().expect("the binary is built");
    let mut answers = BufReader::new(child.stdout.take().expect("it is piped")).lines();
    let early = answers.by_ref().take(copies - LEFT_UNREAD).count();
    let peak = peak_megabytes(child.id()).unwrap_or(f64::NAN);
    assert_eq!(early + answers.count(), copies);
    assert!(child.wait().expect("it was started").success());
    (began.elapsed(), peak)
}
