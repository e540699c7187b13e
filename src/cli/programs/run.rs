//! One run of a program on one puzzle. Whatever the program does, the run ends on time.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
#[cfg(unix)]
use rustix::io::Errno;
use tempfile::NamedTempFile;

use super::process_tree::ProcessTree;
use crate::input::text;
use crate::search::MEGABYTE;

/// Above the longest answer that can be checked.
const MOST_OUTPUT_MEGABYTES: usize = 4;
/// How much of the end of standard error is kept, to explain a crash.
const LAST_WORDS_BYTES: usize = 200;
/// For what a program printed before it exited. Only a child that could not be ended uses it up.
const DRAIN_WAIT: Duration = Duration::from_secs(2);
/// The argument that stands for the puzzle's file.
const PLACEHOLDER: &str = "{}";

#[derive(Clone)]
pub(in crate::cli) struct Program {
    pub path: OsString,
    arguments: Vec<OsString>,
}

pub(in crate::cli) struct Run {
    pub ending: Ending,
    /// Empty if the program was ended by us.
    pub output: String,
    pub time: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Ending {
    Succeeded,
    /// It did not start, or had a failing exit status, as this sentence says.
    Failed(String),
    TimedOut,
    PrintedTooMuch,
}

impl Ending {
    /// What went wrong, if anything did.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Succeeded => None,
            Self::Failed(sentence) => Some(sentence.clone()),
            Self::TimedOut => Some("the program ran out of time".into()),
            Self::PrintedTooMuch => {
                Some(format!("the program printed more than {MOST_OUTPUT_MEGABYTES} MiB"))
            }
        }
    }
}

impl Run {
    fn without_output(ending: Ending, time: Duration) -> Self {
        Self { ending, output: String::new(), time }
    }
}

enum Event {
    Output(Vec<u8>),
    ErrorOutput(Vec<u8>),
    Exited(io::Result<ExitStatus>, Instant),
}

impl Program {
    pub const HELP: &str = "A program is started once for each puzzle, with no shell and no \
        sandbox. It reads the puzzle from standard input or, if an argument is {}, from the file \
        whose path is put there. Its standard output is its answer.";

    /// `None` if there are no words.
    pub fn of(mut words: impl Iterator<Item = OsString>) -> Option<Self> {
        Some(Self { path: words.next()?, arguments: words.collect() })
    }

    /// An error is ours, such as a full disk, and never the program's.
    pub fn run(&self, puzzle: &str, timeout: Duration) -> Result<Run> {
        // A file, unlike a pipe, needs nobody to fill it while the program runs.
        let file = file_of(puzzle).context("cannot write the puzzle to a temporary file")?;
        match ProcessTree::start(&mut self.command(&file)?, file.path()) {
            Ok((child, tree)) => Ok(watch(&events_of(child), tree, timeout)),
            Err(error) if is_shortage(&error) => {
                Err(error).context("this machine has no room for another program; try fewer --jobs")
            }
            Err(error) => {
                let sentence =
                    format!("{} cannot be started: {}", self.path.display(), self.explain(&error));
                Ok(Run::without_output(Ending::Failed(sentence), Duration::ZERO))
            }
        }
    }

    /// The system says "no such file" of a script's interpreter too.
    fn explain(&self, error: &io::Error) -> String {
        if error.kind() == io::ErrorKind::NotFound && Path::new(&self.path).is_file() {
            return "its #! line names no program, perhaps through a Windows line ending, or its \
                    name needs ./ in front"
                .into();
        }
        error.to_string()
    }

    fn command(&self, puzzle: &NamedTempFile) -> io::Result<Command> {
        let mut command = Command::new(&self.path);
        for argument in &self.arguments {
            command.arg(if argument == PLACEHOLDER { puzzle.path().as_os_str() } else { argument });
        }
        let reads_the_file = self.arguments.iter().any(|argument| argument == PLACEHOLDER);
        command.stdin(if reads_the_file { Stdio::null() } else { puzzle.reopen()?.into() });
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        // They hold our key and our database's password.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"SOLVERY_") {
                command.env_remove(name);
            }
        }
        Ok(command)
    }
}

/// Of processes, memory or open files.
fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(Errno::MFILE | Errno::NFILE) = Errno::from_io_error(error) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

fn file_of(puzzle: &str) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().prefix("puzzle-").suffix(".txt").tempfile()?;
    file.write_all(puzzle.as_bytes())?;
    Ok(file)
}

/// The channel closes once the program has exited and both its pipes are empty.
fn events_of(mut child: Child) -> Receiver<Event> {
    let (sender, events) = sync_channel(16);
    forward(child.stdout.take().expect("it is piped"), Event::Output, sender.clone());
    forward(child.stderr.take().expect("it is piped"), Event::ErrorOutput, sender.clone());
    thread::spawn(move || sender.send(Event::Exited(child.wait(), Instant::now())));
    events
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(event(buffer[..length].to_vec())).is_ok()
        {}
    });
}

fn watch(events: &Receiver<Event>, tree: ProcessTree, timeout: Duration) -> Run {
    let started = tree.started;
    let mut tree = Some(tree);
    let mut deadline = started + timeout;
    let mut output = Vec::new();
    let mut last_words = Vec::new();
    let mut exit = None;
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(event) = events.recv_timeout(left)
    {
        match event {
            Event::Output(bytes) => output.extend(bytes),
            Event::ErrorOutput(bytes) => {
                last_words.extend(bytes);
                last_words.drain(..last_words.len().saturating_sub(LAST_WORDS_BYTES));
            }
            Event::Exited(status, at) => {
                exit = Some((status, at - started));
                // Children that it left would hold the pipes open.
                drop(tree.take());
                deadline = Instant::now() + DRAIN_WAIT;
            }
        }
        if output.len() > MOST_OUTPUT_MEGABYTES * MEGABYTE {
            return Run::without_output(Ending::PrintedTooMuch, started.elapsed());
        }
    }
    let Some((status, time)) = exit else { return Run::without_output(Ending::TimedOut, timeout) };
    let output = text::decode(&output).unwrap_or_else(|| String::from_utf8_lossy(&output));
    Run { ending: ending_of(status, &last_words), output: output.into_owned(), time }
}

fn ending_of(status: io::Result<ExitStatus>, last_words: &[u8]) -> Ending {
    let how = match status {
        Ok(status) if status.success() => return Ending::Succeeded,
        Ok(status) => status.to_string(),
        Err(error) => error.to_string(),
    };
    let last_words = String::from_utf8_lossy(last_words);
    Ending::Failed(match last_words.trim_end().lines().next_back() {
        Some(line) => format!("the program failed ({how}), saying {line:?}"),
        None => format!("the program failed ({how})"),
    })
}
