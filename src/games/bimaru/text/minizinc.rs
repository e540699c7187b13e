//! Data files for the MiniZinc benchmark `solbat`.

use std::iter::Take;

use super::tokens::{Token, Tokens};
use super::values::{fleet_from_counts, number, side};
use crate::games::bimaru::rules::{Hint, Setup, Shape};
use crate::input::text::{Line, Lines};
use crate::input::{Invalid, Notes, counted};

/// By their codes, from 1.
const SHAPES: [Shape; 7] = {
    use Shape::*;
    [Water, Circle, Left, Right, Top, Bottom, Middle]
};

const NAMES: [&str; 7] = ["height", "width", "ship", "maxship", "rowsum", "colsum", "hint"];

/// `name = value;`, which may run over many lines.
struct Assignment<'a> {
    name: &'static str,
    line: Line<'a>,
    value: Take<Tokens<'a>>,
}

impl Assignment<'_> {
    /// Of a list, a table, or an `array2d(1..6, 1..6, […])`.
    fn numbers(&self) -> impl Iterator<Item = Result<usize, Invalid>> {
        let is_listed = self.value.clone().any(|token| token.text == "[");
        let list = self.value.clone().skip_while(move |token| is_listed && token.text != "[");
        let items = list.filter(|token| !matches!(token.text, "[" | "]" | ")"));
        items.map(|token| number(token.text, token.line.number))
    }

    fn exactly(&self, count: usize) -> Result<Vec<usize>, Invalid> {
        let found = self.numbers().try_fold(0, |found, number| number.map(|_| found + 1))?;
        if found != count {
            return Err(self.line.fault(format!(
                "{} needs {}, not {found}",
                self.name,
                counted(count, "number")
            )));
        }
        self.numbers().collect()
    }

    fn side(&self) -> Result<usize, Invalid> {
        side(&self.exactly(1)?[0].to_string(), self.line.number)
    }
}

fn known(name: Token) -> Option<&'static str> {
    NAMES.into_iter().find(|known| name.text.eq_ignore_ascii_case(known))
}

/// Moves past `name =`, or `TYPE: name =`, if that comes next, and gives the name.
fn take_name<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    const LONGEST_TYPE: usize = 20;
    let mut ahead = tokens.clone();
    let mut name = ahead.next()?;
    if matches!(name.text, "int" | "array") {
        ahead.by_ref().take(LONGEST_TYPE).find(|token| token.text == ":")?;
        name = ahead.next()?;
    }
    ahead.take_if("=").then(|| {
        *tokens = ahead;
        name
    })
}

/// Moves past a value and its semicolon, which the last one in a file need not have.
fn take_value<'a>(tokens: &mut Tokens<'a>) -> Take<Tokens<'a>> {
    let start = tokens.clone();
    let mut length = 0;
    let mut depth = 0_isize;
    while (length == 0 || depth > 0 || tokens.peek_in_line().is_some())
        && take_name(&mut tokens.clone()).is_none()
        && let Some(token) = tokens.next().filter(|token| token.text != ";")
    {
        depth += isize::from(matches!(token.text, "[" | "("));
        depth -= isize::from(matches!(token.text, "]" | ")"));
        length += 1;
    }
    // Spreadsheets pad lines with semicolons.
    while tokens.peek_in_line().is_some_and(|token| token.text == ";") {
        tokens.next();
    }
    start.take(length)
}

pub(super) fn starts(first: &Line, _: &Lines) -> bool {
    first.text.contains('=') && take_name(&mut Tokens::of_line(*first)).and_then(known).is_some()
}

pub(super) fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Setup, Invalid> {
    let first = lines.next().expect("it was recognised");
    let mut tokens = Tokens::new(first, lines.clone());
    let assignments = take_assignments(&mut tokens, notes);
    *lines = tokens.later_lines();
    read_assignments(&assignments?, &first)
}

/// Up to the next puzzle, which starts by setting again what this one set first.
fn take_assignments<'a>(
    tokens: &mut Tokens<'a>,
    notes: &mut Notes,
) -> Result<Vec<Assignment<'a>>, Invalid> {
    let mut all: Vec<Assignment> = Vec::new();
    let mut fault = None;
    loop {
        let opening = all.first().map(|first| first.name);
        let goes_on = |tokens: &Tokens| {
            take_name(&mut tokens.clone())
                .is_some_and(|name| opening.is_none() || known(name) != opening)
        };
        if !goes_on(tokens) {
            let mut past_wrong_line = tokens.clone();
            let is_mid_line = past_wrong_line.peek_in_line().is_some();
            let is_next_puzzle = take_name(&mut tokens.clone()).is_some();
            past_wrong_line.next();
            past_wrong_line.skip_line();
            if !is_mid_line && (is_next_puzzle || !goes_on(&past_wrong_line)) {
                return fault.map_or(Ok(all), Err);
            }
            fault.get_or_insert_with(|| tokens.unexpected("a setting that is not yet given"));
            *tokens = past_wrong_line;
            continue;
        }

        let token = take_name(tokens).expect("it was just seen");
        let line = token.line;
        let value = take_value(tokens);
        match known(token) {
            Some(name) if all.iter().any(|earlier| earlier.name == name) => {
                fault.get_or_insert_with(|| line.fault(format!("{name} is set twice")));
            }
            Some(name) => all.push(Assignment { name, line, value }),
            None => notes.skipped(&Line { text: token.text, ..line }, "as no setting of solbat"),
        }
    }
}

fn read_assignments(all: &[Assignment], first: &Line) -> Result<Setup, Invalid> {
    let find = |name: &str| all.iter().find(|assignment| assignment.name == name);
    let get = |name| find(name).ok_or_else(|| first.fault(format!("the data has no {name}")));
    let height = get("height")?.side()?;
    let width = get("width")?.side()?;
    let clues = |name, count| Ok(get(name)?.exactly(count)?.into_iter().map(Some).collect());
    let ship = get("ship")?;
    let fleet = fleet_from_counts(ship.numbers(), ship.line.number)?;
    if let Some(longest) = find("maxship") {
        ship.exactly(longest.exactly(1)?[0])?;
    }
    Ok(Setup {
        rows: clues("rowsum", height)?,
        columns: clues("colsum", width)?,
        fleet,
        hints: find("hint").map_or(Ok(Vec::new()), |table| read_hints(table, height, width))?,
        ..Setup::default()
    })
}

fn read_hints(table: &Assignment, height: usize, width: usize) -> Result<Vec<Hint>, Invalid> {
    let codes = table.exactly(height * width)?.into_iter().enumerate();
    let hint = |(index, code): (usize, usize)| match SHAPES.get(code - 1) {
        Some(&shape) => Ok(Hint { row: index / width, column: index % width, shape }),
        None => Err(table.line.fault(format!("a hint is from 0 to 7, not {code}"))),
    };
    codes.filter(|(_, code)| *code != 0).map(hint).collect()
}
