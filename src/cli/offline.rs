//! `solvery GAME OPERATION`: an operation with no server and no database.

use std::io::{self, IsTerminal, Write};
use std::iter::once;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde_json::json;

use super::exit::Exit;
use super::inputs::{Input, Source};
use super::progress::Bar;
use crate::operation::{Body, Draft, Endpoint, Fields, Kind, Options, Request, Scalar, ScalarKind};
use crate::search::{Budget, Resources};

/// A day: nobody else waits for this machine, so the server's maximum does not apply.
const MAX_TIME_LIMIT_MS: u64 = 86_400_000;

pub(super) fn command(endpoint: Endpoint) -> Command {
    let entry = endpoint.operation;
    let files_help = match entry.answer_field {
        Some(_) => {
            "A puzzle and its answer as two text files, or requests as JSON; - is standard input"
        }
        None => {
            "Text, JSON or JSON Lines. - is standard input, as is none unless flags are the whole request"
        }
    };
    let files =
        Arg::new("files").value_name("FILE").num_args(0..).value_parser(value_parser!(PathBuf));
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue);
    let text = Arg::new("text").long("text").action(ArgAction::SetTrue).conflicts_with("json");
    let memory =
        Arg::new("memory-mb").long("memory-mb").value_name("N").value_parser(value_parser!(usize));
    let mut command = Command::new(entry.name)
        .about(entry.summary)
        .after_help(format!("A request as JSON:\n{}", entry.example))
        .arg(files.help(files_help))
        .arg(json.help("Print the result as JSON, whatever the input"))
        .arg(text.help("Print the result as text, whatever the input"))
        .arg(
            memory
                .default_value(Resources::DEFAULT_MEGABYTES.to_string())
                .help("The search's memory"),
        );
    if entry.answer_field.is_some() {
        let limit = Arg::new("time-limit-ms").long("time-limit-ms").value_name("N");
        command =
            command.arg(limit.value_parser(value_parser!(u64)).help("How long a check may search"));
    }
    command.args(endpoint.scalars().iter().map(flag))
}

fn flag(scalar: &Scalar) -> Arg {
    let flag = Arg::new(scalar.name.clone()).long(scalar.name.replace('_', "-"));
    let flag = flag.help(scalar.help.trim_end_matches('.').to_owned()).help_heading("Request");
    match scalar.kind {
        ScalarKind::Switch => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        ScalarKind::Number => flag.value_name("N"),
        ScalarKind::Numbers => flag.value_name("N,N…"),
        ScalarKind::Text if scalar.choices.is_empty() => flag.value_name("TEXT"),
        ScalarKind::Text => {
            flag.value_name("NAME").value_parser(scalar.choices.clone()).ignore_case(true)
        }
    }
}

pub(super) fn run(endpoint: Endpoint, matches: &ArgMatches) -> Result<Exit> {
    let given = |scalar: Scalar| Some((matches.get_one::<String>(&scalar.name)?.clone(), scalar));
    let flags = endpoint.scalars().into_iter().filter_map(given).collect();
    let run = Run { endpoint, matches, flags };
    if run.files().is_empty() && run.flags_are_the_request()? {
        let flags = Input { name: "the flags".into(), draft: Ok(Draft::default()), is_json: false };
        return run.answer_all(once(flags), || 1);
    }
    let mut sources: Vec<Source> = run.files().into_iter().map(Source::read).collect();
    if sources.is_empty() {
        sources.push(Source::read(Path::new("-")));
    }
    if let Some(pair) = run.puzzle_with_answer(&sources)? {
        return run.answer_all(once(pair), || 1);
    }
    let inputs = || sources.iter().flat_map(|source| source.inputs(endpoint));
    run.answer_all(inputs(), || inputs().count())
}

/// What a request gave.
struct Reply {
    text: String,
    /// For standard error.
    notes: Vec<String>,
    exit: Exit,
}

struct Run<'a> {
    endpoint: Endpoint,
    matches: &'a ArgMatches,
    flags: Vec<(String, Scalar)>,
}

