//! A board as people paste it: perhaps with labelled edges, a frame, and blanks between cells.

use super::board_marks::{plain_mark, unknown_mark};
use crate::games::battleship::rules::{Letters, MAX_SIDE, Notation};
use crate::input::text::{Line, Lines, quoted, words};
use crate::input::{Invalid, Notes, counted};

/// Far more than the widest row takes, with its labels and a frame.
const LONGEST_LINE: usize = 200;
/// With fewer cells, a lone line such as "so" may be a title.
const FEWEST_CELLS_OF_A_LONE_ROW: usize = 3;
/// A frame, the columns' labels and a rule may stand above the first row.
const MOST_LINES_ABOVE: usize = 3;

/// The three ways in which an edge is labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Labels {
    Letters,
    FromZero,
    FromOne,
}

impl Labels {
    const ALL: [Self; 3] = [Self::Letters, Self::FromZero, Self::FromOne];

    fn nth(self, index: usize) -> String {
        let lettered_rows = Notation::Letters(Letters::Rows);
        match self {
            Self::Letters => lettered_rows.row_label(index),
            Self::FromOne => lettered_rows.column_label(index),
            Self::FromZero => Notation::Numbers.row_label(index),
        }
    }
}

/// A line without its blanks, separators and upright frame, in capitals.
fn squeezed(line: &Line) -> String {
    let squeeze = |text| -> String {
        let kept = words(text).flat_map(str::chars).filter(|c| !":)│┃║".contains(*c));
        kept.take(LONGEST_LINE).map(|c| c.to_ascii_uppercase()).collect()
    };
    let text = squeeze(line.text);
    let whole = squeeze(line.raw);
    // A `#` among the marks is a ship, as in a trace, and must not pass for a comment.
    let comment = whole.strip_prefix(&text).unwrap_or_default();
    let shows_ships = comment.chars().all(|c| c == '#' || plain_mark(c).is_some());
    if shows_ships && cells_of_any_row(&text).is_some() { whole } else { text }
}

fn is_frame(line: &str) -> bool {
    let is_corner_or_bar = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}');
    line.chars().any(is_corner_or_bar) && line.chars().all(|c| c == '-' || is_corner_or_bar(c))
}

fn is_dashes(line: &str) -> bool {
    line.chars().all(|c| c == '-')
}

/// The labels of the columns, and how many there are. One digit may stand for 10 and above.
fn read_heading(line: &str) -> Option<(Labels, usize)> {
    let mut all = Labels::ALL.into_iter().flat_map(|kind| (1..=MAX_SIDE).map(move |n| (kind, n)));
    all.find(|&(kind, width)| {
        let labels = || (0..width).map(|index| kind.nth(index));
        let last_digits = labels().filter_map(|mut label| label.pop());
        line.chars().eq(last_digits) || line == labels().collect::<String>()
    })
}

/// The edges on which the rows are labelled, and how.
#[derive(Clone, Copy)]
struct Sides {
    left: Option<Labels>,
    right: Option<Labels>,
}

impl Sides {
    /// No first label is also a mark, so the first row settles it.
    fn of_first_row(line: &str) -> Self {
        Self {
            left: Labels::ALL.into_iter().find(|kind| line.starts_with(&kind.nth(0))),
            right: Labels::ALL.into_iter().find(|kind| line.ends_with(&kind.nth(0))),
        }
    }

    fn labels(self) -> Option<Labels> {
        self.left.or(self.right)
    }

    /// What stands between the labels, if they are those of this row.
    fn cells(self, line: &str, row: usize) -> Option<&str> {
        let label = |side: Option<Labels>| side.map(|kind| kind.nth(row)).unwrap_or_default();
        line.strip_prefix(&label(self.left))?.strip_suffix(&label(self.right))
    }
}

/// The cells of a line that could be a row, whatever its labels. It allows the marks of other
/// programs, so that the reader can say what is wrong with them.
fn cells_of_any_row(line: &str) -> Option<&str> {
    let is_mark = |c: char| plain_mark(c).is_some() || "#~_*?·•".contains(c);
    let is_label = |text: &str| text.len() <= 1 || text.parse::<u8>().is_ok();
    let start = line.find(is_mark)?;
    let end = line.trim_end_matches(|c| !is_mark(c)).len();
    let cells = &line[start..end];
    (is_label(&line[..start]) && is_label(&line[end..]) && cells.chars().all(is_mark))
        .then_some(cells)
}

/// Whether a line is a row of a board by itself. Dashes and stars alone adorn a title.
pub(super) fn is_row(line: &Line) -> bool {
    cells_of_any_row(&squeezed(line)).is_some_and(|cells| {
        cells.chars().count() >= FEWEST_CELLS_OF_A_LONE_ROW
            && cells.contains(['.', '~', 'O', 'X', 'S'])
    })
}

