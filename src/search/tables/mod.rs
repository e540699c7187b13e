//! Large tables that are computed once, kept in a folder, and mapped by every process.
//!
//! A game offers a `recipe` for each. A search asks the `folder` for one, and goes on without it
//! if its `file` is missing or damaged.

mod file;
mod folder;
mod kind;

pub(crate) use file::{Table, Unusable};
pub use folder::Tables;
pub(crate) use kind::TableKind;
