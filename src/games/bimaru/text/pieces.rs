//! Games, fleets and cells as puzz.link spells them, in its links and its files.

use crate::games::bimaru::rules::{MAX_SHIPS, Numbering, STANDARD_FLEET, Setup, Shape};
use crate::input::text::quoted;

/// By their codes, from 0. Higher codes are the corners of bent pieces.
pub(super) const SHAPES: [Shape; 7] = {
    use Shape::*;
    [Water, Top, Bottom, Left, Right, Middle, Circle]
};

const PRESETS: [(&str, &[usize]); 4] = [
    ("c", &[3, 2, 2, 1, 1, 1]),
    ("d", &STANDARD_FLEET),
    ("e", &[5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1]),
    ("z", &[]),
];

const SIDE_RADIX: u32 = 36;
const CELLS_A_DIGIT: usize = 5;
const CELLS_RADIX: u32 = 1 << CELLS_A_DIGIT;

/// The games of puzz.link that are ours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Game {
    Battleship,
    Retroships,
}

impl Game {
    /// `holder` is what has the name: a link or a file.
    pub fn named(name: &str, holder: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "battleship" => Ok(Self::Battleship),
            "retroships" => Ok(Self::Retroships),
            _ => {
                Err(format!("this {holder} is for {}, not battleship or retroships", quoted(name)))
            }
        }
    }

    pub fn has_clues(self) -> bool {
        self == Self::Battleship
    }

    /// Takes a puzzle whose cells were read as hints, in reading order.
    pub fn interpret(self, mut setup: Setup) -> Result<Setup, String> {
        if self == Self::Battleship {
            return Ok(setup);
        }
        let mut drawn = std::mem::take(&mut setup.hints).into_iter();
        let mut segment = |cell| match drawn.next() {
            Some(hint) if hint.cell() == cell && hint.shape != Shape::Ship => Ok(hint.shape),
            _ => {
                let place = Numbering::FromZero.cell(cell);
                Err(format!(
                    "{place} is an empty cell, but retroships needs a shape or water in each"
                ))
            }
        };
        let read_row =
            |row| (0..setup.columns.len()).map(|column| segment((row, column))).collect();
        let segments = (0..setup.rows.len()).map(read_row).collect::<Result<_, _>>()?;
        setup.variants.segments = Some(segments);
        Ok(setup)
    }
}

pub(super) fn read_shape(code: usize) -> Result<Shape, String> {
    let bent = || format!("the cell {code} is part of a bent piece, but our ships are straight");
    SHAPES.get(code).copied().ok_or_else(bent)
}

pub(super) fn read_preset(name: &str) -> Result<Vec<usize>, String> {
    match PRESETS.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)) {
        Some((_, fleet)) => Ok(fleet.to_vec()),
        None if matches!(name, "t" | "p") => {
            Err(format!("the fleet {name} has bent pieces, but our ships are straight"))
        }
        None => Err(format!("a fleet's letter is c, d or e, not {}", quoted(name))),
    }
}

pub(super) fn read_count(word: &str) -> Result<usize, String> {
    let wrong = || format!("a fleet has up to {MAX_SHIPS} pieces, not {}", quoted(word));
    word.parse().ok().filter(|count| *count <= MAX_SHIPS).ok_or_else(wrong)
}

/// A ship's length, from its piece's width, height and cells. The last zeros may be left out.
pub(super) fn read_piece(piece: &str) -> Result<usize, String> {
    let unreadable = || format!("{} is not a piece such as 31s", quoted(piece));
    let mut digits = piece.chars();
    let mut side = || Some(digits.next()?.to_digit(SIDE_RADIX)? as usize).filter(|side| *side > 0);
    let (width, height) = side().zip(side()).ok_or_else(unreadable)?;
    let cells = digits.as_str();
    if cells.is_empty() || !cells.chars().all(|digit| digit.is_digit(CELLS_RADIX)) {
        return Err(unreadable());
    }
    let length = width * height;
    if width.min(height) > 1 || !cells.trim_end_matches('0').eq_ignore_ascii_case(&filled(length)) {
        let found = quoted(piece);
        return Err(format!("the piece {found} is bent or broken, but our ships are straight"));
    }
    Ok(length)
}

/// The digits of so many cells that are all filled.
fn filled(length: usize) -> String {
    let digit = |start: usize| {
        let empty = CELLS_A_DIGIT.saturating_sub(length - start);
        char::from_digit(CELLS_RADIX - (1 << empty), CELLS_RADIX)
    };
    (0..length).step_by(CELLS_A_DIGIT).filter_map(digit).collect()
}

/// The end of a link: `/d`, say, or `2/21o/11g`. The fleet is longest first.
pub(super) fn write_fleet(fleet: &[usize]) -> Option<String> {
    if let Some((name, _)) = PRESETS.iter().find(|(_, preset)| *preset == fleet) {
        return Some(format!("/{name}"));
    }
    let piece = |length: &usize| {
        let width = char::from_digit(u32::try_from(*length).ok()?, SIDE_RADIX)?;
        Some(format!("/{width}1{}", filled(*length)))
    };
    let pieces: String = fleet.iter().map(piece).collect::<Option<_>>()?;
    Some(format!("{}{pieces}", fleet.len()))
}
