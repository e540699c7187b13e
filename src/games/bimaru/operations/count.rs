//! `count`: the number of solutions.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::puzzle::{Puzzle, Setup};
use super::super::{GAME, formats, search};
use super::example;
use crate::games::common::{Fields, Instance, Invalid, Kind, Operation, Report, Size};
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
    const GAME: &'static str = GAME;
    const NAME: &'static str = "count";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Count a puzzle's solutions";
    const EXAMPLE: &'static str = example!("");

    type Request = Request;
    type Input = Puzzle;
    type Output = Counted;

    fn read_text(text: &str) -> Result<Fields, Invalid> {
        formats::read_fields(text)
    }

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
        Report::new(counted(count, exact), exact)
    }

    fn write_text(_: &Puzzle, Counted { count, exact }: &Counted) -> String {
        format!("{}{count}\n", if *exact { "" } else { "at least " })
    }
}
