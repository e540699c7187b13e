//! The line that gives a grid's fleet: `Fleet: 4 3 3 2`, or `Fleet: 1x4, 2x3, 1x2`.

use crate::games::bimaru::rules::MAX_SIDE;
use crate::games::bimaru::text::values::{add_ships, number};
use crate::input::Invalid;
use crate::input::text::{Line, words};

const FORMS: &str = "a fleet is its ships' lengths, as 4 3 3 2 or as 1x4, 2x3, 1x2";
const KEY: &str = "fleet";
const MARKS: [char; 2] = [':', '='];
const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// What follows the key, which a title that starts with the same word would not have.
fn ships<'a>(line: &Line<'a>) -> Option<&'a str> {
    let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (key, rest) = text.split_at_checked(KEY.len())?;
    let first = words(rest).next().filter(|_| key.eq_ignore_ascii_case(KEY))?;
    if first.starts_with(MARKS) {
        rest.split_once(MARKS).map(|(_, ships)| ships)
    } else {
        first.starts_with(|c: char| c.is_ascii_digit()).then_some(rest)
    }
}

pub(in crate::games::bimaru::text) fn is_fleet(line: &Line) -> bool {
    ships(line).is_some()
}

pub(super) fn read_fleet(line: &Line) -> Result<Vec<usize>, Invalid> {
    // Each sign becomes a word of its own, whether or not it has blanks round it.
    let pieces =
        words(ships(line).unwrap_or_default()).flat_map(|word| word.split_inclusive(TIMES));
    let mut items = pieces
        .flat_map(|piece| {
            let (value, sign) = piece.split_at(piece.trim_end_matches(TIMES).len());
            [value, sign]
        })
        .filter(|item| !item.is_empty())
        .peekable();

    let mut fleet = Vec::new();
    while let Some(item) = items.next() {
        let first = number(item, line.number).map_err(|_| line.fault(FORMS))?;
        if items.next_if(|sign| sign.starts_with(TIMES)).is_some() {
            let length = number(items.next().unwrap_or_default(), line.number)?;
            add_ships(&mut fleet, first, length, line.number)?;
        } else if first > MAX_SIDE {
            return Err(line.fault(format!("no board holds a ship of {first}; {FORMS}")));
        } else {
            add_ships(&mut fleet, 1, first, line.number)?;
        }
    }
    if fleet.is_empty() {
        return Err(line.fault(FORMS));
    }
    Ok(fleet)
}
