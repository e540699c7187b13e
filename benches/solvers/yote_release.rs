//! Yote against an earlier release, both as servers.
//!
//! `RELEASE` is that release's binary. The settings are those of the other matches.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Section;
use crate::support::{solvery, table_folder, tables};
use crate::yote::{Mover, move_time_ms, play_games};

pub const SECTIONS: &[Section] = &[
    ("yote/release/with-tables", with_tables),
    ("yote/release/without-tables", || against_release(Path::new(""))),
];

struct Server {
    process: Child,
    url: String,
    agent: ureq::Agent,
    _folder: TempDir,
}

impl Server {
    fn start(mut command: Command) -> Self {
        let folder = tempfile::tempdir().expect("there is room for a folder");
        let free_port = TcpListener::bind("127.0.0.1:0").and_then(|port| port.local_addr());
        let address = free_port.expect("loopback has a free port").to_string();
        command.args(["serve", "--listen", &address]).env_remove("DATABASE_URL");
        let process = command.current_dir(folder.path()).stderr(Stdio::null()).spawn();
        let process = process.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        let server = Self { process, url: format!("http://{address}"), agent, _folder: folder };
        let is_up = (0..100).any(|_| {
            std::thread::sleep(Duration::from_millis(100));
            server.agent.get(format!("{}/healthz", server.url)).call().is_ok()
        });
        assert!(is_up, "{command:?} does not answer");
        server
    }

    fn mover(&self) -> Mover<'_> {
        Box::new(|position, seed| {
            let request =
                json!({ "position": position, "seed": seed, "time_limit_ms": move_time_ms() });
            let reply = self.agent.post(format!("{}/move", self.url)).send(request.to_string());
            let text = reply.and_then(|mut reply| reply.body_mut().read_to_string());
            let job: Value = serde_json::from_str(&text.expect("it moves")).expect("it is JSON");
            job["result"]["move"].as_str().expect("a move is a string").to_owned()
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn with_tables() {
    tables("yote");
    against_release(&table_folder());
}

fn against_release(folder: &Path) {
    let Some(binary) = std::env::var_os("RELEASE") else {
        return println!("skipped: RELEASE names the binary to play against");
    };
    let binary = std::fs::canonicalize(binary).expect("RELEASE names a file");
    let release = Server::start(Command::new(binary));
    let mut command = solvery();
    command.env("SOLVERY_TABLES", folder);
    let ours = Server::start(command);
    play_games(400, "a score of 60%", || [ours.mover(), release.mover()]);
}
