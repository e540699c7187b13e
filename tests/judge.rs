//! `solvery GAME judge`, with real programs that behave badly.

#![cfg(unix)]

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

const SOLVERY: &str = env!("CARGO_BIN_EXE_solvery");
/// `0d 2l` solves the first, and nothing the second.
const FILES: [(&str, &str); 2] =
    [("sat", "3 2\n4 2 3\n9 5 6\n1 7 8\n"), ("unsat", "3 1\n4 2 3\n9 5 6\n1 7 8\n")];

struct Class {
    folder: TempDir,
}

impl Class {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self { folder }
    }

    fn judge(&self, arguments: &str, programs: &[&str]) -> Command {
        let mut command = Command::new(SOLVERY);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.args(programs.iter().flat_map(|program| ["--run", program]));
        command.env("SOLVERY_KEY", "secret");
        command
    }

    /// The rows of the CSV, without their times.
    fn rows(&self, arguments: &str, programs: &[&str]) -> Vec<String> {
        let output = self.judge(arguments, programs).arg("--csv").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let without_time = |row: &str| {
            let cells: Vec<&str> = row.split(',').collect();
            [&cells[..3], &cells[4..]].concat().join(" ").trim_end().to_owned()
        };
        String::from_utf8(output.stdout).unwrap().lines().skip(1).map(without_time).collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// Whether any process that wrote its id to `pids` still runs. A zombie does not.
    #[cfg(target_os = "linux")]
    fn has_survivors(&self) -> bool {
        let state = |pid| fs::read_to_string(format!("/proc/{pid}/stat"));
        self.read("pids").lines().flat_map(state).any(|state| !state.contains(") Z "))
    }
}

#[test]
fn each_way_of_ending_has_its_verdict() {
    let good = format!("good='{SOLVERY}' tile-loop solve");
    let programs = [
        (good.as_str(), "correct 2", "correct"),
        ("liar=echo unsat", "wrong", "correct"),
        ("silent=true", "wrong", "wrong"),
        ("endless=yes 0d", "wrong", "wrong"),
        ("binary=head -c 5000 /dev/urandom", "wrong", "wrong"),
        ("status=sh -c 'echo 0d 2l; exit 10'", "correct 2", "crash"),
        ("killed=sh -c 'kill -SEGV $$'", "crash", "crash"),
        ("missing=./nothing", "crash", "crash"),
        ("slow=sh -c 'echo unsat; exec sleep 60'", "timeout", "timeout"),
        ("noisy=sh -c 'yes >&2'", "timeout", "timeout"),
    ];
    let expected = programs.iter().flat_map(|(program, on_sat, on_unsat)| {
        let name = program.split_once('=').unwrap().0;
        [format!("{name} sat {on_sat}"), format!("{name} unsat {on_unsat}")]
    });
    let arguments = "tile-loop judge sat unsat --timeout 2s --jobs 2";
    let rows = Class::with(&FILES).rows(arguments, &programs.map(|(program, ..)| program));
    assert_eq!(rows, expected.collect::<Vec<_>>());
}

