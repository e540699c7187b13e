//! `verify`: whether a grid solves a puzzle.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::grid::{Grid, Shape};
use super::super::puzzle::{Hint, Puzzle, Setup};
use super::super::{check, formats};
use super::example;
use crate::input::text::{self, quoted};
use crate::input::{Fault, Invalid, Size};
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
    puzzle: Setup,
    grid: Drawing,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Verdict {
    valid: bool,
    problems: Vec<Fault>,
}

fn shape_of(letter: char) -> Option<Shape> {
    match letter.to_ascii_lowercase() {
        '.' => Some(Shape::Water),
        '#' => Some(Shape::Ship),
        letter => Shape::ALL.into_iter().find(|shape| shape.letter() == letter),
    }
}

impl Drawing {
    pub(super) fn into_rows(self) -> Vec<String> {
        let text = match self {
            Self::Rows(rows) => return rows,
            Self::Text(text) => text,
        };
        let is_row = |row: &String| row.chars().all(|letter| shape_of(letter).is_some());
        // A `#` may be a ship, so a title or a comment is known by its other letters.
        let rows = text::raw_lines(&text).map(|line| line.words().collect::<String>());
        let rows = rows.filter(|row| !row.is_empty() && (is_row(row) || !row.starts_with('#')));
        rows.skip_while(|row| !is_row(row)).collect()
    }
}

/// What each cell claims to be.
fn read_cells(rows: &[String], size: Size) -> Result<Vec<Hint>, Fault> {
    if rows.len() != size.height {
        let detail =
            format!("the grid has {} rows, but the puzzle has {}", rows.len(), size.height);
        return Err(Fault::new("wrong-size", detail, "/grid"));
    }
    let mut cells = Vec::new();
    for (row, letters) in rows.iter().enumerate() {
        let fault = |code, detail| Fault::new(code, detail, format!("/grid/{row}"));
        let found = letters.chars().count();
        if found != size.width {
            return Err(fault(
                "wrong-size",
                format!("row {row} has {found} cells, not {}", size.width),
            ));
        }
        for (column, letter) in letters.chars().enumerate() {
            let cell = shape_of(letter).ok_or_else(|| {
                let found = quoted(&letter.to_string());
                fault("unknown-cell", format!("a cell is one of . # w c t b l r m, not {found}"))
            })?;
            cells.push(Hint { row, column, cell });
        }
    }
    Ok(cells)
}

fn faults(puzzle: &Puzzle, cells: &[Hint]) -> Vec<Fault> {
    let ships = cells.iter().filter(|cell| cell.cell != Shape::Water);
    let grid: Grid = ships.map(|cell| (cell.row, cell.column)).collect();
    let misdrawn = cells.iter().filter(|cell| !cell.is_met_by(&grid)).map(|cell| {
        let (drawn, actual) = (cell.cell.name(), grid.shape(cell.row, cell.column).name());
        let detail =
            format!("{} is drawn as {drawn}, but its neighbours make it {actual}", cell.place());
        Fault::new("wrong-shape", detail, format!("/grid/{}", cell.row))
    });
    check::faults(puzzle, &grid).into_iter().chain(misdrawn).collect()
}

pub(super) fn problems(puzzle: &Puzzle, rows: &[String]) -> Vec<Fault> {
    read_cells(rows, puzzle.size()).map_or_else(|fault| vec![fault], |cells| faults(puzzle, &cells))
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Check a grid against a puzzle";
    const EXAMPLE: &'static str =
        example!(r###", "grid": ["#.#.##", "......", "....##", "..#...", "..#.#.", "..#..."]"###);
    const ANSWER_FIELD: Option<&'static str> = Some("grid");
    const TEXT_READER: Option<TextReader> = Some(formats::read_fields);

    type Request = Request;
    type Input = (Puzzle, Vec<String>);
    type Output = Verdict;

    fn validate(request: Request) -> Result<Self::Input, Invalid> {
        Ok((Puzzle::new(request.puzzle)?, request.grid.into_rows()))
    }

    fn size((puzzle, _): &Self::Input) -> Size {
        puzzle.size()
    }

    fn run((puzzle, rows): &Self::Input, _: &Budget) -> Report<Verdict> {
        let problems = problems(puzzle, rows);
        let valid = problems.is_empty();
        Report::answered(Verdict { valid, problems }).faulty_if(!valid)
    }

    fn write_text(_: &Self::Input, output: &Verdict) -> String {
        Fault::list(&output.problems)
    }
}
