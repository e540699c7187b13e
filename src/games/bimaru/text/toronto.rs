//! A Toronto course's files: lines of digits for the rows, the columns and the fleet; the cells.

use super::alphabet::Alphabet;
use super::values::{fleet_from_counts, needed};
use crate::games::bimaru::rules::{MAX_SIDE, Setup, Shape};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Notes, Size};

/// Older files have the letters, and newer ones the signs.
const CELLS: Alphabet = Alphabet(&[
    ('0', None),
    ('s', Some(Shape::Circle)),
    ('m', Some(Shape::Middle)),
    ('w', Some(Shape::Water)),
    ('l', Some(Shape::Left)),
    ('r', Some(Shape::Right)),
    ('t', Some(Shape::Top)),
    ('b', Some(Shape::Bottom)),
    ('.', Some(Shape::Water)),
    ('<', Some(Shape::Left)),
    ('>', Some(Shape::Right)),
    ('^', Some(Shape::Top)),
    ('v', Some(Shape::Bottom)),
]);

fn is_digits(line: &Line) -> bool {
    line.only_word().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Such a line has a digit that no cell is.
fn is_heading(line: &Line) -> bool {
    is_digits(line) && line.text.contains(|c| ('1'..='9').contains(&c))
}

/// With a fourth line of digits, the first is a title, such as the puzzle's number.
pub(super) fn starts(first: &Line, rest: &Lines) -> bool {
    is_digits(first)
        && rest.clone().take(2).any(|line| is_digits(&line))
        && rest.clone().take(3).filter(is_heading).count() < 3
        && rest.clone().take(2).all(|line| line.only_word().is_some())
}

pub(super) fn read(lines: &mut Lines, _: &mut Notes) -> Result<Setup, Invalid> {
    let first = lines.next().expect("it was recognised");
    let second = lines.next();
    let third = lines.next();
    let mut rows_left = first.first_word().len();
    let cells = lines.block(|line| {
        let belongs = rows_left > 0 && !is_heading(line);
        rows_left = rows_left.saturating_sub(1);
        belongs
    });

    let second = needed(second, "its column clues", first.number)?;
    let third = needed(third, "its fleet", second.number)?;
    let rows: Vec<_> = digits(&first)?.into_iter().map(Some).collect();
    let columns: Vec<_> = digits(&second)?.into_iter().map(Some).collect();
    let fleet = fleet_from_counts(digits(&third)?.into_iter().map(Ok), third.number)?;
    let size = Size { height: rows.len(), width: columns.len() };
    Ok(Setup {
        rows,
        columns,
        fleet,
        hints: CELLS.read_board(cells, size, third.number)?,
        ..Setup::default()
    })
}

fn digits(line: &Line) -> Result<Vec<usize>, Invalid> {
    if !is_digits(line) || line.first_word().len() > MAX_SIDE {
        let found = quoted(line.text);
        return Err(
            line.fault(format!("expected up to {MAX_SIDE} digits side by side, not {found}"))
        );
    }
    Ok(line.first_word().bytes().map(|digit| usize::from(digit - b'0')).collect())
}
