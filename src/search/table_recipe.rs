//! How a game tells shared code of a table.

use super::budget::Budget;
use super::tables::TableKind;

/// Hears the share of a build that is done, from 0 to 1.
pub(crate) type BuildProgress<'a> = &'a (dyn Fn(f64) + Sync);

type Build = dyn Fn(&Budget, BuildProgress) -> anyhow::Result<Vec<u8>>;

/// A table, and the way to compute it.
pub(crate) struct TableRecipe {
    pub kind: TableKind,
    /// What it holds, in a few words.
    pub about: String,
    /// The names of the tables that `build` reads. They come earlier in their game's list.
    pub needs: Vec<String>,
    pub build: Box<Build>,
}
