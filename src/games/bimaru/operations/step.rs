//! A hint's step as JSON.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::WireHint;
use crate::games::bimaru::rules::Axis;
use crate::games::bimaru::search::{Grounds, Rule, Step};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruStep)]
pub(super) struct WireStep {
    rule: Rule,
    explanation: String,
    /// Each is `ship` or `water`, and not yet marked.
    pub cells: Vec<WireHint>,
    // A stored result may lack it.
    #[serde(default)]
    because: Because,
    /// For a trial, the steps that would lead to a contradiction if its cell were otherwise. A
    /// trial that takes a search has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<Vec<Link>>,
}

/// A step of a trial. Its cells are only supposed.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruLink)]
struct Link {
    rule: Rule,
    explanation: String,
    cells: Vec<WireHint>,
    because: Because,
}

/// The cells and lines that a step reasons from.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruBecause)]
struct Because {
    /// The known cells that the rule starts from, or the places that a ship has left.
    cells: Vec<Place>,
    /// The rows whose clues matter.
    rows: Vec<usize>,
    /// The same for the columns.
    columns: Vec<usize>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruPlace)]
struct Place {
    row: usize,
    column: usize,
}

impl WireStep {
    pub fn of(step: &Step) -> Self {
        let Link { rule, explanation, cells, because } = Link::of(step);
        let chain = step.chain().map(|chain| chain.iter().map(Link::of).collect());
        Self { rule, explanation, cells, because, chain }
    }
}

impl Link {
    fn of(step: &Step) -> Self {
        Self {
            rule: step.rule(),
            explanation: step.to_string(),
            cells: WireHint::list(step.cells()),
            because: Because::of(step.because()),
        }
    }
}

impl Because {
    fn of(grounds: &Grounds) -> Self {
        Self {
            cells: grounds.cells().map(|(row, column)| Place { row, column }).collect(),
            rows: grounds.lines(Axis::Across).collect(),
            columns: grounds.lines(Axis::Down).collect(),
        }
    }
}
