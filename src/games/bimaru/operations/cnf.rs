//! `cnf`: the puzzle as a formula, for another solver.

use serde::Deserialize;
use utoipa::ToSchema;

use super::puzzle::{WirePuzzle, read_fields};
use super::verify::{Drawing, refusal};
use super::wire::example;
use crate::games::bimaru::text::{Formula, read_grid};
use crate::input::{Invalid, Size};
use crate::operation::{Kind, Operation, Report, TextReader};
use crate::search::Budget;

/// As many as one `solve` lists.
const MOST_EXCLUDED: usize = 10_000;

pub(crate) struct Cnf;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
    /// Grids that do not count as solutions. With a unique solution here, the formula has none. As
    /// text, this is one grid.
    #[serde(default)]
    exclude: Exclusions,
}

/// A list of grids, or one grid as text.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "this is a list of grids, each a list of strings, one a row")]
#[schema(as = BimaruGrids)]
enum Exclusions {
    Grids(Vec<Drawing>),
    Text(String),
}

impl Default for Exclusions {
    fn default() -> Self {
        Self::Grids(Vec::new())
    }
}

impl Operation for Cnf {
    const NAME: &'static str = "cnf";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str =
        "Write a DIMACS formula that is satisfiable if there is a solution not yet excluded";
    const EXAMPLE: &'static str = example!(
        r###", "exclude": [["#.#.##", "......", "....##", "..#...", "..#.#.", "..#..."]]"###
    );
    const REPLIES_IN_TEXT: bool = true;
    const ANSWER_FIELD: Option<&'static str> = Some("exclude");
    const ANSWER_IS_OPTIONAL: bool = true;
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Formula;
    type Output = String;

    fn validate(request: Request) -> Result<Formula, Invalid> {
        let puzzle = request.puzzle.validate()?;
        let drawings = match request.exclude {
            Exclusions::Grids(drawings) => drawings,
            Exclusions::Text(text) => vec![Drawing::Text(text)],
        };
        if drawings.len() > MOST_EXCLUDED {
            let detail =
                format!("up to {MOST_EXCLUDED} grids may be excluded, not {}", drawings.len());
            return Err(Invalid::new("out-of-range", detail).at("/exclude"));
        }
        let read = |(index, drawing): (usize, Drawing)| {
            read_grid(&drawing.into_rows(), puzzle.size())
                .map_err(|unreadable| refusal(&unreadable).at(format!("/exclude/{index}")))
        };
        let excluded = drawings.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        Formula::new(puzzle, excluded)
    }

    fn size(formula: &Formula) -> Size {
        formula.size()
    }

    fn reply_bytes(formula: &Formula) -> usize {
        formula.bytes()
    }

    fn run(formula: &Formula, _: &Budget) -> Report<String> {
        Report::answered(formula.dimacs())
    }

    fn write_text(_: &Formula, dimacs: &String) -> String {
        dimacs.clone()
    }

    fn into_text(_: &Formula, dimacs: String) -> String {
        dimacs
    }
}
