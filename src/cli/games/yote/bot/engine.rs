//! Another program that speaks UGI.

use std::ffi::OsString;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::replies::ArenaGame;
use crate::cli::client::KEY_VARIABLE;
use crate::cli::games::yote::lines::read_line;
use crate::games::yote::{Colour, Rules, RulesLine};
use crate::input::text::is_blank;

const LONGEST_LINE: u64 = 1 << 20;
/// For anything but a move. An engine may have tables to load.
const PATIENCE: Duration = Duration::from_secs(30);
const TIME_TO_QUIT: Duration = Duration::from_millis(500);
/// The first words of the lines that are read. An engine may say anything else at any length.
const HEEDED: [&str; 4] = ["option", "ugiok", "readyok", "bestmove"];
const MOST_UNREAD_LINES: usize = 1024;

pub(super) struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<Vec<String>>,
    /// The rules that it plays by, if it has the option to be told.
    rules: Option<Rules>,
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
        let (sender, lines) = mpsc::sync_channel(MOST_UNREAD_LINES);
        thread::spawn(move || {
            while let Ok(Some(line)) = read_line(&mut output, LONGEST_LINE) {
                let words = line.split(is_blank).filter(|word| !word.is_empty());
                let words: Vec<_> = words.map(str::to_ascii_lowercase).collect();
                if words.first().is_some_and(|word| HEEDED.contains(&word.as_str())) {
                    _ = sender.send(words);
                }
            }
        });

        let mut engine = Self { process, input, lines, rules: None };
        engine.send("ugi")?;
        engine.expect("ugiok")?;
        for (name, value) in options {
            engine.send(&format!("setoption name {name} value {value}"))?;
        }
        Ok(engine)
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.send("uginewgame\nisready")?;
        self.expect("readyok")
    }

    /// An engine that has no such option is trusted to know the rules.
    pub fn play_by(&mut self, rules: Rules) -> Result<()> {
        if self.rules.is_none_or(|own| own == rules) {
            return Ok(());
        }
        self.rules = Some(rules);
        self.send(&format!("setoption name Rules value {}", RulesLine(rules)))?;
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

        let mut reply =
            self.wait_for("bestmove", Duration::from_millis(game.remaining_ms(side)))?;
        if reply.is_none() {
            self.send("stop")?;
            reply = self.wait_for("bestmove", PATIENCE)?;
        }
        let reply = reply.context("the engine gave no move, even after stop")?;
        reply.into_iter().nth(1).context("the engine said bestmove, but named none")
    }

    fn send(&mut self, line: &str) -> Result<()> {
        // Not the error itself, which would pass for our own output being closed.
        self.input.write_all(format!("{line}\n").as_bytes()).ok().context("the engine has ended")
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        let reply = self.wait_for(word, PATIENCE)?;
        reply.map(drop).with_context(|| {
            format!("the engine did not say {word} within {PATIENCE:?}; does it flush each line?")
        })
    }

    /// The next line that starts with `word`, unless the time passes first.
    fn wait_for(&mut self, word: &str, time: Duration) -> Result<Option<Vec<String>>> {
        let deadline = Instant::now() + time;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if line[0] == word => return Ok(Some(line)),
                Ok(line) if line.starts_with(&["option", "name", "rules"].map(String::from)) => {
                    self.rules.get_or_insert(Rules::STANDARD);
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("the engine ended before its {word}"),
            }
        }
        Ok(None)
    }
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
