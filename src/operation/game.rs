//! The one value through which a game is known to the service and the command line.

use std::fmt::{self, Display};

use super::contest::Contest;
use super::definition::Readings;
use super::entry::Entry;
use super::race::RaceEntry;
use super::scalar::Scalar;
use crate::input::{Invalid, Shorthand};
use crate::search::TableRecipe;

/// Everything that shared code knows about a game.
pub(crate) struct Registration {
    /// In paths, commands and stored rows.
    pub name: &'static str,
    /// Each gets a route, an OpenAPI entry, a command, a place in batches and a worker.
    pub operations: &'static [Entry],
    /// The field of a JSON request that may be a string in one of the game's text formats.
    pub text_field: Option<&'static str>,
    /// A text that works for each operation that reads one and needs no answer. A test runs it.
    pub text_example: Option<&'static str>,
    /// An object of the requests that may be abbreviated, though flags set fields inside it.
    pub shorthand: Option<Shorthand>,
    /// How challenges are set and judged, if the game has them.
    pub race: Option<RaceEntry>,
    /// How sets are made and judged, if the game has them.
    pub contest: Option<Contest>,
    /// What `solvery tables build` computes for it, if anything.
    pub tables: Option<fn() -> Vec<TableRecipe>>,
}

impl Registration {
    pub fn endpoints(&'static self) -> impl Iterator<Item = Endpoint> {
        self.operations.iter().map(move |operation| Endpoint { game: self, operation })
    }
}

/// An operation together with its game. It prints as `GAME/OPERATION`.
#[derive(Clone, Copy)]
pub(crate) struct Endpoint {
    pub game: &'static Registration,
    pub operation: &'static Entry,
}

impl Endpoint {
    /// The fields that can be given as flags or query parameters.
    pub fn scalars(self) -> Vec<Scalar> {
        (self.operation.schemas)().scalars(self.game.shorthand)
    }

    /// The field of the answer, if a request must have one, as that of a `verify` must.
    pub fn required_answer(self) -> Option<&'static str> {
        self.operation.answer_field.filter(|_| !self.operation.answer_is_optional)
    }

    /// The requests in a text, if the operation reads any.
    pub fn read(self, text: &str) -> Result<Readings<'_>, Invalid> {
        let Self { game, operation } = self;
        let read = operation.text_reader.ok_or_else(|| {
            let detail =
                format!("{} {} reads JSON only, which starts with {{", game.name, operation.name);
            Invalid { code: "json-only", ..Invalid::text(1, detail) }
        })?;
        Ok(read(text))
    }
}

impl Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.game.name, self.operation.name)
    }
}
