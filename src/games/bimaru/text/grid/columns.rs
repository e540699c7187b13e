//! The line of column clues, and how a row's cells line up with it.

use super::line::{Row, UNKNOWN, ends_field, items, letters, margin, read_clue, unframed};
use crate::games::bimaru::rules::MAX_SIDE;
use crate::input::Invalid;
use crate::input::text::Line;

/// The end of each row at which its clue stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClueSide {
    Left,
    Right,
}

pub(super) struct Columns<'a> {
    line: Line<'a>,
    text: &'a str,
    pub clues: Vec<Option<usize>>,
}

impl<'a> Columns<'a> {
    pub fn read(line: Line<'a>, text: &'a str, first_row: &Row) -> Result<Self, Invalid> {
        let mut words: Vec<&str> = items(text).take(MAX_SIDE + 1).collect();
        let is_one_column = first_row.written() == 1 && !first_row.is_in_fields();
        if let ([side_by_side], false) = (&words[..], is_one_column) {
            words = side_by_side.split_inclusive(|_| true).take(MAX_SIDE + 1).collect();
        }
        if words.len() > MAX_SIDE {
            return Err(line.fault(format!("a board has up to {MAX_SIDE} columns")));
        }
        let clues = words.iter().map(|word| read_clue(word, &line)).collect::<Result<_, _>>()?;
        Ok(Self { line, text, clues })
    }

    /// A row's cells, with a letter for each empty field if it needs those to fill the board.
    pub fn cells_of(&self, row: &Row, side: ClueSide, line: &Line) -> Result<Vec<char>, Invalid> {
        let width = self.clues.len();
        let (cells, outside) = match side {
            ClueSide::Left => (row.after, row.before),
            ClueSide::Right => (row.before, row.after),
        };
        if letters(outside).next().is_some() {
            return Err(line.fault("this row has its clue on the other side from the first row's"));
        }
        if row.written() >= width || !row.is_in_fields() {
            return Ok(letters(cells).take(MAX_SIDE * MAX_SIDE).collect());
        }
        self.check_alignment(row, side)?;

        // From the clue outwards. The first piece is the rest of the clue's own field.
        let mut fields: Vec<&str> = match side {
            ClueSide::Left => cells.split(ends_field).skip(1).take(width).collect(),
            ClueSide::Right => cells.rsplit(ends_field).skip(1).take(width).collect(),
        };
        if fields.iter().copied().flat_map(letters).count() < row.written() {
            let detail = format!("this row has a cell outside the {width} columns that have clues");
            return Err(line.fault(detail));
        }
        if side == ClueSide::Right {
            fields.reverse();
        }
        Ok(fields.into_iter().map(|field| letters(field).next().unwrap_or(UNKNOWN)).collect())
    }

    /// Where cells are known only by their fields, an empty field among the clues would shift them.
    fn check_alignment(&self, row: &Row, side: ClueSide) -> Result<(), Invalid> {
        let fields = self.text.split(ends_field).map(|field| letters(field).next().is_some());
        let filled = fields.clone().filter(|filled| *filled).count();
        let has_gap = fields.skip_while(|filled| !filled).take(filled).any(|filled| !filled);
        let is_shifted = match side {
            ClueSide::Left => margin(self.text) > margin(row.before) + 1,
            ClueSide::Right => {
                let cells = unframed(row.before).matches(ends_field).count();
                cells > margin(self.text) + self.clues.len()
            }
        };
        if has_gap || is_shifted {
            return Err(self.line.fault("a column has no clue; write ? for a hidden one"));
        }
        Ok(())
    }
}
