//! The choices that a caller has in solving.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};
use utoipa::ToSchema;

use crate::input::{Invalid, within};

/// `auto` is the fastest. The others are textbook searches, for comparing them.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BimaruMethod)]
#[non_exhaustive]
pub enum Method {
    /// A portfolio of searches that take turns.
    #[default]
    Auto,
    /// Depth-first search.
    Dfs,
    /// Breadth-first search.
    Bfs,
    /// Greedy best-first search.
    Greedy,
    /// A* search.
    Astar,
}

/// How to solve. The default looks for two solutions, which settles uniqueness, by
/// [`Method::Auto`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveOptions {
    method: Method,
    max_solutions: usize,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { method: Method::default(), max_solutions: 2 }
    }
}

impl SolveOptions {
    /// A caller may keep solutions after their budget has ended, so their number is bounded.
    pub(crate) const MOST_SOLUTIONS: usize = 10_000;

    /// Searches by `method`.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Ends the search once it has this many solutions.
    ///
    /// # Errors
    ///
    /// If the number is not from 1 to 10,000.
    pub fn with_max_solutions(self, max_solutions: usize) -> Result<Self, Invalid> {
        within(max_solutions, 1..=Self::MOST_SOLUTIONS, "/max_solutions")?;
        Ok(Self { max_solutions, ..self })
    }

    pub(crate) fn method(&self) -> Method {
        self.method
    }

    pub(super) fn max_solutions(&self) -> usize {
        self.max_solutions
    }
}
