//! `solvery tables`, and commands that read the tables, on the smallest of them.

mod common;

use std::fs;
use std::path::Path;

use common::{Ran, solvery};
use serde_json::Value;

/// O wins in 17 plies, which a search of two plies cannot see.
const ENDING: &str = r#"{"position": "O5/3O2/1O1O2/2X3/6 O 0 0 0", "depth": 2}"#;

fn tables(arguments: &str, folder: &Path) -> Ran {
    solvery(&format!("tables {arguments} --tables {}", folder.display()), "")
}

fn state_of(name: &str, folder: &Path) -> String {
    let list = tables("list", folder).out;
    let row = list.lines().find(|row| row.starts_with(name)).unwrap();
    row.split_whitespace().nth(4).unwrap().to_owned()
}

/// The plies to the win, and what the command said on standard error.
fn win_in(folder: &Path) -> (Value, String) {
    let ran = solvery(&format!("yote move --tables {}", folder.display()), ENDING);
    assert_eq!(ran.code, 0, "{}", ran.err);
    (serde_json::from_str::<Value>(&ran.out).unwrap()["win_in"].take(), ran.err)
}

#[test]
fn a_table_is_built_once_and_is_used_only_while_it_is_sound() {
    let parent = tempfile::tempdir().unwrap();
    let folder = &parent.path().join("not/yet/there");
    assert_eq!(state_of("yote-4v1", folder), "missing");
    assert_eq!(win_in(folder), (Value::Null, String::new()));

    assert!(tables("build yote-4v1", folder).out.contains("yote-4v1: built"));
    assert!(tables("build YOTE-4v1", folder).out.contains("yote-4v1: already there"));
    assert_eq!([state_of("yote-4v1", folder), state_of("yote-4v2", folder)], ["ready", "missing"]);
    assert_eq!(win_in(folder), (17.into(), String::new()));

    let file = folder.join("yote-4v1.v1.table");
    let sound = fs::read(&file).unwrap();
    let mut flipped = sound.clone();
    flipped[4096..].iter_mut().step_by(1000).for_each(|byte| *byte ^= 1);
    for damaged in [flipped, sound[..sound.len() / 2].to_vec()] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(state_of("yote-4v1", folder), "damaged");
        let (plies, said) = win_in(folder);
        assert_eq!(plies, Value::Null);
        assert_eq!(said.matches("`solvery tables build` replaces it").count(), 1, "{said}");

        assert!(tables("build yote-4v1 --threads 3", folder).out.contains("it was damaged"));
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn builds_at_the_same_time_do_the_work_once() {
    let folder = tempfile::tempdir().unwrap();
    let build = || tables("build yote-5v1", folder.path());
    let runs = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(build)).map(|run| run.join().unwrap())
    });
    assert!(runs.iter().all(|run| run.code == 0));
    assert_eq!(runs.iter().filter(|run| run.out.contains(": built")).count(), 1);
}

#[test]
fn a_build_that_cannot_be_done_says_why() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (ran, words) in [
        (tables("build chess", file.path()), "there is no table"),
        (tables("build yote-4v1", file.path()), "cannot write to"),
        (solvery("tables build", ""), "there is no folder"),
    ] {
        assert!(ran.code == 2 && ran.err.contains(words), "{}", ran.err);
    }
}
