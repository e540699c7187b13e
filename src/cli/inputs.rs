//! The requests that files and standard input hold.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::input::text;
use crate::operation::Body;

const LARGEST_FILE_MEGABYTES: u64 = 256;

/// One request, or why it could not be read.
pub(super) struct Input {
    /// The file, with the line if it holds many.
    pub name: String,
    pub body: Result<Body>,
}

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

pub(super) fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// A file's requests: one, or one a line if it is JSON Lines.
pub(super) fn read(path: &Path) -> Vec<Input> {
    let name = name_of(path);
    let text = match read_text(path) {
        Ok(text) => text,
        Err(error) => return vec![Input { name, body: Err(error) }],
    };
    let lines = || {
        text::raw_lines(&text).filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    };
    let whole = Body::parse(&text);
    let is_object =
        |line: text::Line| serde_json::from_str(line.text).is_ok_and(|v: Value| v.is_object());
    // A broken object over many lines has indented or unfinished ones; JSON Lines has neither.
    let json_lines = !matches!(whole, Ok(Body::Json(_)))
        && lines().any(is_object)
        && (lines().next().is_some_and(is_object)
            || lines().all(|line| line.text.starts_with('{')));
    if !json_lines {
        return vec![Input { name, body: whole.map_err(Into::into) }];
    }
    let input = |line: text::Line| Input {
        name: format!("{name}:{}", line.number),
        body: serde_json::from_str(line.text)
            .map(Body::Json)
            .context("this line is not a JSON object"),
    };
    lines().map(input).collect()
}
