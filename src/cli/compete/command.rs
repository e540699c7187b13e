//! The flags of `compete`, and its steps: wait for the set, start an attempt, run, report.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::json;

use super::replies::Attempt;
use super::running::RunningAttempt;
use super::standing::standing;
use crate::cli::client::{Client, ServerFlag};
use crate::cli::programs::{Program, RunFlags};
use crate::cli::progress::Bar;
use crate::cli::remarks::tell;
use crate::cli::remote_set::Set;
use crate::contests::ContestGame;
use crate::http::escaped;
use crate::store::new_id;

#[derive(Args)]
#[command(after_help = Program::HELP)]
pub(in crate::cli) struct Compete {
    /// The set's name; the server's /v1/sets lists them
    set: String,
    #[command(flatten)]
    server: ServerFlag,
    /// The name to be ranked under. An API key's name replaces it
    #[arg(long, value_name = "NAME")]
    submitter: Option<String>,
    /// Go on with this attempt, whose clock has run meanwhile, instead of starting one
    #[arg(long, value_name = "ID")]
    attempt: Option<String>,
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
            anyhow!("{} is not found, or is not executable", program.path.display())
        })?;
        let client = self.server.connect()?;
        let set = Set::once_prepared(&client, &self.set)?;
        if let Some(error) = &set.error {
            bail!("{} has failed: {error}", set.name);
        }
        let game = ContestGame::named(&set.game)?;

        let attempt = match &self.attempt {
            Some(id) => resume(&client, &set, id)?,
            None => start(&client, &set, self.submitter.as_deref())?,
        };
        let running = RunningAttempt {
            runs: &self.runs,
            program: &program,
            game,
            attempt: &attempt,
            deadline: Instant::now() + Duration::from_millis(set.time_limit_ms),
            bar: Bar::new(set.count),
        };
        running.run(&client).with_context(|| format!("attempt {} was broken off", attempt.id))?;
        Ok(io::stdout().write_all(standing(&client, &set, &attempt)?.as_bytes())?)
    }
}

fn start(client: &Client, set: &Set, submitter: Option<&str>) -> Result<Attempt> {
    let path = format!("/v1/sets/{}/attempts", set.name);
    let attempt: Attempt =
        client.post(&path, &json!({ "submitter": submitter }), Some(&new_id()))?;
    if attempt.submitter.is_none() {
        tell(&set.name, "with no --submitter, you share one place with all who give no name");
    }
    if set.max_attempts.is_some() {
        let advice =
            format!("attempts are limited; to go on with this one, add --attempt {}", attempt.id);
        tell(&set.name, &advice);
    }
    Ok(attempt)
}

fn resume(client: &Client, set: &Set, id: &str) -> Result<Attempt> {
    let attempt: Attempt = client.get(&format!("/v1/attempts/{}", escaped(id)))?;
    ensure!(attempt.set == set.name, "that is an attempt at {}, not at {}", attempt.set, set.name);
    ensure!(!attempt.finished, "that attempt has all its answers, or its time is up");
    Ok(attempt)
}
