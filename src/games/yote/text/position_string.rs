//! A position on one line, such as `6/2O3/2X3/6/6 O 11 11 0`.

use crate::games::yote::rules::{Colour, Game, Rules};
use crate::input::text::{self, quoted, whole_number};
use crate::input::{Invalid, counted, named};

const LONGEST_SIDE: usize = 16;
const MOST_STONES: u32 = 64;
const EXAMPLE: &str = "6/2O3/2X3/6/6 O 11 11 0";

/// What the string says. Whether that fits depends on the rules.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct PositionString {
    /// As [`Game::from_rows`] reads them.
    pub rows: Vec<String>,
    pub to_move: Colour,
    pub reserves: [u8; 2],
    pub quiet: u32,
}

impl PositionString {
    /// Whether the words start with something meant as one, and not with a date, say.
    pub(super) fn starts<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
        let Some(board) = words.next().filter(|word| word.contains('/')) else { return false };
        let is_stone = |c: char| "OXox".contains(c);
        let has_only_cells = board.chars().all(|c| is_stone(c) || matches!(c, '0'..='9' | '/'));
        let is_before_a_side = words.next().is_some_and(|word| word.chars().all(is_stone));
        let has_many_rows = board.split('/').nth(3).is_some();
        is_before_a_side || (has_only_cells && (has_many_rows || board.contains(is_stone)))
    }

    /// Reads a text that has nothing else.
    pub fn read_whole(written: &str) -> Result<Self, String> {
        let mut words = text::words(written);
        let position = Self::read(&mut words)?;
        match words.next() {
            Some(extra) => {
                Err(format!("{} is past the end of a position such as {EXAMPLE}", quoted(extra)))
            }
            None => Ok(position),
        }
    }

    /// Takes five words.
    pub(super) fn read<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut next = |part: &str| {
            words.next().ok_or_else(|| format!("the position lacks {part}; write it as {EXAMPLE}"))
        };
        let rows = read_rows(next("its rows")?)?;
        let side = next("the side to move")?;
        let to_move = named(side)
            .ok_or_else(|| format!("the side to move is O or X, not {}", quoted(side)))?;
        let mut count = |part: &str, most: u32| {
            let word = next(part)?;
            // `1.` is a move number, which shows that a count is missing.
            let count = whole_number(word).filter(|count| *count <= most && !word.ends_with('.'));
            count.ok_or_else(|| format!("{} cannot be {part}, as in {EXAMPLE}", quoted(word)))
        };
        let reserves = [count("O's reserve", MOST_STONES)?, count("X's reserve", MOST_STONES)?];
        let quiet = count("the count of quiet plies", u32::MAX)?;
        Ok(Self { rows, to_move, reserves: reserves.map(|reserve| reserve as u8), quiet })
    }

    pub fn to_game(&self, rules: Rules) -> Result<Game, Invalid> {
        let game = Game::from_rows(rules, &self.rows, self.to_move, self.reserves.map(u32::from))?;
        Ok(game.with_quiet_plies(self.quiet))
    }
}

fn read_rows(board: &str) -> Result<Vec<String>, String> {
    if board.split('/').nth(LONGEST_SIDE).is_some() {
        return Err(format!("a position has up to {LONGEST_SIDE} rows"));
    }
    let mut rows: Vec<String> = Vec::new();
    for written in board.split('/') {
        let fault = |why: String| format!("the position's row {} {why}", quoted(written));
        let row = read_row(written).map_err(fault)?;
        if let Some(top) = rows.first().filter(|top| top.len() != row.len()) {
            let cells = counted(row.len(), "cell");
            return Err(fault(format!("has {cells}, but the top row {}", top.len())));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn read_row(mut written: &str) -> Result<String, String> {
    let mut row = String::new();
    while let Some(mark) = written.chars().next() {
        let (cell, count, rest) = match mark {
            'O' | 'o' => ("O", 1, &written[1..]),
            'X' | 'x' => ("X", 1, &written[1..]),
            '1'..='9' => {
                let rest = written.trim_start_matches(|c: char| c.is_ascii_digit());
                (".", written[..written.len() - rest.len()].parse().unwrap_or(usize::MAX), rest)
            }
            _ => return Err(format!("has {mark:?}, which is not O, X or a count of empty cells")),
        };
        if count > LONGEST_SIDE - row.len() {
            return Err(format!("has more than {LONGEST_SIDE} cells"));
        }
        row += &cell.repeat(count);
        written = rest;
    }
    Ok(row)
}
