//! `solvery GAME OPERATION`: an operation with no server and no database.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde_json::json;

use super::exit::Exit;
use super::inputs::{self, Input};
use super::progress::Bar;
use crate::operation::{Body, Endpoint, Fields, Kind, Options, Request, Scalar, ScalarKind};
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
        ScalarKind::Text => flag.value_name("NAME").value_parser(scalar.choices.clone()),
    }
}

pub(super) fn run(endpoint: Endpoint, matches: &ArgMatches) -> Result<Exit> {
    let given = |scalar: Scalar| Some((matches.get_one::<String>(&scalar.name)?.clone(), scalar));
    let flags = endpoint.scalars().into_iter().filter_map(given).collect();
    let run = Run { endpoint, matches, flags };
    let inputs = run.inputs()?;
    let many = inputs.len() > 1;
    let bar = Bar::new(inputs.len());
    let mut worst = Exit::Answered;
    for Input { name, body } in inputs {
        let as_json = run.prints_json(body.as_ref().ok());
        let answer = body.and_then(|body| run.answer(body, as_json, &bar));
        worst = worst.max(answer.as_ref().map_or(Exit::BadInput, |(_, exit)| *exit));
        bar.advance(|| match answer {
            Ok((text, _)) if many && !as_json => write!(io::stdout(), "# {name}\n{text}"),
            Ok((text, _)) => write!(io::stdout(), "{text}"),
            Err(error) => {
                eprintln!("solvery: {name}: {error:#}");
                // A line for every request keeps results beside their requests.
                let line = json!({ "error": format!("{name}: {error:#}") });
                if many && as_json { writeln!(io::stdout(), "{line}") } else { Ok(()) }
            }
        })?;
    }
    Ok(worst)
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

    fn inputs(&self) -> Result<Vec<Input>> {
        let files = self.files();
        if files.is_empty() {
            return self.without_files();
        }
        let mut inputs = inputs::read(files[0]);
        if let (Some(field), [_, answer], [Input { body: Ok(body), .. }]) =
            (self.endpoint.operation.answer_field, &files[..], &mut inputs[..])
        {
            let text = inputs::read_text(answer).with_context(|| inputs::name_of(answer))?;
            if !text.trim_start().starts_with('{') {
                let puzzle = std::mem::replace(body, Body::Json(Fields::new()));
                let mut fields =
                    puzzle.into_fields(self.endpoint).with_context(|| inputs::name_of(files[0]))?;
                fields.insert(field.into(), text.into());
                *body = Body::Read(fields);
                return Ok(inputs);
            }
        }
        inputs.extend(files[1..].iter().flat_map(|file| inputs::read(file)));
        Ok(inputs)
    }

    /// Standard input, unless the flags are the whole request and reading could only hang.
    fn without_files(&self) -> Result<Vec<Input>> {
        let fields = self.with_flags(Fields::new())?;
        let schemas = (self.endpoint.operation.schemas)();
        let flags_suffice = !fields.is_empty() && schemas.needs_no_file(&fields);
        if flags_suffice || (io::stdin().is_terminal() && schemas.has_required(&fields)) {
            return Ok(vec![Input {
                name: "the flags".into(),
                body: Ok(Body::Read(Fields::new())),
            }]);
        }
        Ok(inputs::read(Path::new("-")))
    }

    fn with_flags(&self, mut fields: Fields) -> Result<Fields> {
        for (spelling, scalar) in &self.flags {
            scalar.set(&mut fields, spelling)?;
        }
        Ok(fields)
    }

    fn prints_json(&self, body: Option<&Body>) -> bool {
        let asked = |flag| self.matches.get_flag(flag);
        let json_in = matches!(body, None | Some(Body::Json(_)));
        asked("json") || (json_in && !asked("text") && !self.endpoint.operation.replies_in_text)
    }

    fn answer(&self, body: Body, as_json: bool, bar: &Bar) -> Result<(String, Exit)> {
        let mut request =
            Request::new(self.endpoint, self.with_flags(body.into_fields(self.endpoint)?)?)?;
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
        Ok((text, exit))
    }
}
