//! `count`: the number of solutions.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::puzzle::{Puzzle, Setup};
use super::super::{formats, search};
use super::example;
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Count;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: Setup,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Counted {
    /// In decimal. A lower bound unless `exact`.
    count: String,
    exact: bool,
}

impl Operation for Count {
    const NAME: &'static str = "count";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Count a puzzle's solutions";
    const EXAMPLE: &'static str = example!("");
    const TEXT_READER: Option<TextReader> = Some(formats::read_fields);

    type Request = Request;
    type Input = Puzzle;
    type Output = Counted;

    fn validate(request: Request) -> Result<Puzzle, Invalid> {
        Puzzle::new(request.puzzle)
    }

    fn instance(puzzle: &Puzzle) -> Option<Instance> {
        Some(Instance::of(puzzle))
    }

    fn size(puzzle: &Puzzle) -> Size {
        puzzle.size()
    }

    fn run(puzzle: &Puzzle, budget: &Budget) -> Report<Counted> {
        let counted = |count: u64, exact| Counted { count: count.to_string(), exact };
        let report = |nodes, count| budget.report(nodes, || Some(counted(count, false)));
        let (count, exact) = search::count(puzzle, budget, report);
        Report::new(counted(count, exact), (!(exact)).then_some(crate::search::Stopped::Time))
    }

    fn write_text(_: &Puzzle, Counted { count, exact }: &Counted) -> String {
        format!("{}{count}\n", if *exact { "" } else { "at least " })
    }
}
