//! What the games' rules and readers share: refusals, sizes, and text as people save it.

mod counted;
mod duration;
mod fault;
mod invalid;
mod json;
mod mismatch;
mod notes;
mod reading;
pub(crate) mod schemas;
mod shorthand;
mod size;
mod string_list;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod text;
mod title;

pub(crate) use counted::counted;
pub(crate) use duration::duration;
pub(crate) use fault::Fault;
pub use invalid::Invalid;
pub(crate) use invalid::{pointer_step, within};
pub(crate) use json::{deserialize, named};
pub(crate) use notes::Notes;
pub(crate) use reading::{
    Grammar, MOST_UNREAD_LINES, Reader, Reading, only, read_all, several_puzzles,
};
pub(crate) use shorthand::{Shorthand, string_or_object};
pub(crate) use size::Size;
pub(crate) use string_list::StringList;
pub(crate) use title::is_title;
