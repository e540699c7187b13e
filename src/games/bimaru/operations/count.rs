//! `count`: the number of solutions.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::{WirePuzzle, instance_of, read_fields};
use super::wire::example;
use crate::games::bimaru::rules::Puzzle;
use crate::games::bimaru::search::count_with_progress;
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Count;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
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
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Puzzle;
    type Output = Counted;

    fn validate(request: Request) -> Result<Puzzle, Invalid> {
        request.puzzle.validate()
    }

    fn instance(puzzle: &Puzzle) -> Option<Instance> {
        Some(instance_of(puzzle))
    }

    fn size(puzzle: &Puzzle) -> Size {
        puzzle.size()
    }

    fn run(puzzle: &Puzzle, budget: &Budget) -> Report<Counted> {
        let report = |nodes, so_far: u128| {
            budget.report(nodes, || Some(Counted { count: so_far.to_string(), exact: false }));
        };
        let count = count_with_progress(puzzle, report, budget);
        let output =
            Counted { count: count.at_least().to_string(), exact: count.exact().is_some() };
        Report::new(output, count.stopped())
    }

    fn write_text(_: &Puzzle, Counted { count, exact }: &Counted) -> String {
        format!("{}{count}\n", if *exact { "" } else { "at least " })
    }
}
