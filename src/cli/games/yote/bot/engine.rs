//! Another program that speaks UGI.

use std::ffi::OsString;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::replies::ArenaGame;
use crate::cli::client::KEY_VARIABLE;
use crate::cli::games::yote::lines::read_ugi_line;
use crate::cli::remarks::tell;
use crate::games::yote::{Colour, Rules, RulesLine};

/// For anything but a move. An engine may have tables to load.
const PATIENCE: Duration = Duration::from_secs(30);
/// The server reports whole milliseconds, so a clock can outlast what it says.
const CLOCK_SLACK: Duration = Duration::from_millis(20);
const TIME_TO_QUIT: Duration = Duration::from_millis(500);
/// How the lines that are read start. An engine may say anything else, as often as it likes.
const HEEDED: [&str; 5] = ["option name", "info string", "ugiok", "readyok", "bestmove"];
const MOST_KEPT_LINES: usize = 1024;

pub(super) struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// The names of those that it lists, in lower case.
    options: Vec<String>,
    rules: Rules,
}

impl Engine {
    /// `options` are names and values.
    pub fn start(command: &[OsString], options: &[(String, String)]) -> Result<Self> {
        let (program, arguments) = command.split_first().expect("clap requires a command");
        let mut process = Command::new(program)
            .args(arguments)
            // The engine has no use for the key.
            .env_remove(KEY_VARIABLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let input = process.stdin.take().expect("it is piped");
        let mut output = BufReader::new(process.stdout.take().expect("it is piped"));
        let (sender, lines) = mpsc::sync_channel(MOST_KEPT_LINES);
        thread::spawn(move || {
            while let Ok(Some(line)) = read_ugi_line(&mut output) {
                if HEEDED.iter().any(|start| line.starts_with(start)) {
                    _ = sender.send(line);
                }
            }
        });

        let mut engine =
            Self { process, input, lines, options: Vec::new(), rules: Rules::STANDARD };
        engine.send("ugi")?;
        engine.options =
            engine.expect("ugiok")?.iter().filter_map(|line| option_name(line)).collect();
        for (name, value) in options {
            engine.set_option(name, value)?;
        }
        Ok(engine)
    }

    fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|listed| listed.eq_ignore_ascii_case(name))
    }

    /// A slip must not be found out only after rated games. The protocol has no refusal, so what
    /// the engine says is passed on, and is taken for one if it starts with `error`.
    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        ensure!(self.has_option(name), "the engine has no option {name}, only {:?}", self.options);
        self.send(&format!("setoption name {name} value {value}\nisready"))?;
        for line in self.expect("readyok")? {
            let Some(remark) = line.strip_prefix("info string ") else { continue };
            ensure!(!remark.starts_with("error"), "the engine refused {name}={value}: {remark}");
            tell("the engine", remark);
        }
        Ok(())
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.send("uginewgame\nisready")?;
        self.expect("readyok").map(drop)
    }

    /// An engine that has no such option is trusted to know the rules.
    pub fn play_by(&mut self, rules: Rules) -> Result<()> {
        if std::mem::replace(&mut self.rules, rules) == rules {
            return Ok(());
        }
        if !self.has_option("Rules") {
            tell(
                "the engine",
                &format!("it has no option Rules, so is not told: {}", RulesLine(rules)),
            );
            return Ok(());
        }
        self.set_option("Rules", &RulesLine(rules).to_string())?;
        self.new_game()
    }

    /// An engine that outlasts its clock is stopped, and its move then comes too late.
    pub fn choose(&mut self, game: &ArenaGame, side: Colour) -> Result<String> {
        let moves = if game.moves.is_empty() { "" } else { " moves " };
        self.send(&format!("position startpos{moves}{}", game.moves.join(" ")))?;
        let [first, second] = [Colour::O, Colour::X].map(|side| game.remaining_ms(side));
        let increment = game.clock.increment_ms;
        self.send(&format!(
            "go p1time {first} p2time {second} p1inc {increment} p2inc {increment}"
        ))?;

        let clock = Duration::from_millis(game.remaining_ms(side));
        let mut reply = self.wait_for("bestmove", clock + CLOCK_SLACK)?;
        if reply.is_none() {
            self.send("stop")?;
            reply = self.wait_for("bestmove", PATIENCE)?;
        }
        let said = reply.context("the engine gave no move, even after stop")?;
        let played = said.last().and_then(|line| line.split(' ').nth(1));
        played.map(String::from).context("the engine said bestmove, but named none")
    }

    fn send(&mut self, line: &str) -> Result<()> {
        // Not the error itself, which would pass for our own output being closed.
        self.input.write_all(format!("{line}\n").as_bytes()).ok().context("the engine has ended")
    }

    fn expect(&mut self, word: &str) -> Result<Vec<String>> {
        let reply = self.wait_for(word, PATIENCE)?;
        reply.with_context(|| {
            format!("the engine did not say {word} within {PATIENCE:?}; does it flush each line?")
        })
    }

    /// What it says up to a line that starts with `word`, unless the time passes first.
    fn wait_for(&mut self, word: &str, time: Duration) -> Result<Option<Vec<String>>> {
        let deadline = Instant::now() + time;
        let mut said = Vec::new();
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if line.split(' ').next() == Some(word) => {
                    said.push(line);
                    return Ok(Some(said));
                }
                Ok(line) if said.len() < MOST_KEPT_LINES => said.push(line),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("the engine ended before its {word}"),
            }
        }
        Ok(None)
    }
}

fn option_name(line: &str) -> Option<String> {
    let rest = line.strip_prefix("option name ")?;
    Some(rest.split_once(" type ").map_or(rest, |(name, _)| name).to_owned())
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.send("quit");
        // Its output ends when it does.
        _ = self.wait_for("", TIME_TO_QUIT);
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