impl Run<'_> {
    fn files(&self) -> Vec<&Path> {
        self.matches
            .get_many::<PathBuf>("files")
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .collect()
    }

    /// Otherwise standard input is read, which here could only hang.
    fn flags_are_the_request(&self) -> Result<bool> {
        let fields = self.with_flags(Fields::new())?;
        let schemas = (self.endpoint.operation.schemas)();
        let flags_suffice = !fields.is_empty() && schemas.needs_no_file(&fields);
        Ok(flags_suffice || (io::stdin().is_terminal() && schemas.has_required(&fields)))
    }

    /// The one request of `verify PUZZLE ANSWER`, if that is what the files are.
    fn puzzle_with_answer(&self, sources: &[Source]) -> Result<Option<Input>> {
        let (Some(field), [puzzle, answer]) = (self.endpoint.operation.answer_field, sources)
        else {
            return Ok(None);
        };
        let text = answer.text.as_ref().map_err(|error| anyhow!("{}: {error:#}", answer.name))?;
        if Body::is_json(text) {
            return Ok(None);
        }
        let mut puzzles = puzzle.inputs(self.endpoint);
        let Input { name, draft, .. } = puzzles.next().expect("every file has an input");
        let mut draft = draft.with_context(|| name.clone())?;
        if let Some(second) = puzzles.next() {
            bail!("{}: this is a second puzzle, but an answer is checked against one", second.name);
        }
        draft.fields.insert(field.into(), text.as_str().into());
        Ok(Some(Input { name, draft: Ok(draft), is_json: false }))
    }

    /// `count` is called only if there is a progress bar to fill.
    fn answer_all(
        &self,
        inputs: impl Iterator<Item = Input>,
        count: impl FnOnce() -> usize,
    ) -> Result<Exit> {
        let mut inputs = inputs.peekable();
        let first = inputs.next();
        let many = inputs.peek().is_some();
        let bar = Bar::new(if many && Bar::is_shown() { count() } else { 1 });

        let mut worst = Exit::Answered;
        for Input { name, draft, is_json } in first.into_iter().chain(inputs) {
            let as_json = self.prints_json(is_json);
            let reply = draft.and_then(|draft| self.answer(draft, as_json, &bar));
            worst = worst.max(reply.as_ref().map_or(Exit::BadInput, |reply| reply.exit));
            bar.advance(|| print(&name, reply, as_json, many))?;
        }
        Ok(worst)
    }

    fn with_flags(&self, mut fields: Fields) -> Result<Fields> {
        for (spelling, scalar) in &self.flags {
            scalar.set(&mut fields, spelling)?;
        }
        Ok(fields)
    }

    fn prints_json(&self, json_in: bool) -> bool {
        let asked = |flag| self.matches.get_flag(flag);
        asked("json") || (json_in && !asked("text") && !self.endpoint.operation.replies_in_text)
    }

    fn answer(&self, Draft { fields, notes }: Draft, as_json: bool, bar: &Bar) -> Result<Reply> {
        let fields = self.with_flags(fields)?;
        let mut request = Request::new(self.endpoint, Draft { fields, notes })?;
        if self.endpoint.operation.kind == Kind::Instant
            && self.endpoint.operation.answer_field.is_some()
        {
            request.options.time_limit_ms = self.matches.get_one("time-limit-ms").copied();
        }
        let maximum = match request.options.time_limit_ms {
            Some(_) => MAX_TIME_LIMIT_MS,
            None => Options::DEFAULT_MAX_TIME_LIMIT_MS,
        };
        let megabytes = *self.matches.get_one("memory-mb").expect("it has a default");
        let budget = Budget::with_megabytes(request.time_limit(maximum)?, megabytes);
        bar.watch(&budget);
        let answer = request.task.run_offline(&budget);
        let result = answer.result.get();
        let text = if as_json { format!("{result}\n") } else { request.task.write_text(result)? };
        let exit = match (answer.faulty, answer.stopped.is_none()) {
            (true, _) => Exit::Faulty,
            (false, true) => Exit::Answered,
            (false, false) => Exit::OutOfTime,
        };
        let mut notes = request.notes;
        notes.extend(answer.caveat.map(String::from));
        Ok(Reply { text, notes, exit })
    }
}

fn print(name: &str, reply: Result<Reply>, as_json: bool, many: bool) -> io::Result<()> {
    match reply {
        Ok(Reply { text, notes, .. }) => {
            notes.iter().for_each(|note| tell(name, note));
            let heading = if many && !as_json { format!("# {name}\n") } else { String::new() };
            write!(io::stdout(), "{heading}{text}")
        }
        Err(error) => {
            tell(name, &format!("{error:#}"));
            // A line for every request keeps results beside their requests.
            let line = json!({ "error": format!("{name}: {error:#}") });
            if many && as_json { writeln!(io::stdout(), "{line}") } else { Ok(()) }
        }
    }
}

/// Says something about an input on standard error, in one write, and even if that is closed.
pub(super) fn tell(name: &str, sentence: &str) {
    _ = io::stderr().write_all(format!("solvery: {name}: {sentence}\n").as_bytes());
}
