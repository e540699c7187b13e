//! The real binary, as a server, a worker or a command.

use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Output};

use super::{Api, Database, eventually};

/// Killed when dropped.
pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Database {
    pub fn solvery(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_solvery"));
        command
            .args(arguments.split_whitespace())
            .env("DATABASE_URL", &self.url)
            .env("SOLVERY_TABLES", "")
            .env_remove("RUST_LOG")
            .env_remove("SOLVERY_SERVER")
            .env_remove("SOLVERY_KEY");
        command.current_dir(self.folder.path());
        command
    }

    pub fn command(&self, arguments: &str) -> Output {
        self.solvery(arguments).output().unwrap()
    }

    pub fn create_key(&self, name: &str) -> String {
        String::from_utf8(self.command(&format!("keys create {name}")).stdout)
            .unwrap()
            .trim()
            .to_owned()
    }

    pub fn spawn(&self, arguments: &str) -> Process {
        self.start(&mut self.solvery(arguments))
    }

    pub fn serve(&self, flags: &str) -> (Process, Api) {
        self.serve_with(flags, &[])
    }

    pub fn serve_with(&self, flags: &str, variables: &[(&str, &str)]) -> (Process, Api) {
        let mut command = self.solvery(&format!("serve --listen 127.0.0.1:0 {flags}"));
        let mut server = self.start(command.envs(variables.iter().copied()));
        let address = server.await_log("listening on http://");
        (server, Api::new(&address))
    }

    fn start(&self, command: &mut Command) -> Process {
        let log = self.folder.path().join(format!("{:x}.log", fastrand::u64(..)));
        let child = command.stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap();
        Process { child, log }
    }
}

impl Process {
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// Gives the rest of the log's line, or of its JSON string, after `words`.
    pub fn await_log(&mut self, words: &str) -> String {
        let mut rest = None;
        eventually(words, || {
            assert!(self.child.try_wait().unwrap().is_none(), "it exited: {}", self.log());
            rest = self
                .log()
                .split_once(words)
                .and_then(|(_, rest)| Some(rest.split_once(['\n', '"'])?.0.to_owned()));
            rest.is_some()
        });
        rest.unwrap()
    }

    /// One of the files in which Linux describes the process.
    pub fn read_proc(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.child.id())).unwrap()
    }

    /// The most that has been resident.
    pub fn peak_megabytes(&self) -> usize {
        let status = self.read_proc("status");
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<usize>().unwrap() / 1024
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn terminate(mut self) -> ExitStatus {
        self.signal("TERM");
        self.child.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if std::thread::panicking() {
            println!("{}", self.log());
        }
    }
}
