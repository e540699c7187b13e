//! How a game is offered over the wire: operations, requests, schemas, races and contests. It names
//! no game.

mod body;
mod contest;
pub(crate) mod dataset;
mod definition;
mod entry;
mod fields;
mod game;
mod options;
mod race;
mod report;
mod request;
mod scalar;
mod schema;
mod task;

pub(crate) use body::{Body, Unreadable};
pub(crate) use contest::{
    Checked, Contest, ContestPuzzle, Generator, HOUSE_LIMIT, RankBy, Solvability, Starter,
};
pub(crate) use definition::{Instance, Kind, Operation, Readings, TextReader, TimeLimit};
pub(crate) use entry::Entry;
pub(crate) use fields::{Fields, fields_of};
pub(crate) use game::{Endpoint, Registration};
pub(crate) use options::Options;
pub(crate) use race::{FreshPuzzle, NoPuzzle, Race, RaceEntry};
pub(crate) use report::Report;
pub(crate) use request::{Draft, Request};
pub(crate) use scalar::{Scalar, ScalarKind};
pub(crate) use task::{Answer, Format, Printout, Task};
