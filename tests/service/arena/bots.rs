//! `yote bot`, and the example bot.

use std::process::{Command, Output, Stdio};

use serde_json::json;

use crate::harness::*;

const OUR_ENGINE: [&str; 3] = [env!("CARGO_BIN_EXE_solvery"), "yote", "ugi"];

fn bot(database: &Database, api: &Api, flags: &str, engine: &[&str]) -> Command {
    let mut command = database.solvery(&format!("yote bot --server {} {flags} --", api.address));
    command.args(engine).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// An engine that does this when it is asked for a move.
fn script(on_go: &str) -> String {
    format!(
        "while read word rest; do case $word in \
         ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; stop) echo bestmove a1;; esac; done"
    )
}

#[track_caller]
fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_engine_and_the_example_bot_play_a_tournament_under_their_keys() {
    let database = Database::sqlite();
    let [boss, engine, python] =
        ["boss --admin", "engine", "python"].map(|name| database.create_key(name));
    let (_server, api) = database.serve("");
    let cup = json!({ "name": "the cup", "players": ["engine", "python", "level-1"] });
    api.with_key(&boss).post(TOURNAMENTS, &cup).expect(201);

    let mut example = Command::new("python3");
    example.args(["examples/yote_arena_bot.py", &format!("http://{}", api.address), "python"]);
    example.args(["--tournament", "the cup"]).env("SOLVERY_KEY", python).env("no_proxy", "*");
    let example = example.stdout(Stdio::piped()).spawn().unwrap();
    let mut ours = database.solvery(&format!("yote bot --server {} --option Level=5", api.address));
    ours.args(["--tournament", "the cup", "--"]).args(OUR_ENGINE).env("SOLVERY_KEY", engine);

    let report = printed(ours.output().unwrap());
    assert!(report.contains("engine is rated") && report.contains("rated games: 4"), "{report}");
    assert_eq!(printed(example.wait_with_output().unwrap()).matches(" won (").count(), 4);
    assert_eq!(api.get(&format!("{TOURNAMENTS}/the%20cup"))["finished"], true);
}

#[test]
fn an_engine_is_told_the_rules() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let flags =
        "--submitter e --opponent level-1 --games 2 --rules height=9,bonus=none --option Level=4";
    let report = printed(bot(&database, &api, flags, &OUR_ENGINE).output().unwrap());
    assert_eq!(report.lines().count(), 2, "{report}");
    assert_eq!(api.get(GAMES)["games"][0]["rules"]["height"], 9);
}

#[test]
fn an_engine_that_fails_costs_one_game_and_leaves_none_open() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let flags = "--submitter e --opponent level-1 --side o";
    for (on_go, complaint) in [("echo bestmove z9", "is illegal"), ("exit", "the engine ended")] {
        let output = bot(&database, &api, flags, &["sh", "-c", &script(on_go)]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(complaint), "{output:?}");
        assert_eq!(api.get(GAMES)["games"][0]["outcome"]["reason"], "resignation");
    }

    let flags = format!("{flags} --initial-ms 1000");
    let report =
        printed(bot(&database, &api, &flags, &["sh", "-c", &script(":")]).output().unwrap());
    assert!(report.contains("ran out of time"), "{report}");

    let output = bot(&database, &api, &flags, &["true"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    for (option, complaint) in
        [("Level=9", "from 1 to 8"), ("Levle=2", "no option Levle"), ("Rules=basic", "--rules")]
    {
        let flags = format!("{flags} --option {option}");
        let output = bot(&database, &api, &flags, &OUR_ENGINE).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(complaint), "{output:?}");
    }
    assert_eq!(column(&api.get(GAMES)["games"], "status"), ["finished"; 3]);
}

#[test]
fn a_bot_that_is_stopped_withdraws_its_waiting_game() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let engine = OUR_ENGINE.join(" ");
    let mut bot =
        database.spawn(&format!("yote bot --server {} --submitter e -- {engine}", api.address));
    bot.await_log("waiting for an");
    bot.terminate();
    assert_eq!(column(&api.get(GAMES)["games"], "status"), ["aborted"]);
}