/// Whether a board starts at the first of these lines that is no comment.
pub(super) fn starts_board(lines: &Lines) -> bool {
    let mut has_heading = false;
    let mut ahead = lines.clone();
    for _ in 0..=MOST_LINES_ABOVE {
        let Some(line) = ahead.next() else { break };
        let text = squeezed(&line);
        if let Some(cells) = cells_of_any_row(&text) {
            let is_alike = |next: Line| {
                cells_of_any_row(&squeezed(&next)).is_some_and(|next| next.len() == cells.len())
            };
            return has_heading || is_row(&line) || ahead.next().is_some_and(is_alike);
        }
        if read_heading(&text).is_some() {
            has_heading = true;
        } else if !is_frame(&text) {
            break;
        }
    }
    false
}

/// A board's rows in plain marks, and the edge that its letters are on.
pub(super) struct PastedBoard {
    pub rows: Vec<String>,
    pub letters: Option<Letters>,
}

/// Takes all of a board's lines, even if one is wrong. `is_foreign` knows the lines that follow
/// a board and are no part of it.
pub(super) fn read_board(
    lines: &mut Lines,
    notes: &mut Notes,
    is_foreign: impl Fn(&Line) -> bool,
) -> Result<PastedBoard, Invalid> {
    let mut reader = BoardReader::default();
    let mut fault = None;
    while let Some(line) = lines.peek() {
        let text = squeezed(&line);
        let comments = lines.clone().raw().take_while(Line::is_empty).count();
        let blank_lines = line.number - lines.next_number() - comments;
        if is_foreign(&line) || reader.ends_before(&text, blank_lines) {
            break;
        }
        fault = fault.or(reader.take(&line, &text, notes).err());
        lines.next();
    }
    fault.map_or_else(|| Ok(reader.finish()), Err)
}

#[derive(Default)]
struct BoardReader {
    heading: Option<(Labels, usize)>,
    /// Known from the first row on.
    sides: Option<Sides>,
    /// The blank lines between the first two rows, as in a file that is double-spaced.
    spacing: Option<usize>,
    rows: Vec<String>,
}

impl BoardReader {
    /// A wider gap than the board's own ends it, unless the labels run on.
    fn ends_before(&mut self, line: &str, blank_lines: usize) -> bool {
        let Some(sides) = self.sides else { return false };
        let is_row = cells_of_any_row(line).is_some();
        if sides.labels().is_some() && is_row && sides.cells(line, self.rows.len()).is_some() {
            self.spacing.get_or_insert(blank_lines);
            return false;
        }
        blank_lines > *self.spacing.get_or_insert(if is_row { blank_lines } else { 0 })
    }

    fn take(&mut self, line: &Line, text: &str, notes: &mut Notes) -> Result<(), Invalid> {
        let has_labels = self.sides.map_or(self.heading.is_some(), |it| it.labels().is_some());
        let could_be_misses = match self.sides {
            Some(_) => !has_labels,
            None => self.heading.is_none_or(|(_, width)| width == text.len()),
        };
        if is_frame(text) || (is_dashes(text) && !could_be_misses) {
            return Ok(());
        }
        let Some(heading) = read_heading(text) else { return self.take_row(line, text, notes) };
        let is_repeated_below = self.heading == Some(heading) && self.sides.is_some();
        if self.heading.replace(heading).is_some() && !is_repeated_below {
            return Err(line.fault("the columns are labelled already"));
        }
        self.check_width(line, self.rows.last().map_or(heading.1, String::len))
    }

    fn take_row(&mut self, line: &Line, text: &str, notes: &mut Notes) -> Result<(), Invalid> {
        let sides = *self.sides.get_or_insert_with(|| Sides::of_first_row(text));
        let row = self.rows.len();
        if row == MAX_SIDE {
            return Err(line.fault(format!("a board has up to {MAX_SIDE} rows")));
        }
        let cells = sides.cells(text, row);
        let marks = cells.unwrap_or_default().chars().map(|c| plain_mark(c).ok_or(c));
        let marks: Result<String, char> = marks.collect();
        self.rows.push(marks.clone().unwrap_or_default());
        notes.origin("board", line);

        if let (None, Some(labels)) = (cells, sides.labels()) {
            let found = quoted(line.text);
            return Err(line.fault(format!("{found} is not row {}", labels.nth(row))));
        }
        let marks = marks.map_err(|unknown| match cells_of_any_row(text) {
            Some(_) if unknown.is_alphanumeric() => line.fault(format!(
                "{} has a label out of turn; the rows count from A, 0 or 1 at the top",
                quoted(line.text)
            )),
            _ => line.fault(unknown_mark(unknown)),
        })?;
        self.check_width(line, marks.len())
    }

    fn check_width(&self, line: &Line, cells: usize) -> Result<(), Invalid> {
        let Some((_, width)) = self.heading.filter(|&(_, width)| width != cells) else {
            return Ok(());
        };
        let cells = counted(cells, "cell");
        Err(line.fault(format!("{} are labelled, but a row has {cells}", counted(width, "column"))))
    }

    fn finish(self) -> PastedBoard {
        let across = self.heading.map(|(labels, _)| labels);
        let letters = match (self.sides.and_then(Sides::labels), across) {
            (Some(Labels::Letters), _) => Some(Letters::Rows),
            (_, Some(Labels::Letters)) => Some(Letters::Columns),
            _ => None,
        };
        PastedBoard { rows: self.rows, letters }
    }
}
