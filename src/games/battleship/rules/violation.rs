//! The ways in which the record of a game can break the rules.

use std::fmt::{self, Display};

/// The part of a game's record that breaks a rule. Indexes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Culprit {
    /// The ships, taken together.
    Ships,
    /// One of the ships.
    Ship(usize),
    /// One of the shots.
    Shot(usize),
    /// The drawn boards, taken together.
    Boards,
    /// One of the drawn boards.
    Board(usize),
}

impl Culprit {
    /// Where it stands in a request.
    pub(crate) fn pointer(self) -> String {
        match self {
            Self::Ships => "/ships".into(),
            Self::Ship(index) => format!("/ships/{index}"),
            Self::Shot(index) => format!("/shots/{index}"),
            Self::Boards => "/boards".into(),
            Self::Board(index) => format!("/boards/{index}"),
        }
    }
}

/// One way in which a game breaks the rules. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    code: &'static str,
    detail: String,
    culprit: Culprit,
}

impl Violation {
    pub(crate) fn new(code: &'static str, detail: impl Into<String>, culprit: Culprit) -> Self {
        Self { code, detail: detail.into(), culprit }
    }

    /// A stable name for the kind of fault, such as `ships-overlap` or `wrong-result`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// What is at fault.
    pub fn culprit(&self) -> Culprit {
        self.culprit
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}
