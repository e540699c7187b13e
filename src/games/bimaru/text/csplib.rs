//! The text file of CSPLib problem 014: a block for each board, of which most lines are ignored.

use strum::VariantArray;

use super::values::{add_hint, clues, number, on_the_board};
use crate::games::bimaru::rules::{Axis, ByAxis, Hint, Setup, Shape, standard_fleet};
use crate::input::text::{Line, Lines, quoted, words};
use crate::input::{Invalid, Notes};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    BoardId,
    NewBoard,
    Hint,
    Tallies(Axis),
    PictureHeading,
    /// Statistics, the ships of the solution, or a rule between boards.
    Ignored,
    Unknown,
}

/// Each label is followed by a colon.
const LABELS: [(&[&str], Kind); 7] = [
    (&["board", "id"], Kind::BoardId),
    (&["hint"], Kind::Hint),
    (&["row", "tallies"], Kind::Tallies(Axis::Across)),
    (&["column", "tallies"], Kind::Tallies(Axis::Down)),
    (&["displayboardascii"], Kind::PictureHeading),
    (&["nodes"], Kind::Ignored),
    (&["solutions"], Kind::Ignored),
];

fn kind_of(line: &Line) -> Kind {
    if let Some((head, _)) = line.text.split_once(':') {
        let is_head = |label: &[&str]| {
            let mut found = words(head);
            let is_next =
                |wanted: &&str| found.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted));
            label.iter().all(is_next) && found.next().is_none()
        };
        return LABELS
            .iter()
            .find(|(label, _)| is_head(label))
            .map_or(Kind::Unknown, |(_, kind)| *kind);
    }
    match line.first_word() {
        word if word.eq_ignore_ascii_case("START-NEW-BOARD") => Kind::NewBoard,
        word if word.eq_ignore_ascii_case("PLACESHIP") || word.starts_with("===") => Kind::Ignored,
        _ => Kind::Unknown,
    }
}

/// What follows a line's label.
fn values<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    words(line.text.split_once(':').map_or("", |(_, values)| values))
}

/// A row of the solution with its clue, or the column clues under those.
fn is_picture(line: &Line) -> bool {
    let is_drawn = |c: char| c.is_ascii_digit() || ".wctblrm".contains(c.to_ascii_lowercase());
    line.words().count() <= 2 && line.words().flat_map(str::chars).all(is_drawn)
}

pub(super) fn starts(first: &Line, rest: &Lines) -> bool {
    match kind_of(first) {
        Kind::NewBoard | Kind::Tallies(_) => true,
        // Either of these could be the title of a puzzle in another format.
        Kind::BoardId => rest.clone().take(2).any(|next| kind_of(&next) != Kind::Unknown),
        Kind::Hint => values(first).take(2).filter(|word| number(word, 0).is_ok()).count() == 2,
        _ => false,
    }
}

/// `starts_puzzle` tells where a puzzle in another format ends the lines that this one ignores.
pub(super) fn read(
    lines: &mut Lines,
    notes: &mut Notes,
    starts_puzzle: fn(&Line, &Lines) -> bool,
) -> Result<Setup, Invalid> {
    let start = lines.clone();
    let first = start.peek().expect("it was recognised");
    take_up_to_tallies(lines, first.number);
    let hints_in_doubt = take_after_tallies(lines, starts_puzzle);
    let setup = read_board(start.up_to(lines), first.number, notes)?;
    // Hints come before their tallies, unless this file has it the other way round.
    if let (Some(hint), Kind::Tallies(_)) = (hints_in_doubt, kind_of(&first)) {
        return Err(hint.fault("this hint stands between two boards; start each with Board ID:"));
    }
    Ok(setup)
}

fn take_up_to_tallies(lines: &mut Lines, first: usize) {
    let mut tallies = 0;
    lines.block(|line| {
        let kind = kind_of(line);
        let belongs = tallies < 2 && (kind != Kind::BoardId || line.number == first);
        tallies += usize::from(matches!(kind, Kind::Tallies(_)));
        belongs
    });
}

