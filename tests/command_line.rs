//! What every operation's command shares: folders, many requests at once, pipes and help.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use common::solvery;
use serde_json::{Value, json};

/// A 1-row puzzle with one solution, which shows its `width`.
fn puzzle(width: usize) -> String {
    let columns: Vec<u8> = (0..width).map(|column| u8::from(column < 2)).collect();
    json!({ "puzzle": { "rows": [2], "columns": columns, "fleet": [2] } }).to_string()
}

fn results(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn file_name(result: &Value) -> &str {
    Path::new(result["file"].as_str().unwrap()).file_name().unwrap().to_str().unwrap()
}

#[test]
fn a_folder_stands_for_its_files_by_name_and_each_result_names_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let solve = || solvery(&format!("bimaru solve {}", folder.path().display()), "");
    write(".hidden", "not a puzzle".into());
    assert!(solve().code == 2 && solve().err.contains("this folder has no files"));

    write("c \"quoted\".json", puzzle(3));
    assert_eq!(file_name(&results(&solve().out)[0]), "c \"quoted\".json");

    write("b.jsonl", format!("{}\n{}", puzzle(4), puzzle(5)));
    write("a.json", "{".into());
    fs::create_dir(folder.path().join("inner")).unwrap();
    let ran = solve();
    let results = results(&ran.out);
    let names: Vec<&str> = results.iter().map(file_name).collect();
    assert_eq!(names, ["a.json", "b.jsonl", "b.jsonl", "c \"quoted\".json"]);
    assert!(ran.code == 2 && results[0]["error"].is_string() && results[3]["unique"] == true);
    assert!(ran.err.contains("inner: skipped"), "{}", ran.err);
}

#[test]
fn a_file_that_cannot_be_read_puts_no_json_among_text() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.png", "c.png"] {
        fs::write(folder.path().join(name), b"\x89PNG\r\n\x1a\n\0\0\0\r").unwrap();
    }
    fs::write(folder.path().join("b.txt"), "2 1\n3 4").unwrap();
    let ran = solvery(&format!("tile-loop solve {}", folder.path().display()), "");
    assert!(ran.code == 2 && ran.out.contains("sat") && !ran.out.contains('{'), "{}", ran.out);
}

#[cfg(target_os = "linux")]
#[test]
fn replies_do_not_pile_up_while_nobody_reads_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards.txt");
    fs::write(&file, "4 100\n2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n".repeat(300)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_solvery"));
    command.args(["tile-loop", "cnf", "--server", "", "--jobs", "2"]).arg(file);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();

    // Once every thread waits, the process gathers no more time.
    let read = |name| fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap();
    let mut before = String::new();
    while std::mem::replace(&mut before, read("stat")) != before {
        std::thread::sleep(Duration::from_millis(300));
    }
    let status = read("status");
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    let bytes = std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success() && bytes > 500 << 20, "{bytes}");
    assert!(peak.parse::<u64>().unwrap() < 250 << 10, "{peak} kB");
}

#[test]
fn the_results_of_one_file_do_not_name_it() {
    let ran = solvery("bimaru solve", format!("{}\n{}", puzzle(3), puzzle(4)));
    assert!(ran.code == 0 && results(&ran.out).iter().all(|result| result.get("file").is_none()));
}

#[test]
fn results_keep_their_order_however_many_run_at_once() {
    let unknown = vec![Value::Null; 16];
    let slow = json!({ "puzzle": { "rows": unknown, "columns": unknown }, "time_limit_ms": 200 });
    let quick: Vec<String> = (0..500).map(|number| puzzle(3 + number % 37)).collect();
    let input = format!("{slow}\n{}", quick.join("\n"));
    let count = |jobs| {
        let ran = solvery(&format!("bimaru count --text --jobs {jobs}"), &input);
        assert!(ran.code == 2 && ran.out.starts_with("# standard input:1\n"));
        (ran.out.split_once("# standard input:2\n").unwrap().1.to_owned(), ran.err)
    };
    assert_eq!(count(1), count(2));
    assert_eq!(count(1), count(64));
}

#[test]
fn what_generate_prints_can_be_piped_into_solve() {
    for (game, size) in [("bimaru", 10), ("tile-loop", 3)] {
        let generate = format!("{game} generate --height {size} --seed 1");
        let solve = |input: &str| solvery(&format!("{game} solve --json"), input);
        let as_json = solvery(&format!("{generate} --json"), "").out;
        assert_eq!(results(&solve(&as_json).out)[0]["outcome"], "solved");
        assert_eq!(solve(&as_json).out, solve(&solvery(&generate, "").out).out);
        assert_eq!(solve(&as_json.repeat(2)).out, solve(&as_json).out.repeat(2));
    }
    let nothing = solvery("bimaru generate --height 3 --fleet 3,3,3 --json", "");
    let refused = solvery("bimaru solve", &nothing.out);
    assert!(refused.code == 2 && refused.err.contains("made no puzzle"), "{}", nothing.err);
}

#[test]
fn a_flag_for_servers_says_so() {
    let help = solvery("bimaru solve --help", "").out;
    let (offline, _) = help.split_once("On a server:").unwrap_or((&help, ""));
    for flag in ["--submitter", "--label", "--public", "--webhook"] {
        assert!(!offline.contains(flag), "{flag}");
    }
    let ran = solvery("bimaru solve --webhook https://example.org/", puzzle(3));
    assert!(ran.code == 2 && ran.err.contains("--webhook needs --server"));
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command() {
    let script = solvery("completions bash", "").out;
    let try_it = "COMP_WORDS=(solvery tile-loop ge); COMP_CWORD=2; _solvery solvery ge tile-loop";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("try.sh");
    fs::write(&file, format!("{script}\n{try_it}; echo ${{COMPREPLY[@]}}")).unwrap();
    let output = Command::new("bash").arg(file).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "generate\n");
}
