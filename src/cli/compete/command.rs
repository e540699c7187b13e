//! The flags of `compete`, and its steps: wait for the set, start an attempt, run, report.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use serde_json::json;

use super::courier::{Answer, Courier, tell_of};
use super::replies::{Attempt, Set};
use super::standing::standing;
use crate::cli::client::{Client, escaped};
use crate::cli::offline::tell;
use crate::cli::programs::{Ending, Program, Run, RunFlags};
use crate::cli::progress::Bar;
use crate::contests::ContestGame;
use crate::store::new_id;

/// Requests at once, so that an answer need not wait for the verdict on the one before.
const COURIERS: usize = 3;

#[derive(Args)]
#[command(after_help = format!("{} An API key is read from SOLVERY_KEY.", Program::HELP))]
pub(in crate::cli) struct Compete {
    /// The set's name; the server's /v1/sets lists them
    set: String,
    /// The server, such as http://localhost:8080
    #[arg(long, env = "SOLVERY_SERVER", value_name = "URL")]
    server: String,
    /// The name to be ranked under. An API key's name replaces it
    #[arg(long, value_name = "NAME")]
    submitter: Option<String>,
    #[command(flatten)]
    runs: RunFlags,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Compete {
    pub fn run(self) -> Result<()> {
        let program = Program::of(self.command.iter().cloned()).expect("clap requires a command");
        // Now, since the attempt may be the entrant's only one.
        which::which(&program.path).map_err(|_| {
            anyhow!("{} is not a program that can be run from here", program.path.display())
        })?;
        let client = Client::new(&self.server)?;
        let set = wait_until_open(&client, &self.set).with_context(|| self.set.clone())?;
        let game = ContestGame::named(&set.game)?;

        let path = format!("/v1/sets/{}/attempts", set.name);
        let request = json!({ "submitter": self.submitter });
        let attempt: Attempt = client.post(&path, &request, Some(&new_id()))?;
        if attempt.submitter.is_none() {
            tell(&set.name, "with no --submitter, you share one place with all who give no name");
        }

        let race = Race {
            runs: &self.runs,
            program: &program,
            game,
            attempt: &attempt,
            deadline: Instant::now() + Duration::from_millis(set.time_limit_ms),
            bar: Bar::new(set.count),
        };
        race.run(&client).with_context(|| format!("attempt {} was broken off", attempt.id))?;
        Ok(io::stdout().write_all(standing(&client, &set, &attempt)?.as_bytes())?)
    }
}

fn wait_until_open(client: &Client, name: &str) -> Result<Set> {
    let is_preparing = |set: &Set| set.status == "preparing";
    let wait = |seconds: u32| client.get(&format!("/v1/sets/{}?wait={seconds}", escaped(name)));
    let mut set = wait(1)?;
    if is_preparing(&set) {
        tell(name, "waiting while the server prepares the set");
    }
    while is_preparing(&set) {
        set = wait(20)?;
    }
    if let Some(error) = set.error {
        bail!("the set has failed: {error}");
    }
    Ok(set)
}

/// An attempt whose clock is running.
struct Race<'a> {
    runs: &'a RunFlags,
    program: &'a Program,
    game: ContestGame,
    attempt: &'a Attempt,
    deadline: Instant,
    bar: Bar,
}

impl Race<'_> {
    fn run(self, client: &Client) -> Result<()> {
        let (sender, answers) = channel();
        let path = format!("/v1/attempts/{}/answers", self.attempt.id);
        let courier = Courier { client, path, answers: answers.into(), bar: &self.bar };
        thread::scope(|scope| {
            let couriers = [(); COURIERS].map(|()| scope.spawn(|| courier.deliver_all()));
            let ran = self.runs.in_parallel(self.attempt.puzzles.len(), |index| {
                // While answers can still come, a courier ends only if the server has failed it.
                let is_in_vain = couriers.iter().any(|courier| courier.is_finished());
                if is_in_vain { Ok(()) } else { self.solve(index, &sender) }
            });
            drop(sender);
            couriers
                .into_iter()
                .try_for_each(|courier| courier.join().expect("it does not panic"))?;
            ran.map(drop)
        })?;
        if Instant::now() >= self.deadline {
            self.bar.suspend(|| tell("the attempt", "its time is up"));
        }
        Ok(())
    }

    fn solve(&self, index: usize, answers: &Sender<Answer>) -> Result<()> {
        let Some(left) = self.deadline.checked_duration_since(Instant::now()) else {
            return Ok(());
        };
        let puzzle = self.game.read_json(&self.attempt.puzzles[index])?;
        let Run { ending, output, .. } =
            self.program.run(&puzzle.text(), self.runs.timeout.min(left))?;
        // SAT solvers, for one, give their answer with a failing exit status.
        if ending == Ending::Succeeded || !output.trim().is_empty() {
            answers.send(Answer { index, output })?;
        }
        if let Some(fault) = ending.fault() {
            tell_of(&self.bar, index, &fault);
        }
        self.bar.advance(|| ());
        Ok(())
    }
}