/// Moves to the start of the next puzzle. If only tallies show where that is, it gives the first of
/// any hints that it has left for them.
fn take_after_tallies<'a>(
    lines: &mut Lines<'a>,
    starts_puzzle: fn(&Line, &Lines) -> bool,
) -> Option<Line<'a>> {
    let mut before_hints: Option<Lines> = None;
    let mut rest = lines.clone();
    while let Some(line) = rest.next_raw() {
        match kind_of(&line) {
            Kind::BoardId | Kind::NewBoard => break,
            Kind::Unknown if starts_puzzle(&line, lines) => break,
            Kind::Tallies(_) => {
                *lines = before_hints?;
                return lines.peek();
            }
            Kind::Hint => _ = before_hints.get_or_insert_with(|| lines.clone()),
            Kind::PictureHeading => _ = rest.block(is_picture),
            Kind::Ignored | Kind::Unknown => {}
        }
        *lines = rest.clone();
    }
    None
}

fn read_board(mut lines: Lines, first: usize, notes: &mut Notes) -> Result<Setup, Invalid> {
    let mut tallies = ByAxis([None, None]);
    let mut hints = Vec::new();
    while let Some(line) = lines.next() {
        match kind_of(&line) {
            Kind::Tallies(axis) if tallies[axis].is_some() => {
                return Err(line.fault(format!("the {} tallies are given twice", axis.line_name())));
            }
            Kind::Tallies(axis) => tallies[axis] = Some(clues(values(&line), line.number)?),
            Kind::Hint => add_hint(&mut hints, line.number, read_hint(&line)?)?,
            Kind::PictureHeading => _ = lines.block(is_picture),
            Kind::Unknown if is_like_data(&line) => {
                let found = quoted(line.text);
                return Err(
                    line.fault(format!("{found} is not like Hint: 2 3 Circle, nor tallies"))
                );
            }
            Kind::Unknown => notes.skipped(&line, "as no line of a CSPLib board"),
            Kind::BoardId | Kind::NewBoard | Kind::Ignored => {}
        }
    }
    let [rows, columns] = Axis::BOTH.map(|axis| {
        let missing =
            || Invalid::text(first, format!("the board has no {} tallies", axis.line_name()));
        tallies[axis].take().ok_or_else(missing)
    });
    let rows = rows?;
    let columns = columns?;
    let hints = on_the_board(hints, rows.len(), columns.len())?;
    Ok(Setup { rows, columns, fleet: standard_fleet(), hints, ..Setup::default() })
}

/// A hint or some tallies whose label is lost or mistyped.
fn is_like_data(line: &Line) -> bool {
    let numbers = line.words().filter(|word| number(word, line.number).is_ok()).count();
    let has_shape = line.words().any(|word| shape_named(word).is_some());
    numbers > 1 && (has_shape || numbers == line.words().count())
}

fn shape_named(name: &str) -> Option<Shape> {
    Shape::VARIANTS.iter().copied().find(|shape| name.eq_ignore_ascii_case(shape.into()))
}

/// A last number is the generator's own, and means nothing here.
fn read_hint(line: &Line) -> Result<Hint, Invalid> {
    let words: Vec<&str> = values(line).take(5).collect();
    let ([row, column, name] | [row, column, name, _]) = words[..] else {
        return Err(line.fault("a hint is a row, a column and a word such as Circle"));
    };
    words.get(3).map(|last| number(last, line.number)).transpose()?;
    let shape = shape_named(name).ok_or_else(|| {
        let known = "Water, Circle, Top, Bottom, Left, Right or Middle";
        line.fault(format!("a hint is {known}, not {}", quoted(name)))
    })?;
    Ok(Hint { row: number(row, line.number)?, column: number(column, line.number)?, shape })
}
