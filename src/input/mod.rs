//! What the games' rules and readers share: refusals, sizes, and text as people save it.

mod fault;
mod invalid;
mod shorthand;
mod size;
mod string_list;
pub(crate) mod text;

pub(crate) use fault::Fault;
pub use invalid::Invalid;
pub(crate) use invalid::{pointer_step, within};
pub(crate) use shorthand::Shorthand;
pub(crate) use size::Size;
pub(crate) use string_list::StringList;
