//! `solvery GAME OPERATION --server`, held against the same command with no server.

use std::io::{BufRead, BufReader};
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::harness::*;

fn write(database: &Database, name: &str, content: impl ToString) {
    let path = database.folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, content.to_string()).unwrap();
}

fn lines_of(requests: impl IntoIterator<Item = Value>) -> String {
    requests.into_iter().map(|request| format!("{request}\n")).collect()
}

fn parts(Output { status, stdout, stderr }: Output) -> (i32, String, String) {
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Gives the exit status that both have.
#[track_caller]
fn assert_same(database: &Database, server: &str, arguments: &str) -> i32 {
    let here = parts(database.command(arguments));
    let there = parts(database.command(&format!("{arguments} --server {server}")));
    assert_eq!(here, there, "{arguments}");
    here.0
}

fn stored_jobs(database: &Database) -> i64 {
    database.sql("SELECT COUNT(*) FROM jobs").unwrap()
}

#[test]
fn output_and_exit_status_are_the_same() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let two_ways =
            json!({ "puzzle": { "rows": [1, 0, 1], "columns": [1, 0, 1], "fleet": [1, 1] } });
        write(&database, "many/a.json", puzzle(3));
        write(&database, "many/b.txt", "neither a puzzle nor JSON");
        write(&database, "many/c.jsonl", lines_of([two_ways, puzzle(40), puzzle(4)]));
        write(&database, "loop.txt", "A title\n3 2\n4 2 3\n9 5 6\n1 7 8\n");
        write(&database, "unsat.txt", "unsat");
        write(&database, "moves.txt", "My answer\nsat 0d 2l");
        write(
            &database,
            "grids.jsonl",
            lines_of(["##.", "#.#"].map(|row| with(puzzle(3), "grid", row))),
        );
        write(&database, "game.txt", "1. a3 f1 2. e5 b3");

        for (arguments, status) in [
            ("bimaru solve many/a.json", 0),
            ("bimaru solve many/b.txt", 2),
            ("bimaru solve many", 2),
            ("bimaru solve many --text", 2),
            ("bimaru verify grids.jsonl", 1),
            ("bimaru generate --seed 1 --json", 0),
            ("tile-loop solve loop.txt loop.txt", 0),
            ("tile-loop cnf loop.txt", 0),
            ("tile-loop cnf loop.txt --json", 0),
            ("tile-loop verify loop.txt moves.txt --json", 0),
            ("tile-loop verify loop.txt unsat.txt", 1),
            ("yote position game.txt", 0),
            ("yote move game.txt --depth 2 --seed 1", 0),
            ("yote move game.txt game.txt --depth 2 --seed 1", 0),
            ("penguins simulate --random-turns 3 --seed 1", 0),
        ] {
            assert_eq!(assert_same(&database, &api.address, arguments), status, "{arguments}");
        }
        write(&database, "endless.json", endless(30));
        let timed_out =
            database.command(&format!("bimaru count endless.json --server {}", api.address));
        assert_eq!(timed_out.status.code(), Some(3));
    }
}

#[test]
fn batches_fit_the_server_and_a_request_that_it_refuses_costs_no_other() {
    let database = Database::sqlite();
    let key = database.create_key("Ada");
    let (_server, api) = database.serve("--max-queue 300 --max-time-limit-ms 60000");
    let limit = |number| if number == 700 { 60_001 } else { 60_000 };
    let requests =
        (0..1100).map(|number| with(puzzle(3 + number % 7), "time_limit_ms", limit(number)));
    write(&database, "many.jsonl", lines_of(requests));

    let mut command = database.solvery("bimaru solve many.jsonl");
    let (_, here, _) = parts(command.output().unwrap());
    command.env("SOLVERY_SERVER", &api.address);
    let (status, _, said) = parts(command.output().unwrap());
    assert!(status == 2 && said.contains("needs a key in SOLVERY_KEY"), "{said}");

    let (status, there, said) = parts(command.env("SOLVERY_KEY", key).output().unwrap());
    assert!(status == 2 && said.starts_with("solvery: many.jsonl:701: /time_limit_ms: "), "{said}");
    let differ = here.lines().zip(there.lines()).map(|(here, there)| here != there);
    assert!(differ.eq((0..1100).map(|number| number == 700)));
    assert_eq!(stored_jobs(&database), 1099);
}

#[test]
fn refusals_and_cut_connections_are_retried_without_a_second_job() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let relay = Stub::start(move |heard: &Heard, connection: &mut dyn Connection| {
        let forward = || {
            let key = heard.headers.get("idempotency-key");
            let api = key.map_or(api.clone(), |key| api.with("idempotency-key", key));
            api.send(&heard.method, &heard.path, &heard.body)
        };
        match heard.number % 4 {
            0 => {
                forward();
                Ok(())
            }
            1 => reply(connection, 429, ""),
            2 => reply(connection, 503, ""),
            _ => {
                let answer = forward();
                reply(connection, answer.status, &answer.text)
            }
        }
    });
    write(&database, "one.json", puzzle(3));
    write(&database, "five.jsonl", lines_of((3..8).map(puzzle)));
    assert_same(&database, &relay.address, "bimaru solve one.json");
    assert_same(&database, &relay.address, "bimaru solve five.jsonl");
    assert_eq!(stored_jobs(&database), 6);
}

#[test]
fn a_command_that_is_told_to_end_cancels_its_jobs() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 1");
    for (count, so_far) in [(1, 1), (3, 4)] {
        write(&database, "endless.jsonl", lines_of(vec![endless(600_000); count]));
        let command =
            database.spawn(&format!("bimaru count endless.jsonl --server {}", api.address));
        eventually("the jobs are stored", || stored_jobs(&database) == so_far);
        assert!(!command.terminate().success());
        let statuses = || column(&api.get("/v1/jobs")["jobs"], "status");
        eventually("they are cancelled", || statuses().iter().all(|status| status == "cancelled"));
    }
}

#[test]
fn results_are_printed_while_later_jobs_run_and_a_cancelled_one_is_unanswered() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--workers 1");
    write(&database, "three.jsonl", lines_of([puzzle(3), endless(600_000), endless(600_000)]));
    let mut command =
        database.solvery(&format!("bimaru count three.jsonl --server {}", api.address));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("count"));

    let batch = api.get("/v1/jobs")["jobs"][0]["batch"].take();
    api.cancel(&format!("/v1/batches/{}", text(&batch)));
    assert!(lines.nth(1).unwrap().contains("before it had a result"));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_private_authority_can_be_trusted_and_a_password_is_not_printed() {
    let database = Database::sqlite();
    let (stranger, certificate) = Stub::with_tls();
    write(&database, "authority.pem", certificate);
    let url = format!("https://ada:hunter2@{}", stranger.address);
    let mut command = database.solvery(&format!("bimaru generate --seed 1 --server {url}"));
    let (_, _, said) = parts(command.output().unwrap());
    assert!(said.contains("certificate") && !said.contains("hunter2"), "{said}");

    let (_, _, said) = parts(command.env("SSL_CERT_FILE", "authority.pem").output().unwrap());
    assert!(said.contains("not as solvery does") && !said.contains("hunter2"), "{said}");
}
