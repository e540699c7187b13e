//! `repair`: the fewest hints that leave one solution.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::{WireHint, WirePuzzle, instance_of, read_fields, text_of};
use super::verify::{Drawing, refusal};
use super::wire::{Exports, WireSolution};
use crate::games::bimaru::rules::{Hint, Numbering, Puzzle, Solution};
use crate::games::bimaru::search::{explain, repair};
use crate::games::bimaru::text::{Format, read_grid, verify_rows};
use crate::input::{Invalid, Notes, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Repair;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
    /// The solution that is meant: one string a row, or the same as one text. Without it, one is
    /// picked that is likely to need few hints.
    grid: Option<Drawing>,
    /// How the text output writes the puzzle, if that format can hold it. The default is `classic`,
    /// or else `boats`.
    format: Option<Format>,
}

pub(crate) struct Input {
    puzzle: Puzzle,
    meant: Option<Solution>,
    notes: Notes,
    format: Option<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruRepairOutcome)]
enum Outcome {
    Repaired,
    Unsolvable,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Repaired {
    /// `unsolvable` is a proof; `unknown` means that the limit came first.
    outcome: Outcome,
    /// It has exactly one solution.
    puzzle: Option<WirePuzzle>,
    solution: Option<WireSolution>,
    /// The new hints. There are none if the puzzle had one solution already.
    added: Vec<WireHint>,
    /// It is proved that no fewer hints would single this solution out.
    minimal: Option<bool>,
    exports: Option<Exports>,
    /// Why there is no puzzle.
    reason: Option<String>,
}

impl Repaired {
    fn nothing(outcome: Outcome, reason: String) -> Self {
        Self {
            outcome,
            puzzle: None,
            solution: None,
            added: Vec::new(),
            minimal: None,
            exports: None,
            reason: Some(reason),
        }
    }
}

impl Operation for Repair {
    const NAME: &'static str = "repair";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Add the fewest hints that leave a puzzle exactly one solution";
    const EXAMPLE: &'static str = concat!(
        r#"{"puzzle": {"rows": [4, 0, 2, 1, 2, 1], "columns": [1, 0, 4, 0, 3, 2], "#,
        r#""fleet": [3, 2, 2, 1, 1, 1]}}"#
    );
    const ANSWER_FIELD: Option<&'static str> = Some("grid");
    const ANSWER_IS_OPTIONAL: bool = true;
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Input;
    type Output = Repaired;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let puzzle = request.puzzle.validate()?;
        let format = request.format;
        let Some(rows) = request.grid.map(Drawing::into_rows) else {
            return Ok(Input { puzzle, meant: None, notes: Notes::default(), format });
        };
        if let Some(violation) = verify_rows(&puzzle, &rows).first() {
            let detail = format!("this grid does not solve the puzzle: {violation}");
            return Err(Invalid { detail, ..refusal(violation) }.at("/grid"));
        }
        let size = puzzle.size();
        let grid = read_grid(&rows, size).expect("it has been verified");
        Ok(Input { puzzle, meant: Some(Solution { size, grid }), notes: rows.notes, format })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(instance_of(&input.puzzle))
    }

    fn notes(input: &Input) -> Notes {
        input.notes.clone()
    }

    fn size(input: &Input) -> Size {
        input.puzzle.size()
    }

    fn run(Input { puzzle, meant, .. }: &Input, budget: &Budget) -> Report<Repaired> {
        match repair(puzzle, meant.as_ref(), budget) {
            Ok(Some(repaired)) => Report::answered(Repaired {
                outcome: Outcome::Repaired,
                puzzle: Some(WirePuzzle::of(repaired.puzzle())),
                solution: Some(WireSolution::of(repaired.puzzle(), repaired.solution())),
                added: WireHint::list(repaired.added()),
                minimal: Some(repaired.is_minimal()),
                exports: Some(Exports::of(repaired.puzzle())),
                reason: None,
            }),
            Ok(None) => {
                let reason = explain(puzzle, Numbering::default(), budget);
                Report::answered(Repaired::nothing(Outcome::Unsolvable, reason))
            }
            Err(stopped) => {
                let reason = "the search was stopped before it had enough hints".into();
                Report::new(Repaired::nothing(Outcome::Unknown, reason), Some(stopped))
            }
        }
    }

    fn caveat(output: &Repaired, _: bool) -> Option<&'static str> {
        let advice = "fewer hints may be enough; a longer time limit may find them";
        (output.minimal == Some(false)).then_some(advice)
    }

    fn write_text(input: &Input, output: &Repaired) -> String {
        if let Some(reason) = &output.reason {
            return format!("no puzzle: {reason}\n");
        }
        let added: Vec<Hint> = output.added.iter().copied().map(Hint::from).collect();
        let mut comments: Vec<String> =
            added.iter().map(|hint| format!("added {} at {}", hint.shape, hint.place())).collect();
        let verdict = match output.minimal {
            _ if added.is_empty() => "it had one solution already",
            Some(true) => "no fewer hints would single this solution out",
            _ => "fewer hints may be enough",
        };
        comments.push(verdict.into());
        text_of(&input.puzzle.plus(&added), input.format, &comments)
    }
}
