//! Whose a row is, and whose rows a read may see.

use super::sql::Sql;
use super::values::stored_as;

/// Who made a job or a challenge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    /// A client of a server that had no API keys.
    Anonymous,
    /// The API key with this id.
    Key(String),
}

impl Owner {
    pub(super) fn key_id(&self) -> Option<&str> {
        match self {
            Self::Anonymous => None,
            Self::Key(id) => Some(id),
        }
    }

    /// For a column that is part of a primary key, and so cannot be null.
    pub(super) fn key_column(&self) -> &str {
        self.key_id().unwrap_or_default()
    }
}

stored_as!(Owner => Option<String>,
    write: Owner::key_id,
    read: |key_id| Ok(key_id.map_or(Owner::Anonymous, Owner::Key))
);

/// The rows that a read may return.
#[derive(Clone, Debug)]
pub(crate) enum Visibility {
    Everything,
    /// Only those of the API key with this id.
    OwnedBy(String),
}

impl Visibility {
    pub fn includes(&self, owner: &Owner) -> bool {
        match self {
            Self::Everything => true,
            Self::OwnedBy(id) => owner.key_id() == Some(id),
        }
    }

    pub(super) fn only_owner(&self) -> Option<&str> {
        match self {
            Self::Everything => None,
            Self::OwnedBy(id) => Some(id),
        }
    }
}

impl Sql {
    /// The `|| ''` keeps the planner off the owner's index, where the query has a narrower one.
    pub(super) fn within(self, visibility: &Visibility) -> Self {
        self.when("AND owner || '' = ?", visibility.only_owner())
    }
}
