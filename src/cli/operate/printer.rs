//! Printing each request's result, and keeping the worst outcome.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use crate::cli::exit::Exit;
use crate::cli::progress::Bar;
use crate::cli::remarks::tell;
use crate::operation::{Format, Printout};

/// Where a request came from, and how its result is written.
pub(super) struct Origin {
    /// The file, with the line if it holds many.
    pub name: String,
    /// Only if the command has many files.
    pub file: Option<Arc<str>>,
    pub format: Format,
}

/// What a request gave.
pub(super) struct Reply {
    pub printout: Printout,
    /// What was skipped in its text.
    pub notes: Vec<String>,
}

/// A server's job that ended with nothing known.
#[derive(Debug, thiserror::Error)]
#[error("the job was stopped on the server before it had a result")]
pub(super) struct NoResult;

pub(super) fn exit_of(reply: &Result<Reply>) -> Exit {
    match reply {
        Ok(Reply { printout, .. }) if printout.is_faulty => Exit::Faulty,
        Ok(Reply { printout, .. }) if printout.was_stopped => Exit::OutOfTime,
        Ok(_) => Exit::Answered,
        Err(error) if error.is::<NoResult>() => Exit::OutOfTime,
        Err(_) => Exit::BadInput,
    }
}

/// Prints the result of a command's only request.
pub(super) fn print_alone(origin: &Origin, reply: &Result<Reply>) -> io::Result<()> {
    remark_on(origin, reply);
    match reply {
        Ok(reply) => io::stdout().write_all(reply.printout.text.as_bytes()),
        Err(_) => Ok(()),
    }
}

/// Prints the results of many requests.
pub(super) struct Printer {
    pub bar: Bar,
    pub worst: Exit,
}

impl Printer {
    pub fn new(inputs: usize) -> Self {
        Self { bar: Bar::new(inputs), worst: Exit::Answered }
    }

    pub fn print(&mut self, origin: &Origin, reply: Result<Reply>) -> io::Result<()> {
        self.worst = self.worst.max(exit_of(&reply));
        self.bar.advance(|| {
            remark_on(origin, &reply);
            io::stdout().write_all(among_many(origin, reply).as_bytes())
        })
    }
}

fn remark_on(Origin { name, .. }: &Origin, reply: &Result<Reply>) {
    match reply {
        Ok(Reply { printout, notes }) => {
            let remarks = notes.iter().map(String::as_str).chain(printout.caveat);
            remarks.for_each(|remark| tell(name, remark));
        }
        Err(error) => tell(name, &format!("{error:#}")),
    }
}

fn among_many(Origin { name, file, format }: &Origin, reply: Result<Reply>) -> String {
    let line = match (format, reply) {
        (Format::Text, Ok(reply)) => return format!("# {name}\n{}", reply.printout.text),
        (Format::Text, Err(_)) => return String::new(),
        (Format::Json, Ok(reply)) => reply.printout.text,
        // A line for every request keeps results beside their requests.
        (Format::Json, Err(error)) => {
            format!("{}\n", json!({ "error": format!("{name}: {error:#}") }))
        }
    };
    match (file, line.strip_prefix('{')) {
        (Some(file), Some(fields)) => format!("{{\"file\":{},{fields}", json!(**file)),
        _ => line,
    }
}