#[test]
fn a_claim_is_unknown_unless_we_or_another_program_settle_it() {
    let scramble = |flags: &str| {
        let command = format!("tile-loop generate --height 12 --max-moves 60 --seed 1 {flags}");
        let output = Command::new(SOLVERY).args(command.split_whitespace()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let made: serde_json::Value = serde_json::from_str(&scramble("--json")).unwrap();
    let class = Class::with(&[("hard", &scramble("")), ("moves", &made["moves"].to_string())]);
    let arguments = "tile-loop judge hard --time-limit-ms 1";
    assert_eq!(class.rows(arguments, &["a=echo unsat"]), ["a hard unknown"]);
    assert_eq!(class.rows(arguments, &["a=echo unsat", "b=cat moves"])[0], "a hard wrong");
}

#[test]
fn a_program_reads_classic_text_from_its_input_or_a_file_and_sees_no_key() {
    let classic = fs::read_to_string("examples/bimaru.txt").unwrap();
    let exported = Command::new(SOLVERY)
        .args(["bimaru", "solve", "--export", "--json", "examples/bimaru.txt"])
        .output();
    let solved: serde_json::Value = serde_json::from_slice(&exported.unwrap().stdout).unwrap();
    let exports = &solved["exports"];
    let both = format!("{}\n\n{classic}", exports["puzzlink"].as_str().unwrap());

    let class = Class::with(&[("=two", &both)]);
    let good = format!("good='{SOLVERY}' bimaru solve {{}}");
    let programs =
        ["in=sh -c 'cat >> seen; env > env'", r#"file=sh -c 'cat - "$0" >> seen' {}"#, &good];
    let rows = class.rows("bimaru judge =two", &programs);
    assert_eq!(rows[4..], ["good '=two:1 correct", "good '=two:3 correct"]);
    let text = exports["classic"].as_str().unwrap().trim_end();
    assert_eq!(class.read("seen"), format!("{text}\n").repeat(4));
    assert!(class.read("env").contains("PATH=") && !class.read("env").contains("secret"));
}

#[test]
fn the_score_table_puts_the_best_first() {
    let class = Class::with(&FILES);
    let programs = ["none=false", "a long name=echo 0d 2l"];
    let output = class.judge("tile-loop judge sat unsat", &programs).output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<&str> = table.lines().collect();
    assert!(
        rows[0].starts_with("solver       correct  wrong  timeout  crash  unknown "),
        "{table}"
    );
    assert!(
        rows[1].starts_with("a long name        1      1        0      0        0 "),
        "{table}"
    );
    assert!(
        rows[2].starts_with("none               0      0        0      2        0 "),
        "{table}"
    );
    let reasons = String::from_utf8(output.stderr).unwrap();
    assert!(reasons.contains("none on sat: the program failed (exit status: 1)"), "{reasons}");
}

#[test]
fn a_bad_file_or_flag_is_refused_before_any_program_runs() {
    let class = Class::with(&[FILES[0], ("bad", "1 2\n3 3\n"), ("empty", "")]);
    for (files, program, message) in [
        ("bad", "b=true", "bad: line 2"),
        ("empty", "b=true", "empty: "),
        ("absent", "b=true", "absent: "),
        ("", "a=true", "two programs are named \"a\""),
        ("", "true", "give a name"),
        ("", "b=", "give a name"),
        ("", "b=echo 'x", "not closed"),
    ] {
        let arguments = format!("tile-loop judge sat {files}");
        let output = class.judge(&arguments, &["a=sh -c 'echo > ran'", program]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
    assert_eq!(class.read("ran"), "");
}

/// Leaves a child, and a daemon with a child of its own, each of which holds standard output.
#[cfg(target_os = "linux")]
const PARENT: &str = "sleep 600 & echo $! >> pids
    (setsid sh -c 'sleep 600 & echo $! >> pids; echo $$ >> pids; echo > ready$0; wait' $$ &)
    until [ -e ready$$ ]; do sleep 0.01; done
    echo 0d 2l
    exec sleep $1";

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_its_run_even_in_a_session_of_its_own() {
    let class = Class::with(&[FILES[0], ("parent", PARENT)]);
    let programs = ["ends=sh parent 0", "hangs=sh parent 600"];
    let rows = class.rows("tile-loop judge sat --timeout 3s", &programs);
    assert_eq!(rows, ["ends sat correct 2", "hangs sat timeout"]);
    assert_eq!(class.read("pids").lines().count(), 6);
    assert!(!class.has_survivors());
}

#[cfg(target_os = "linux")]
#[test]
fn the_end_of_one_run_spares_the_daemon_of_another() {
    let patient = "(setsid sh -c 'echo > ready; sleep 1; echo 0d 2l > answer' &)
        until [ -s answer ]; do sleep 0.05; done; cat answer";
    let class = Class::with(&[FILES[0], ("patient", patient)]);
    let programs = ["a=sh patient", "b=sh -c 'until [ -e ready ]; do sleep 0.05; done'"];
    assert_eq!(class.rows("tile-loop judge sat --jobs 2", &programs)[0], "a sat correct 2");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_ends_the_programs_too_and_removes_their_puzzles() {
    let class = Class::with(&[FILES[0], ("parent", PARENT)]);
    let mut command = class.judge("tile-loop judge sat --timeout 1m", &["hangs=sh parent 600"]);
    let temporary = tempfile::tempdir().unwrap();
    let puzzle_files = || fs::read_dir(temporary.path()).unwrap().count();
    let mut judge = command.env("TMPDIR", temporary.path()).stdout(Stdio::null()).spawn().unwrap();
    while class.read("pids").lines().count() < 3 {
        assert!(judge.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(puzzle_files(), 1);
    Command::new("sh").args(["-c", &format!("kill -s INT {}", judge.id())]).status().unwrap();
    assert_eq!(judge.wait().unwrap().code(), None);
    assert!(!class.has_survivors());
    assert_eq!(puzzle_files(), 0);
}
