//! CSPLib's Prolog: `problem(Id, [Length:Count, …], RowClues, ColumnClues, [c@[Row,Column], …]).`

use super::tokens::{Token, Tokens};
use super::values::{add_hint, add_ships, number};
use crate::games::bimaru::rules::{Hint, MAX_SIDE, Setup, Shape};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Notes, Size};

/// With no blank before the bracket, as Prolog demands and a title would not have.
pub(super) fn starts(first: &Line, _: &Lines) -> bool {
    const OPENING: &str = "problem(";
    first.first_word().get(..OPENING.len()).is_some_and(|word| word.eq_ignore_ascii_case(OPENING))
}

pub(super) fn read(lines: &mut Lines, _: &mut Notes) -> Result<Setup, Invalid> {
    let first = lines.next().expect("it was recognised");
    let ends_clause = |line: &Line| Tokens::of_line(*line).any(|token| token.text == ".");
    let mut has_ended = ends_clause(&first);
    let no_lines = lines.up_to(lines);
    let later = lines.block(|line| {
        let belongs = !has_ended && !starts(line, &no_lines);
        has_ended = ends_clause(line);
        belongs
    });
    read_clause(&mut Tokens::new(first, later))
}

fn read_clause(tokens: &mut Tokens) -> Result<Setup, Invalid> {
    tokens.expect("problem")?;
    tokens.expect("(")?;
    tokens.needed("the puzzle's number")?;

    let mut fleet = Vec::new();
    read_list(tokens, |length, tokens| {
        tokens.expect(":")?;
        let count = value(tokens.needed("a number of ships")?)?;
        add_ships(&mut fleet, count, value(length)?, length.line.number)
    })?;
    let rows = read_clues(tokens)?;
    let columns = read_clues(tokens)?;
    let size = Size { height: rows.len(), width: columns.len() };
    let mut hints = Vec::new();
    read_list(tokens, |letter, tokens| {
        add_hint(&mut hints, letter.line.number, read_hint(letter, tokens, size)?)
    })?;

    tokens.expect(")")?;
    tokens.expect(".")?;
    if tokens.peek().is_some() {
        return Err(tokens.unexpected("the end of the line"));
    }
    Ok(Setup {
        rows,
        columns,
        fleet,
        hints: hints.into_iter().map(|(_, hint)| hint).collect(),
        ..Setup::default()
    })
}

/// `read_item` is given each item's first token.
fn read_list<'a>(
    tokens: &mut Tokens<'a>,
    mut read_item: impl FnMut(Token<'a>, &mut Tokens<'a>) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    tokens.expect("[")?;
    while !tokens.take_if("]") {
        read_item(tokens.needed("]")?, tokens)?;
    }
    Ok(())
}

fn value(token: Token) -> Result<usize, Invalid> {
    number(token.text, token.line.number)
}

/// Prolog's anonymous variable, `_`, is a clue that is not given.
fn read_clues(tokens: &mut Tokens) -> Result<Vec<Option<usize>>, Invalid> {
    let mut clues = Vec::new();
    read_list(tokens, |clue, _| {
        if clues.len() == MAX_SIDE {
            return Err(clue.line.fault(format!("a side has up to {MAX_SIDE} clues")));
        }
        clues.push(if clue.text == "_" { None } else { Some(value(clue)?) });
        Ok(())
    })?;
    Ok(clues)
}

fn read_hint(letter: Token, tokens: &mut Tokens, size: Size) -> Result<Hint, Invalid> {
    let shape = letter.text.parse().ok().and_then(Shape::of_letter);
    let shape = shape.filter(|shape| *shape != Shape::Ship).ok_or_else(|| {
        let found = quoted(letter.text);
        letter.line.fault(format!("a hint's letter is one of w c m t b l r, not {found}"))
    })?;
    tokens.expect("@")?;
    tokens.expect("[")?;
    let row = value(tokens.needed("a row")?)?;
    let column = value(tokens.needed("a column")?)?;
    tokens.expect("]")?;
    if !(1..=size.height).contains(&row) || !(1..=size.width).contains(&column) {
        let detail = format!("[{row},{column}] is off the {size} board, which counts from 1 here");
        return Err(letter.line.fault(detail));
    }
    Ok(Hint { row: row - 1, column: column - 1, shape })
}
