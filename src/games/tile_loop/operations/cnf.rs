//! `cnf`: the SAT encoding, for another solver.

use serde::Deserialize;
use utoipa::ToSchema;

use super::super::encoding::Formula;
use super::super::rules::{Puzzle, Setup};
use crate::input::{Invalid, Size};
use crate::operation::{Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Cnf;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// The board, which must have `max_moves`.
    puzzle: Setup,
}

impl Operation for Cnf {
    const NAME: &'static str = "cnf";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str =
        "Write a DIMACS formula that is satisfiable if max_moves are enough";
    const EXAMPLE: &'static str =
        r#"{"puzzle": {"grid": [[4, 2, 3], [9, 5, 6], [1, 7, 8]], "max_moves": 2}}"#;
    const REPLIES_IN_TEXT: bool = true;
    const TEXT_READER: Option<TextReader> = Some(super::puzzle_field);

    type Request = Request;
    type Input = (Size, Formula);
    type Output = String;

    fn validate(request: Request) -> Result<Self::Input, Invalid> {
        let puzzle = Puzzle::new(&request.puzzle)?;
        let max_moves = puzzle.max_moves.ok_or_else(|| {
            Invalid::new("missing-field", "a formula needs max_moves").at("/puzzle/max_moves")
        })?;
        Ok((puzzle.shape().size(), Formula::new(&puzzle.board(), max_moves)?))
    }

    fn size((size, _): &Self::Input) -> Size {
        *size
    }

    fn run((_, formula): &Self::Input, _: &Budget) -> Report<String> {
        Report::answered(formula.dimacs())
    }

    fn write_text(_: &Self::Input, dimacs: &String) -> String {
        dimacs.clone()
    }
}
