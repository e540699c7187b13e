//! The requests that files and standard input hold.

use std::fs::File;
use std::io::{self, Read};
use std::iter::once;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use crate::input::text::{self, Line};
use crate::input::{Reading, only};
use crate::operation::{Body, Draft, Endpoint, Fields, dataset, fields_of};

const LARGEST_FILE_MEGABYTES: u64 = 256;

/// One request, or why it could not be read.
pub(super) struct Input {
    /// The file, with the line if it holds many.
    pub name: String,
    pub draft: Result<Draft>,
    /// Whether it came as JSON, which is answered in JSON.
    pub is_json: bool,
}

type Inputs<'a> = Box<dyn Iterator<Item = Input> + 'a>;

/// The text of a file; `-` is standard input.
pub(super) fn read_text(path: &Path) -> Result<String> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take((LARGEST_FILE_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE_MEGABYTES << 20 {
        bail!("a file may hold up to {LARGEST_FILE_MEGABYTES} MB");
    }
    Ok(Body::decode(&bytes)?.into_owned())
}

/// A file. Its requests are read one at a time, since as fields they take far more memory.
pub(super) struct Source {
    pub name: String,
    pub text: Result<String>,
}

impl Source {
    pub fn read(path: &Path) -> Self {
        let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
        Self { name, text: read_text(path) }
    }

    /// Whether it can be read, and is neither JSON nor JSON Lines.
    pub fn is_text(&self) -> bool {
        self.text.as_ref().is_ok_and(|text| !Body::is_json(text) && !is_json_lines(text))
    }

    /// There is always at least one.
    pub fn inputs(&self, endpoint: Endpoint) -> Inputs<'_> {
        let text = match &self.text {
            Ok(text) => text,
            Err(error) => return self.whole(Err(anyhow!("{error:#}")), true),
        };
        if text.trim_start().is_empty() {
            return self.whole(Ok(Draft::default()), false);
        }
        match Body::is_json(text).then(|| Body::parse(text)) {
            Some(Ok(object)) => self.in_object(object, endpoint),
            _ if is_json_lines(text) => self.in_json_lines(text, endpoint),
            Some(Err(broken)) => self.whole(Err(broken.into()), true),
            None => self.in_text(text, endpoint),
        }
    }

    fn whole(&self, draft: Result<Draft>, is_json: bool) -> Inputs<'_> {
        Box::new(once(Input { name: self.name.clone(), draft, is_json }))
    }

    fn in_object(&self, object: Body, endpoint: Endpoint) -> Inputs<'_> {
        let Some(puzzles) = object.as_json().and_then(dataset::puzzles) else {
            return self.whole(draft_of(object, endpoint), true);
        };
        let named = |(name, text): (&str, &str)| {
            (format!("{}:{}", self.name, name.escape_debug()), text.to_owned())
        };
        let puzzles: Vec<_> = puzzles.into_iter().map(named).collect();
        Box::new(puzzles.into_iter().map(move |(name, text)| {
            let read = endpoint.read(&text).and_then(only);
            let draft = read.map(|(fields, notes)| Draft { fields, notes });
            Input { name, draft: draft.map_err(Into::into), is_json: true }
        }))
    }

    fn in_json_lines<'a>(&'a self, text: &'a str, endpoint: Endpoint) -> Inputs<'a> {
        Box::new(json_lines(text).map(move |line| {
            let fields = serde_json::from_str(line.text).context("this line is not a JSON object");
            let draft = fields.and_then(|fields| draft_of(Body::Json(fields), endpoint));
            Input { name: format!("{}:{}", self.name, line.number), draft, is_json: true }
        }))
    }

    fn in_text<'a>(&'a self, text: &'a str, endpoint: Endpoint) -> Inputs<'a> {
        let mut readings = match endpoint.read(text) {
            Ok(readings) => readings.peekable(),
            Err(fault) => return self.whole(Err(fault.into()), false),
        };
        let mut has_many = false;
        Box::new(std::iter::from_fn(move || {
            let Reading { line, item, notes } = readings.next()?;
            has_many |= readings.peek().is_some();
            let name = if has_many { format!("{}:{line}", self.name) } else { self.name.clone() };
            let draft = item.map(|fields| Draft { fields, notes });
            Some(Input { name, draft: draft.map_err(Into::into), is_json: false })
        }))
    }
}

/// Of a result that makes a puzzle, such as that of `generate`, only the puzzle is a request.
fn draft_of(object: Body, endpoint: Endpoint) -> Result<Draft> {
    let is_result =
        |fields: &&Fields| ["outcome", "puzzle"].iter().all(|name| fields.contains_key(*name));
    let Some(result) = object.as_json().filter(is_result) else {
        return Ok(object.into_draft(endpoint)?);
    };
    let puzzle = &result["puzzle"];
    ensure!(
        !puzzle.is_null(),
        "this is a result that made no puzzle; its outcome is {}",
        result["outcome"]
    );
    Ok(fields_of("puzzle", puzzle).into())
}

/// A `#` starts a comment only at the start of a line, since JSON may have one in a string.
fn json_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text::lines(text).raw().map(|line| Line { text: text::trim(line.raw), ..line });
    lines.filter(|line| !line.text.starts_with('#'))
}

/// A broken object over many lines has indented or unfinished ones; JSON Lines has neither.
fn is_json_lines(text: &str) -> bool {
    let is_object =
        |line: Line| Body::is_json(line.text) && serde_json::from_str::<Value>(line.text).is_ok();
    json_lines(text).next().is_some_and(is_object)
        || (json_lines(text).all(|line| Body::is_json(line.text))
            && json_lines(text).any(is_object))
}
