//! `verify`: whether a grid solves a puzzle.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::{WirePuzzle, read_fields};
use super::wire::example;
use crate::games::bimaru::rules::{Puzzle, Violation};
use crate::games::bimaru::text::{Rows, rows_of, verify_rows};
use crate::input::{Fault, Invalid, Notes, Size};
use crate::operation::{Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Verify;

/// One string a row, or the same as one text. `#` is any ship cell.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "a grid is a list of strings, one a row")]
#[schema(as = BimaruGrid)]
pub(crate) enum Drawing {
    Rows(Vec<String>),
    Text(String),
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
    /// The answer: one string a row, or the same as one text. `#` is any ship cell.
    grid: Drawing,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Verdict {
    valid: bool,
    problems: Vec<Fault>,
}

impl Drawing {
    pub(super) fn into_rows(self) -> Rows {
        match self {
            Self::Rows(rows) => rows.into_iter().collect(),
            Self::Text(text) => rows_of(&text),
        }
    }
}

pub(crate) struct Input {
    puzzle: Puzzle,
    rows: Rows,
}

/// What is wrong with an answer, with pointers into a request's `grid`.
pub(super) fn problems(puzzle: &Puzzle, rows: &Rows) -> Vec<Fault> {
    let fault = |violation: &Violation| {
        let pointer = violation.row().map_or("/grid".into(), |row| format!("/grid/{row}"));
        Fault::new(violation.code(), violation.to_string(), pointer)
    };
    verify_rows(puzzle, rows).iter().map(fault).collect()
}

/// For a grid that an operation cannot go on without. The pointer starts at that grid.
pub(super) fn refusal(violation: &Violation) -> Invalid {
    let row = violation.row().map(|row| format!("/{row}"));
    Invalid::new("invalid-value", violation.to_string()).at(row.unwrap_or_default())
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Check a grid against a puzzle";
    const EXAMPLE: &'static str =
        example!(r###", "grid": ["#.#.##", "......", "....##", "..#...", "..#.#.", "..#..."]"###);
    const ANSWER_FIELD: Option<&'static str> = Some("grid");
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Input;
    type Output = Verdict;

    fn validate(request: Request) -> Result<Input, Invalid> {
        Ok(Input { puzzle: request.puzzle.validate()?, rows: request.grid.into_rows() })
    }

    fn notes(input: &Input) -> Notes {
        input.rows.notes.clone()
    }

    fn size(input: &Input) -> Size {
        input.puzzle.size()
    }

    /// A wrong grid has a fault for most cells and a right one has none, so only checking tells.
    fn reply_bytes(Input { puzzle, rows }: &Input) -> usize {
        const FRAME: &str = r#"{"valid":false,"problems":[]}"#;
        FRAME.len() + problems(puzzle, rows).iter().map(Fault::json_bytes).sum::<usize>()
    }

    fn run(Input { puzzle, rows }: &Input, _: &Budget) -> Report<Verdict> {
        let problems = problems(puzzle, rows);
        let valid = problems.is_empty();
        Report::answered(Verdict { valid, problems })
    }

    fn is_faulty(verdict: &Verdict) -> bool {
        !verdict.valid
    }

    fn write_text(_: &Input, output: &Verdict) -> String {
        Fault::list(&output.problems)
    }
}
