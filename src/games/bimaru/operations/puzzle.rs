//! A puzzle as JSON.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::bimaru::rules::{
    Axis, Hint, MAX_SIDE, Number, Puzzle, Setup, Shape, Variants, standard_fleet,
};
use crate::games::bimaru::text::{Format, Formats, cell_letter};
use crate::input::text::quoted;
use crate::input::{Invalid, counted, read_all, within};
use crate::operation::{Instance, Readings, fields_of};

/// What one cell shows. Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruHint)]
pub(super) struct WireHint {
    #[schema(maximum = 31)]
    row: usize,
    #[schema(maximum = 31)]
    column: usize,
    cell: Shape,
}

impl WireHint {
    pub fn list(hints: &[Hint]) -> Vec<Self> {
        hints
            .iter()
            .map(|hint| Self { row: hint.row, column: hint.column, cell: hint.shape })
            .collect()
    }
}

impl From<WireHint> for Hint {
    fn from(WireHint { row, column, cell }: WireHint) -> Self {
        Self::new(row, column, cell)
    }
}

/// A cell of water, with the number of ship cells among its eight neighbours.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruNumber)]
struct WireNumber {
    #[schema(maximum = 31)]
    row: usize,
    #[schema(maximum = 31)]
    column: usize,
    count: usize,
}

/// A Bimaru puzzle, up to 32x32. It needs `rows` and `columns`, unless it is a variant: one with
/// `weights`, `segments` or `numbers`.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruPuzzle)]
pub(crate) struct WirePuzzle {
    /// The ship cells in each row; `null` where the clue is not given.
    #[schema(min_items = 1, max_items = 32, nullable = false)]
    rows: Option<Vec<Option<usize>>>,
    /// The same for each column.
    #[schema(min_items = 1, max_items = 32, nullable = false)]
    columns: Option<Vec<Option<usize>>>,
    /// The ships' lengths. The default is 4, 3, 3, 2, 2, 2, 1, 1, 1, 1.
    #[serde(default = "standard_fleet")]
    fleet: Vec<usize>,
    #[serde(default)]
    hints: Vec<WireHint>,
    /// A number from 0 to 99 for each cell, by rows. A clue is then the sum of the weights under
    /// its line's ship cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<Vec<usize>>>,
    /// One string a row, of `c t b l r m .`. A ship cell has the shape that is drawn there, and
    /// `.` is water.
    #[serde(skip_serializing_if = "Option::is_none")]
    segments: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Vec<WireNumber>>,
    /// The number of rows, for a variant that nothing else gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 32)]
    height: Option<usize>,
    /// The number of columns, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 32)]
    width: Option<usize>,
}

impl WirePuzzle {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::from(puzzle.setup().clone())
    }

    /// Pointers in the error start at the request's `puzzle`.
    pub fn validate(self) -> Result<Puzzle, Invalid> {
        self.into_setup().and_then(Puzzle::from_setup).map_err(|fault| fault.at("/puzzle"))
    }

    fn into_setup(self) -> Result<Setup, Invalid> {
        let is_variant =
            self.weights.is_some() || self.segments.is_some() || self.numbers.is_some();
        let number = |WireNumber { row, column, count }| Number { row, column, count };
        let variants = Variants {
            weights: self.weights,
            segments: self.segments.as_deref().map(read_segments).transpose()?,
            numbers: self.numbers.into_iter().flatten().map(number).collect(),
        };
        let weights = variants.weights.as_deref().map(|table| sides_of(table, "/weights"));
        let segments = variants.segments.as_deref().map(|table| sides_of(table, "/segments"));
        let (height, width) = weights.or(segments).transpose()?.unzip();
        let rows = Side { axis: Axis::Across, length: "height", drawn: height, is_variant };
        let columns = Side { axis: Axis::Down, length: "width", drawn: width, is_variant };
        Ok(Setup {
            rows: rows.read(self.rows, self.height)?,
            columns: columns.read(self.columns, self.width)?,
            fleet: self.fleet,
            hints: self.hints.into_iter().map(Hint::from).collect(),
            variants,
        })
    }
}

/// The fields that may give one side of the board.
struct Side {
    axis: Axis,
    length: &'static str,
    /// Its length in the weights or the segments.
    drawn: Option<usize>,
    is_variant: bool,
}

