//! One board's block from CSPLib problem 014.

use strum::VariantArray;

use super::values::{add_hint, clues, number, on_the_board};
use crate::games::bimaru::rules::{Hint, Setup, Shape, standard_fleet};
use crate::input::Invalid;
use crate::input::text::{self, Line, quoted};

/// What follows a label such as `Row tallies:`, for each line that has it.
fn labelled<'a>(text: &'a str, label: &'a [&str]) -> impl Iterator<Item = Line<'a>> {
    text::lines(text).filter_map(move |line| {
        let (head, text) = line.text.split_once(':')?;
        let mut words = Line { text: head, ..line }.words();
        let is_next =
            |wanted: &&str| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        let is_labelled = label.iter().all(is_next) && words.next().is_none();
        is_labelled.then_some(Line { text, ..line })
    })
}

pub(super) fn read(text: &str) -> Option<Result<Setup, Invalid>> {
    let first =
        labelled(text, &["row", "tallies"]).chain(labelled(text, &["column", "tallies"])).next()?;
    Some(read_board(text, first.number))
}

fn read_board(text: &str, first: usize) -> Result<Setup, Invalid> {
    let tallies = |name: &str| -> Result<Vec<_>, Invalid> {
        let label = [name, "tallies"];
        let mut lines = labelled(text, &label);
        match (lines.next(), lines.next()) {
            (Some(line), None) => clues(line.words(), line.number),
            (None, _) => Err(Invalid::text(first, format!("the board has no {name} tallies"))),
            (_, Some(line)) => {
                Err(Invalid::text(line.number, "a second board; send one at a time"))
            }
        }
    };
    let rows = tallies("row")?;
    let columns = tallies("column")?;
    let mut hints = Vec::new();
    for line in labelled(text, &["hint"]) {
        add_hint(&mut hints, line.number, read_hint(&line)?)?;
    }
    let hints = on_the_board(hints, rows.len(), columns.len())?;
    Ok(Setup { rows, columns, fleet: standard_fleet(), hints })
}

fn read_hint(line: &Line) -> Result<Hint, Invalid> {
    let words: Vec<&str> = line.words().take(3).collect();
    let [row, column, name] = words[..] else {
        return Err(Invalid::text(
            line.number,
            "a hint is a row, a column and a word such as Circle",
        ));
    };
    let is_named = |shape: &Shape| name.eq_ignore_ascii_case(shape.into());
    let shape = Shape::VARIANTS.iter().copied().find(is_named).ok_or_else(|| {
        let known = "Water, Circle, Top, Bottom, Left, Right or Middle";
        Invalid::text(line.number, format!("a hint is {known}, not {}", quoted(name)))
    })?;
    Ok(Hint { row: number(row, line.number)?, column: number(column, line.number)?, shape })
}
