//! `solve`: solutions, and whether there is only one.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::{WirePuzzle, instance_of, read_fields};
use super::wire::{Exports, WireSolution, example};
use crate::games::bimaru::rules::{Puzzle, Solution};
use crate::games::bimaru::search::{Method, SolveOptions, solve_with};
use crate::input::{Invalid, Size, deserialize, within};
use crate::operation::{
    self, Endpoint, Entry, Fields, Instance, Kind, Operation, Report, TextReader,
};
use crate::search::{Budget, HighWater, Stopped};

/// Bounds the result's size, and the time to write it after a stop.
const MOST_SHIPS_LISTED: usize = 100_000;

pub(crate) struct Solve;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
    /// How many solutions to look for. The default, 2, settles whether there is only one.
    #[schema(minimum = 1, maximum = 10_000)]
    max_solutions: Option<usize>,
    method: Option<Method>,
    /// Also write the puzzle in other programs' formats.
    export: Option<bool>,
}

pub(crate) struct Input {
    puzzle: Puzzle,
    options: SolveOptions,
    export: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruOutcome)]
enum Outcome {
    Solved,
    Unsolvable,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Solved {
    /// `unsolvable` is a proof; `unknown` means that the limit came first.
    outcome: Outcome,
    /// `null` unless there is a solution and the question is settled.
    unique: Option<bool>,
    solutions: Vec<WireSolution>,
    /// Why there is no solution.
    reason: Option<String>,
    method: Method,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exports: Option<Exports>,
    /// The solutions' claim, which lasts until they have been written.
    #[serde(skip)]
    _memory: Option<HighWater>,
}

/// Adds solutions to `listed` for as long as there is memory for them and their JSON.
fn list(
    puzzle: &Puzzle,
    found: &[Solution],
    listed: &mut Vec<WireSolution>,
    memory: &mut HighWater,
) -> Result<(), Stopped> {
    let bytes_each = WireSolution::most_bytes(puzzle);
    for solution in found {
        memory.cover_unless_small((listed.len() + 1) * bytes_each)?;
        listed.push(WireSolution::of(puzzle, solution));
    }
    Ok(())
}

impl Operation for Solve {
    const NAME: &'static str = "solve";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Solve a puzzle, and settle whether its solution is unique";
    const EXAMPLE: &'static str = example!("");
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Input;
    type Output = Solved;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let puzzle = request.puzzle.validate()?;
        let most_listed = MOST_SHIPS_LISTED / puzzle.fleet().len().max(1);
        let most = most_listed.min(SolveOptions::MOST_SOLUTIONS);
        let mut options = SolveOptions::default().with_method(request.method.unwrap_or_default());
        if let Some(wanted) = request.max_solutions {
            options = options.with_max_solutions(within(wanted, 1..=most, "/max_solutions")?)?;
        }
        Ok(Input { puzzle, options, export: request.export.unwrap_or_default() })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(instance_of(&input.puzzle))
    }

    fn size(input: &Input) -> Size {
        input.puzzle.size()
    }

    fn can_use_threads(input: &Input) -> bool {
        input.options.method() == Method::Auto
    }

    fn run(Input { puzzle, options, export }: &Input, budget: &Budget) -> Report<Solved> {
        let solutions = solve_with(puzzle, options, budget);
        let outcome = match solutions.found() {
            [] if solutions.is_exhaustive() => Outcome::Unsolvable,
            [] => Outcome::Unknown,
            _ => Outcome::Solved,
        };
        let mut memory = HighWater::new(budget);
        let mut listed = Vec::new();
        let listing = list(puzzle, solutions.found(), &mut listed, &mut memory);
        let stopped = listing.err().or(solutions.stopped());

        let output = Solved {
            outcome,
            unique: solutions.is_unique(),
            solutions: listed,
            reason: solutions.why_unsolvable().map(str::to_owned),
            method: options.method(),
            nodes: solutions.nodes(),
            exports: export.then(|| Exports::of(puzzle)),
            _memory: Some(memory),
        };
        let is_settled = stopped.is_none() && solutions.is_unique().is_some();
        Report::new(output, stopped).ranked_if(is_settled).by(options.method().into())
    }

    fn caveat(output: &Solved, was_stopped: bool) -> Option<&'static str> {
        match output.unique {
            Some(false) => Some("the puzzle has more than one solution; `count` says how many"),
            None if output.outcome == Outcome::Solved && was_stopped => {
                Some("the search was stopped before it knew whether there are other solutions")
            }
            _ => None,
        }
    }

    fn write_text(_: &Input, output: &Solved) -> String {
        match output.solutions.first() {
            Some(solution) => solution.grid.join("\n") + "\n",
            None if output.outcome == Outcome::Unsolvable => "unsolvable\n".into(),
            None => "unknown\n".into(),
        }
    }
}

pub(crate) static SOLVE: Entry = Entry::of::<Solve>();

/// A request's puzzle, which is refused wherever `solve` would refuse it when asked for
/// `max_solutions`.
pub(crate) fn read_puzzle(
    solve: Endpoint,
    mut fields: Fields,
    max_solutions: usize,
) -> Result<Puzzle, Invalid> {
    fields.insert("max_solutions".into(), max_solutions.into());
    operation::Request::new(solve, fields.clone().into())?;
    deserialize::<WirePuzzle>(&fields["puzzle"])?.validate()
}