impl Side {
    /// Its clues, which are all hidden if a variant leaves them out.
    fn read(
        self,
        clues: Option<Vec<Option<usize>>>,
        length: Option<usize>,
    ) -> Result<Vec<Option<usize>>, Invalid> {
        let pointer = format!("/{}", self.length);
        let length = length.map(|length| within(length, 1..=MAX_SIDE, &pointer)).transpose()?;
        let missing = |name: &str| {
            Invalid::new("missing-field", format!("missing field `{name}`")).at(format!("/{name}"))
        };
        let clues = match clues {
            Some(clues) => clues,
            None if !self.is_variant => {
                return Err(missing(&format!("{}s", self.axis.line_name())));
            }
            None => vec![None; self.drawn.or(length).ok_or_else(|| missing(self.length))?],
        };
        if let Some(length) = length.filter(|length| *length != clues.len()) {
            let lines = counted(clues.len(), self.axis.line_name());
            let detail = format!("{} is {length}, but the puzzle has {lines}", self.length);
            return Err(Invalid::new("wrong-size", detail).at(pointer));
        }
        Ok(clues)
    }
}

/// Its rows, and the cells of the first.
fn sides_of<T>(table: &[Vec<T>], pointer: &str) -> Result<(usize, usize), Invalid> {
    let height = table.len();
    let width = table.first().map_or(0, Vec::len);
    if [height, width].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        let detail = format!("a board's sides are from 1 to {MAX_SIDE}, not {height}x{width}");
        return Err(Invalid::new("out-of-range", detail).at(pointer));
    }
    Ok((height, width))
}

fn read_segments(rows: &[String]) -> Result<Vec<Vec<Shape>>, Invalid> {
    let read_cell = |row: usize, letter: char| match Shape::of_letter(letter) {
        _ if letter == '.' => Ok(Shape::Water),
        // On janko.at, `w` and `s` are ends.
        None | Some(Shape::Water | Shape::Ship) => {
            let found = quoted(&letter.to_string());
            let detail = format!("a segment is one of c t b l r m and . for water, not {found}");
            Err(Invalid::new("invalid-value", detail).at(format!("/segments/{row}")))
        }
        Some(shape) => Ok(shape),
    };
    let read_row = |(row, letters): (usize, &String)| {
        letters.chars().map(|letter| read_cell(row, letter)).collect()
    };
    rows.iter().enumerate().map(read_row).collect()
}

/// A plain puzzle has none of the variants' fields, so that its instance is what it always was.
impl From<Setup> for WirePuzzle {
    fn from(Setup { rows, columns, fleet, hints, variants }: Setup) -> Self {
        let Variants { weights, segments, numbers } = variants;
        let letters = |row: Vec<Shape>| row.into_iter().map(cell_letter).collect();
        let number = |Number { row, column, count }| WireNumber { row, column, count };
        Self {
            rows: Some(rows),
            columns: Some(columns),
            fleet,
            hints: WireHint::list(&hints),
            weights,
            segments: segments.map(|rows| rows.into_iter().map(letters).collect()),
            numbers: (!numbers.is_empty()).then(|| numbers.into_iter().map(number).collect()),
            height: None,
            width: None,
        }
    }
}

/// Reads any of the text formats into a request's `puzzle`.
pub(super) fn read_fields(text: &str) -> Readings<'_> {
    let as_fields = |setup| fields_of("puzzle", &WirePuzzle::from(setup));
    Box::new(read_all::<Formats>(text).map(move |reading| reading.map(as_fields)))
}

/// The puzzle under some comments, in the format asked for or else the first of the usual ones that
/// holds it. `solve` reads it back, unless it is a picture. JSON and pictures have no comments.
pub(super) fn text_of(puzzle: &Puzzle, asked: Option<Format>, comments: &[String]) -> String {
    let mut formats = asked.into_iter().chain(Format::USUAL);
    match formats.find_map(|format| Some((format, puzzle.export(format)?))) {
        Some((Format::Svg, picture)) => picture,
        Some((_, text)) => {
            let comments: String = comments.iter().map(|it| format!("# {it}\n")).collect();
            format!("{comments}{}\n", text.trim_end())
        }
        None => format!("{}\n", serde_json::json!({ "puzzle": WirePuzzle::of(puzzle) })),
    }
}

pub(super) fn instance_of(puzzle: &Puzzle) -> Instance {
    Instance::of(&WirePuzzle::of(puzzle))
}
