//! Answers drawn as letters, a line for each row.

use std::fmt::{self, Display};

use crate::games::bimaru::rules::{
    Grid, Hint, MAX_SIDE, Puzzle, Shape, Solution, Violation, violations_of_drawn,
};
use crate::input::text::{self, Line, quoted};
use crate::input::{Notes, Size, counted, is_title};

/// Checks an answer, and gives all that is wrong with it: nothing, if it is any solution.
///
/// `drawing` has a line for each row. Water is `.` or `w`. A ship cell is `#`, or else the initial
/// of its [`Shape`], which must then be right. Letter case, blanks and a title are ignored.
pub fn verify(puzzle: &Puzzle, drawing: &str) -> Vec<Violation> {
    verify_rows(puzzle, &rows_of(drawing))
}

/// A drawing's rows. Past the most that a board can have, they are only counted.
pub(crate) struct Rows {
    first: Vec<String>,
    count: usize,
    /// Any titles above them.
    pub notes: Notes,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl FromIterator<String> for Rows {
    fn from_iter<I: IntoIterator<Item = String>>(rows: I) -> Self {
        let mut rows = rows.into_iter().fuse();
        let first: Vec<String> = rows.by_ref().take(MAX_SIDE).collect();
        Self { count: first.len() + rows.count(), first, notes: Notes::default() }
    }
}

/// As [`verify`], for rows that hold nothing but their cells.
pub(crate) fn verify_rows(puzzle: &Puzzle, rows: &Rows) -> Vec<Violation> {
    match read_cells(rows, puzzle.size()) {
        Ok(cells) => violations_of_drawn(puzzle, &cells),
        Err(unreadable) => vec![unreadable],
    }
}

/// The ship cells of a drawing, whether or not they solve anything.
pub(crate) fn read_grid(rows: &Rows, size: Size) -> Result<Grid, Violation> {
    read_cells(rows, size).map(|cells| Hint::ship_cells(&cells))
}

/// The rows of a drawing, without its title, comments and separators.
pub(crate) fn rows_of(drawing: &str) -> Rows {
    let letters = |line: &Line<'_>| text::words(line.raw).collect::<String>();
    // A `#` may be a ship, so a comment is known by its other letters.
    let is_comment = |line: &Line| line.is_empty() && !letters(line).chars().all(is_cell);
    let mut lines = text::lines(drawing).raw().filter(|line| !is_comment(line)).peekable();
    let mut notes = Notes::default();
    while let Some(title) = lines.next_if(|line| is_title(line, is_like_a_row)) {
        notes.answer_title(&title);
    }
    Rows { notes, ..lines.map(|line| letters(&line)).collect() }
}

/// Whether an answer ends in the word that `solve` prints, or in `unsat`, with no grid above it.
pub(crate) fn claims_unsolvable(answer: &str) -> bool {
    let is_claim =
        |word: &str| ["unsolvable", "unsat"].iter().any(|it| word.eq_ignore_ascii_case(it));
    let last_word = text::lines(answer).last().and_then(|line| line.only_word());
    last_word.is_some_and(is_claim) && rows_of(answer).is_empty()
}

/// All cells, or so much water that the rest is a slip.
fn is_like_a_row(line: &Line) -> bool {
    let letters = || text::words(line.raw).flat_map(str::chars);
    let signs = letters().filter(|letter| matches!(letter, '.' | '#')).count();
    letters().all(is_cell) || 2 * signs >= letters().count()
}

fn is_cell(letter: char) -> bool {
    shape_of(letter).is_some()
}

fn shape_of(letter: char) -> Option<Shape> {
    match letter {
        '.' => Some(Shape::Water),
        '#' => Some(Shape::Ship),
        letter => Shape::of_letter(letter),
    }
}

/// What each cell claims to be.
fn read_cells(rows: &Rows, Size { height, width }: Size) -> Result<Vec<Hint>, Violation> {
    if rows.count != height {
        let found = counted(rows.count, "row");
        let detail = format!("the grid has {found}, but the puzzle has {height}");
        return Err(Violation::in_grid("wrong-size", detail));
    }
    let mut cells = Vec::new();
    for (row, letters) in rows.first.iter().enumerate() {
        let found = letters.chars().count();
        if found != width {
            let detail = format!("row {row} has {}, not {width}", counted(found, "cell"));
            return Err(Violation::in_row(row, "wrong-size", detail));
        }
        for (column, letter) in letters.chars().enumerate() {
            let Some(shape) = shape_of(letter) else {
                let found = quoted(&letter.to_string());
                let detail = format!("a cell is one of . # w c t b l r m, not {found}");
                return Err(Violation::in_row(row, "unknown-cell", detail));
            };
            cells.push(Hint { row, column, shape });
        }
    }
    Ok(cells)
}

pub(crate) fn cell_letter(shape: Shape) -> char {
    if shape == Shape::Water { '.' } else { shape.letter() }
}

/// One string a row, with the cells of `hints` in capitals.
pub(crate) fn draw(solution: &Solution, hints: &[Hint]) -> Vec<String> {
    let hinted: Grid = hints.iter().map(|hint| hint.cell()).collect();
    let letter = |row, column| match solution.grid.shape(row, column) {
        shape if hinted.contains(row, column) => shape.letter().to_ascii_uppercase(),
        shape => cell_letter(shape),
    };
    let draw_row = |row| (0..solution.size.width).map(|column| letter(row, column)).collect();
    (0..solution.size.height).map(draw_row).collect()
}

/// A line for each row, as [`verify`] reads it: `.` for water, and `c t b l r m` for ship cells.
impl Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(self, &[]).join("\n"))
    }
}
