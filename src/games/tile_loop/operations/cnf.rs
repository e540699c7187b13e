//! `cnf`: the SAT encoding, for another solver.

use serde::Deserialize;
use utoipa::ToSchema;

use super::setup::{self, Setup};
use crate::games::tile_loop::search::Formula;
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
    const TEXT_READER: Option<TextReader> = Some(setup::read_text);

    type Request = Request;
    type Input = Formula;
    type Output = String;

    fn validate(request: Request) -> Result<Formula, Invalid> {
        Formula::of(&request.puzzle.to_puzzle()?).map_err(setup::in_puzzle)
    }

    fn size(formula: &Formula) -> Size {
        formula.shape().size()
    }

    fn reply_bytes(formula: &Formula) -> usize {
        formula.most_dimacs_bytes()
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
