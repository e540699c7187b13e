//! URLs of puzz.link: `…?battleship/W/H/<body>//<fleet>`.

use super::run_length::{hints_by_cell, with_skips};
use super::values::side;
use crate::games::bimaru::rules::{Axis, Hint, Puzzle, STANDARD_FLEET, Setup, Shape};
use crate::input::Invalid;
use crate::input::text::{self, quoted};

/// By their codes, from 0.
const SHAPES: [Shape; 7] = {
    use Shape::*;
    [Water, Top, Bottom, Left, Right, Middle, Circle]
};
const FLEETS: [(&str, &[usize]); 2] = [("c", &[3, 2, 2, 1, 1, 1]), ("d", &STANDARD_FLEET)];

pub(super) fn read(text: &str) -> Option<Result<Setup, Invalid>> {
    text::lines(text).find_map(|line| {
        let url = line.words().find(|word| word.contains('?') && word.contains('/'))?;
        let query = url.split_once('?')?.1.to_ascii_lowercase();
        let (game, path) = query.split_once('/')?;
        Some(match game {
            "battleship" | "battleship_edit" => read_path(path, line.number),
            _ => Err(Invalid::text(
                line.number,
                format!("this URL is for {}, not battleship", quoted(game)),
            )),
        })
    })
}

fn read_path(path: &str, line: usize) -> Result<Setup, Invalid> {
    let refuse = |detail: String| Invalid::text(line, detail);
    let parts: Vec<&str> = path.trim_end_matches('/').splitn(5, '/').collect();
    let [width, height, body, "", fleet] = parts[..] else {
        return Err(refuse("we read battleship/W/H/BODY//c or //d, and no custom fleet".into()));
    };
    let width = side(width, line)?;
    let height = side(height, line)?;
    let Some((_, fleet)) = FLEETS.iter().find(|(name, _)| *name == fleet) else {
        return Err(refuse(format!("we read the fleets c and d, not {}", quoted(fleet))));
    };
    let mut columns = read_values(body, width + height + width * height).map_err(refuse)?;
    let cells = columns.split_off(width + height).into_iter().enumerate();
    let hint = |(index, code): (usize, usize)| match SHAPES.get(code) {
        Some(&shape) => Ok(Hint { row: index / width, column: index % width, shape }),
        None => {
            Err(refuse(format!("we read the cells 0 to 6, not {code}, which is no straight piece")))
        }
    };
    let hints = cells.filter_map(|(index, code)| Some((index, code?))).map(hint);
    let hints = hints.collect::<Result<_, _>>()?;
    Ok(Setup { rows: columns.split_off(width), columns, fleet: fleet.to_vec(), hints })
}

fn read_values(body: &str, count: usize) -> Result<Vec<Option<usize>>, String> {
    let mut values = Vec::new();
    let mut letters = body.chars();
    while let Some(letter) = letters.next() {
        let digits: String = match letter {
            'g'..='z' => String::new(),
            '-' => letters.by_ref().chain([' ']).take(2).collect(),
            _ => letter.into(),
        };
        if digits.is_empty() {
            values.resize(values.len() + (letter as usize - 'f' as usize), None);
        } else {
            let value = usize::from_str_radix(&digits, 16);
            values.push(Some(
                value.map_err(|_| format!("we cannot read {} in the body", quoted(&digits)))?,
            ));
        }
        if values.len() > count {
            return Err("the body runs past the end of the board".into());
        }
    }
    values.resize(count, None);
    Ok(values)
}

pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let (fleet, _) = FLEETS.iter().find(|(_, fleet)| *fleet == puzzle.fleet())?;
    let clues = [puzzle.clues(Axis::Down), puzzle.clues(Axis::Across)].concat();
    let code = |cell: Option<Shape>| match cell {
        None => Some(None),
        Some(cell) => SHAPES.iter().position(|shape| *shape == cell).map(Some),
    };
    let cells = hints_by_cell(puzzle).into_iter().map(code).collect::<Option<Vec<_>>>()?;
    if clues.iter().any(|clue| *clue > Some(0xff)) {
        return None;
    }
    let digits =
        |value: usize| if value < 16 { format!("{value:x}") } else { format!("-{value:x}") };
    let encode =
        |values: &[Option<usize>]| with_skips(values.iter().map(|value| value.map(digits)), b'g');
    let clues = encode(&clues);
    let cells = encode(&cells);
    let size = puzzle.size();
    Some(format!(
        "https://puzz.link/p?battleship/{}/{}/{clues}{cells}//{fleet}",
        size.width, size.height
    ))
}
