//! Data files for the MiniZinc benchmark `solbat`.

use super::values::{fleet_from_counts, number, side};
use crate::games::bimaru::rules::{Hint, Setup, Shape};
use crate::input::{Invalid, text};

/// By their codes, from 1.
const SHAPES: [Shape; 7] = {
    use Shape::*;
    [Water, Circle, Left, Right, Top, Bottom, Middle]
};

const NAMES: [&str; 7] = ["height", "width", "ship", "maxship", "rowsum", "colsum", "hint"];

/// `name = value;`, which may run over many lines.
struct Assignment {
    line: usize,
    name: &'static str,
    value: String,
}

impl Assignment {
    fn numbers(&self) -> impl Iterator<Item = Result<usize, Invalid>> {
        // From the last bracket, so that `array2d(1..6, 1..6, […])` reads like a plain list.
        let list = self.value.rsplit('[').next().unwrap_or_default();
        let list = list.split(']').next().unwrap_or_default();
        let words = text::words(list);
        words.map(|word| number(word, self.line))
    }

    fn exactly(&self, count: usize) -> Result<Vec<usize>, Invalid> {
        let found = self.numbers().try_fold(0, |found, number| number.map(|_| found + 1))?;
        if found != count {
            let detail = format!("{} needs {count} numbers, not {found}", self.name);
            return Err(Invalid::text(self.line, detail));
        }
        self.numbers().collect()
    }
}

/// The name that `words` end with, if it is one of ours and not yet known to be set twice.
fn wanted_name(words: &str, earlier: &[Assignment]) -> Option<&'static str> {
    let word = words.split_whitespace().next_back()?;
    let name = NAMES.into_iter().find(|name| word.eq_ignore_ascii_case(name))?;
    (earlier.iter().filter(|assignment| assignment.name == name).count() < 2).then_some(name)
}

fn assignments(text: &str) -> Vec<Assignment> {
    let mut all: Vec<Assignment> = Vec::new();
    let mut open = false;
    for line in text::lines(text) {
        let code = line.text.split('%').next().unwrap_or_default();
        for piece in code.split_inclusive(';') {
            let statement = piece.trim_end_matches(';');
            if let Some((name, value)) = statement.split_once('=') {
                let name = wanted_name(name, &all);
                open = name.is_some();
                all.extend(name.map(|name| Assignment {
                    line: line.number,
                    name,
                    value: value.to_owned(),
                }));
            } else if let Some(last) = all.last_mut().filter(|_| open) {
                last.value.extend([" ", statement]);
            }
            open &= !piece.ends_with(';');
        }
    }
    all
}

pub(super) fn read(text: &str) -> Option<Result<Setup, Invalid>> {
    let all = assignments(text);
    let first = all.iter().find(|found| matches!(found.name, "rowsum" | "colsum" | "maxship"))?;
    Some(read_assignments(&all, first.line))
}

fn read_assignments(all: &[Assignment], first: usize) -> Result<Setup, Invalid> {
    let find = |name: &str| {
        let mut found = all.iter().filter(|assignment| assignment.name == name);
        match (found.next(), found.next()) {
            (_, Some(again)) => Err(Invalid::text(again.line, format!("{name} is set twice"))),
            (once, None) => Ok(once),
        }
    };
    let get =
        |name| find(name)?.ok_or_else(|| Invalid::text(first, format!("the data has no {name}")));
    let dimension = |name| get(name).and_then(|found| side(&found.value, found.line));
    let height = dimension("height")?;
    let width = dimension("width")?;
    let clues = |name, count| Ok(get(name)?.exactly(count)?.into_iter().map(Some).collect());
    let ship = get("ship")?;
    Ok(Setup {
        rows: clues("rowsum", height)?,
        columns: clues("colsum", width)?,
        fleet: fleet_from_counts(ship.numbers(), ship.line)?,
        hints: find("hint")?.map_or(Ok(Vec::new()), |table| read_hints(table, height, width))?,
    })
}

fn read_hints(table: &Assignment, height: usize, width: usize) -> Result<Vec<Hint>, Invalid> {
    let codes = table.exactly(height * width)?.into_iter().enumerate();
    let hint = |(index, code): (usize, usize)| match SHAPES.get(code - 1) {
        Some(&shape) => Ok(Hint { row: index / width, column: index % width, shape }),
        None => Err(Invalid::text(table.line, format!("a hint is from 0 to 7, not {code}"))),
    };
    codes.filter(|(_, code)| *code != 0).map(hint).collect()
}
