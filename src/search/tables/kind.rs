//! What tells one table from every other.

/// A table's identity. Its contents follow from it, on any machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableKind {
    /// It starts with the name of its game.
    pub name: String,
    /// Raised whenever the contents or their layout change.
    pub version: u32,
    pub bytes: usize,
}

impl TableKind {
    /// Each version has a file of its own, so that two releases can share a folder.
    pub(super) fn file_name(&self) -> String {
        format!("{}.v{}.table", self.name, self.version)
    }
}
