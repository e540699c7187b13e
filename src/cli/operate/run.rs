//! From a command's files and flags to its requests, and the choice of where they run.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ArgMatches;

use super::answerer::{Answerer, Outcome, Question, outcome_of};
use super::flags::reads_tables;
use super::in_order::InOrder;
use super::local::{Local, Work};
use super::printer::{Origin, Printer, exit_of, print_alone};
#[cfg(feature = "service")]
use super::remote::Remote;
use crate::cli::exit::Exit;
use crate::cli::files::Files;
use crate::cli::inputs::{Input, Source};
use crate::cli::progress::Bar;
use crate::cli::table_folder::TableFolder;
use crate::operation::{Body, Draft, Endpoint, Fields, Format, Scalar};
use crate::search::{Resources, cores};

pub(in crate::cli) fn run(endpoint: Endpoint, matches: &ArgMatches) -> Result<Exit> {
    let run = Run::new(endpoint, matches)?;
    let arguments: Vec<&PathBuf> = matches.get_many("files").into_iter().flatten().collect();
    if arguments.is_empty() && run.flags_are_the_request()? {
        let name = "the flags".into();
        return run.answer_one(Input { name, draft: Ok(Draft::default()), is_json: false });
    }

    let files = Files::named_by(arguments)?;
    let mut sources = files.sources();
    let first_two: Vec<Source> = sources.by_ref().take(2).collect();
    if !files.has_folder && files.count() <= 2 {
        if let [only] = &first_two[..] {
            return run.answer_file(only);
        }
        if let Some(pair) = run.puzzle_with_answer(&first_two)? {
            return run.answer_one(pair);
        }
    }
    let starts_in_text = first_two.iter().any(Source::is_text);
    run.answer_files(first_two.into_iter().chain(sources), files.count(), !starts_in_text)
}

struct Run<'a> {
    endpoint: Endpoint,
    matches: &'a ArgMatches,
    flags: Vec<(String, Scalar)>,
    local: Local,
    #[cfg(feature = "service")]
    remote: Option<Remote>,
}

impl<'a> Run<'a> {
    fn new(endpoint: Endpoint, matches: &'a ArgMatches) -> Result<Self> {
        // Not every operation has every flag.
        let text = |id: &str| matches.try_get_one::<String>(id).ok().flatten();
        let server = text("server").filter(|url| !url.is_empty());
        ensure!(server.is_some() || text("webhook").is_none(), "--webhook needs --server");

        let given = |scalar: Scalar| Some((text(&scalar.name)?.clone(), scalar));
        let megabytes = *matches.get_one("memory-mb").expect("it has a default");
        let check_limit = endpoint.required_answer().and_then(|_| matches.get_one("time-limit-ms"));
        let tables = reads_tables(endpoint).then(|| TableFolder::named_in(matches)).flatten();
        let local = Local {
            endpoint,
            resources: Resources::with_megabytes(megabytes).with_tables(tables),
            jobs: 1,
            check_limit_ms: check_limit.copied(),
        };
        Ok(Self {
            endpoint,
            matches,
            flags: endpoint.scalars().into_iter().filter_map(given).collect(),
            #[cfg(feature = "service")]
            remote: server.map(|url| Remote::connect(url, local.clone())).transpose()?,
            local,
        })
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
        let is_puzzle = || answer.inputs(self.endpoint).any(|input| input.draft.is_ok());
        let needs_answer = self.endpoint.required_answer().is_some();
        if Body::is_json(text) || (!needs_answer && is_puzzle()) {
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

    fn answer_one(&self, input: Input) -> Result<Exit> {
        let Question { origin, draft } = self.question(input, None);
        let reply = outcome_of(draft, |draft| self.outcome_of_one(draft, origin.format))?;
        print_alone(&origin, &reply)?;
        Ok(exit_of(&reply))
    }

    fn answer_file(&self, source: &Source) -> Result<Exit> {
        let mut inputs = source.inputs(self.endpoint).peekable();
        let first = inputs.next().expect("every file has an input");
        if inputs.peek().is_none() {
            return self.answer_one(first);
        }
        let mut printer = Printer::new(self.count_for_bar(source));
        let mut answerer = self.answerer();
        for input in [first].into_iter().chain(inputs) {
            answerer.ask(self.question(input, None), &mut printer)?;
        }
        answerer.finish(&mut printer)?;
        Ok(printer.worst)
    }

    /// A file that cannot be read is answered like the one before, so a run of text has no JSON.
    fn answer_files(
        &self,
        sources: impl Iterator<Item = Source>,
        count: usize,
        mut is_json: bool,
    ) -> Result<Exit> {
        let mut printer = Printer::new(count);
        let mut answerer = self.answerer();
        for source in sources {
            printer.bar.add_inputs(self.count_for_bar(&source) - 1);
            let file = Arc::from(source.name.as_str());
            for input in source.inputs(self.endpoint) {
                if source.text.is_ok() {
                    is_json = input.is_json;
                }
                answerer
                    .ask(self.question(Input { is_json, ..input }, Some(&file)), &mut printer)?;
            }
        }
        answerer.finish(&mut printer)?;
        Ok(printer.worst)
    }

    /// Counting means reading the requests twice, so it is done only for a bar that is seen.
    fn count_for_bar(&self, source: &Source) -> usize {
        if Bar::is_shown() { source.inputs(self.endpoint).count() } else { 1 }
    }

    fn outcome_of_one(&self, draft: Draft, format: Format) -> Outcome {
        #[cfg(feature = "service")]
        if let Some(remote) = &self.remote {
            return remote.answer_one(draft, format);
        }
        Ok(self.local.read(draft, format).map(Work::run_with_bar))
    }

    fn answerer(&self) -> Box<dyn Answerer> {
        let jobs = self.jobs();
        #[cfg(feature = "service")]
        if let Some(remote) = &self.remote {
            return remote.answerer(jobs);
        }
        let local = Local { jobs, ..self.local.clone() };
        let answer = move |draft, format| Ok(local.read(draft, format).map(Work::run));
        Box::new(InOrder::new(jobs, answer))
    }

    fn jobs(&self) -> usize {
        if let Some(&jobs) = self.matches.get_one::<u16>("jobs") {
            return jobs.into();
        }
        // A value that is no number is refused with each request.
        let threads = self.matches.try_get_one::<String>("threads").ok().flatten();
        let threads = threads.and_then(|threads| threads.parse().ok()).unwrap_or(1);
        cores() / usize::clamp(threads, 1, cores())
    }

    fn question(&self, input: Input, file: Option<&Arc<str>>) -> Question {
        let Input { name, draft, is_json } = input;
        let draft = draft.and_then(|Draft { fields, notes }| {
            Ok(Draft { fields: self.with_flags(fields)?, notes })
        });
        Question {
            origin: Origin { name, file: file.cloned(), format: self.format(is_json) },
            draft,
        }
    }

    fn with_flags(&self, mut fields: Fields) -> Result<Fields> {
        for (spelling, scalar) in &self.flags {
            scalar.set(&mut fields, spelling)?;
        }
        Ok(fields)
    }

    fn format(&self, is_json: bool) -> Format {
        let asked = |flag| self.matches.get_flag(flag);
        let follows_input = !asked("text") && !self.endpoint.operation.replies_in_text;
        if asked("json") || (is_json && follows_input) { Format::Json } else { Format::Text }
    }
}
