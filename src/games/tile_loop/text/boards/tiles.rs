//! Tiles as numbers or letters, and the checks that make a board of them.

use crate::games::tile_loop::rules::{Board, Misfit, Puzzle, Shape, misfit};
use crate::input::Invalid;
use crate::input::text::{Line, quoted, whole_number};

pub(super) const MOST_TILES: usize = Shape::LONGEST_SIDE * Shape::LONGEST_SIDE;
/// In the order of the Codewars kata.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// How a board's tiles are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// A word each, from 1 or from 0.
    Numbers,
    /// A character each: `A` to `Z`, and then `0` to `9`.
    Letters,
}

/// A number or a letter, with the line that it is on.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub value: u32,
    pub line: usize,
}

impl Alphabet {
    pub const BOTH: [Self; 2] = [Self::Numbers, Self::Letters];

    /// The one that most of these words are in. A word of letters may have some digits.
    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let vote = |word: &str| {
            let digits = word.bytes().filter(u8::is_ascii_digit).count();
            let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
            letters.cmp(&digits) as isize
        };
        let lead: isize = words.take(MOST_TILES).map(vote).sum();
        if lead > 0 { Self::Letters } else { Self::Numbers }
    }

    /// The most cells that a board takes, with the two of `n T`.
    fn most_cells(self) -> usize {
        match self {
            Self::Numbers => MOST_TILES + 2,
            Self::Letters => LETTERS.len(),
        }
    }

    /// The parts of a word that stand for a tile each.
    fn cells(self, word: &str) -> impl Iterator<Item = &str> {
        word.split_inclusive(move |_| self == Self::Letters)
    }

    pub fn value(self, cell: &str) -> Option<u32> {
        match self {
            Self::Numbers => whole_number(cell),
            Self::Letters => Some(LETTERS.find(cell.chars().next()?.to_ascii_uppercase())? as u32),
        }
    }

    pub fn read(self, cell: &str, line: usize) -> Result<Tile, Invalid> {
        let value = self.value(cell).ok_or_else(|| {
            let wanted = match self {
                Self::Numbers => format!("a whole number from 0 to {}", u32::MAX),
                Self::Letters => "a letter from A to Z, or a digit".to_owned(),
            };
            Invalid::text(line, format!("{} is not {wanted}", quoted(cell)))
        })?;
        Ok(Tile { value, line })
    }

    fn name(self, tile: u32) -> String {
        match self {
            Self::Numbers => tile.to_string(),
            Self::Letters => LETTERS.chars().skip(tile as usize).take(1).collect(),
        }
    }
}

/// A line's words, less the quotes that Python puts round letters.
pub(super) fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    line.words().map(unquoted)
}

/// The tile in each of a line's cells, if there is one, and no more of them than a board has.
pub(super) fn of<'a>(
    line: &Line<'a>,
    alphabet: Alphabet,
) -> impl Iterator<Item = Option<u32>> + use<'a> {
    let cells = words(line).flat_map(move |word| alphabet.cells(word));
    cells.take(alphabet.most_cells() + 1).map(move |cell| alphabet.value(cell))
}

pub(super) fn unquoted(word: &str) -> &str {
    let inner = word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(word)
}

/// The side of a square of so many tiles.
pub(super) fn side_of_square(tiles: usize) -> Option<usize> {
    Some(tiles.isqrt()).filter(|side| side * side == tiles && Shape::SIDES.contains(side))
}

pub(super) fn shape(height: usize, width: usize, line: usize) -> Result<Shape, Invalid> {
    let detail = || format!("sides must be from 2 to 50, not {height}x{width}");
    Shape::new(height, width)
        .ok_or_else(|| Invalid { code: "out-of-range", ..Invalid::text(line, detail()) })
}

/// A board's tiles as they were written, not yet checked.
pub(super) struct Tiles {
    pub alphabet: Alphabet,
    pub all: Vec<Tile>,
    /// The length of each row. None is empty.
    pub widths: Vec<usize>,
    /// Where the board starts.
    pub line: usize,
}

impl Tiles {
    pub fn new(alphabet: Alphabet, line: usize) -> Self {
        Self { alphabet, all: Vec::new(), widths: Vec::new(), line }
    }

    /// Reads a row from each line.
    pub fn of_lines<'a>(
        alphabet: Alphabet,
        first: usize,
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<Self, Invalid> {
        let mut tiles = Self::new(alphabet, first);
        for line in lines {
            for (at, word) in words(&line).enumerate() {
                tiles.push(word, line.number, at == 0)?;
            }
        }
        Ok(tiles)
    }

    pub fn push(&mut self, word: &str, line: usize, starts_row: bool) -> Result<(), Invalid> {
        let before = self.all.len();
        for cell in self.alphabet.cells(word) {
            if self.all.len() == self.alphabet.most_cells() {
                let detail = match self.alphabet {
                    Alphabet::Numbers => "there are too many tiles: sides are up to 50",
                    Alphabet::Letters => "a board of letters has up to 36 tiles: use numbers",
                };
                return Err(Invalid::text(line, detail));
            }
            self.all.push(self.alphabet.read(cell, line)?);
        }
        let added = self.all.len() - before;
        match self.widths.last_mut() {
            Some(width) if !starts_row => *width += added,
            _ => self.widths.push(added),
        }
        Ok(())
    }

    /// The board that has these rows.
    pub fn grid(&self) -> Result<Puzzle, Invalid> {
        let width = self.widths.first().copied().unwrap_or_default();
        if let Some(row) = self.widths.iter().position(|&length| length != width) {
            let length = self.widths[row];
            let detail =
                format!("the grid is ragged: this row has length {length}, the first has {width}");
            let line = self.all[row * width].line;
            return Err(Invalid { code: "ragged-grid", ..Invalid::text(line, detail) });
        }
        self.board(shape(self.widths.len(), width, self.line)?)
    }

    /// The square board that has these tiles.
    pub fn square(&self) -> Result<Puzzle, Invalid> {
        let count = self.all.len();
        let side = side_of_square(count).ok_or_else(|| {
            let detail = format!(
                "a board in one row is a square, of 4, 9, 16 or more tiles, but this has {count}"
            );
            Invalid::text(self.line, detail)
        })?;
        self.board(shape(side, side, self.line)?)
    }

    /// Numbers count from 0 if there is a 0 among them.
    pub fn board(&self, shape: Shape) -> Result<Puzzle, Invalid> {
        let count = self.all.len();
        if count != shape.cells() {
            let detail =
                format!("a {} board has {} tiles, not {count}", shape.size(), shape.cells());
            let at = self.all.get(shape.cells()).or(self.all.last());
            return Err(Invalid::text(at.map_or(self.line, |tile| tile.line), detail));
        }
        let values: Vec<u32> = self.all.iter().map(|tile| tile.value).collect();
        let first = u32::from(self.alphabet == Alphabet::Numbers && !values.contains(&0));
        let name = |tile| self.alphabet.name(tile);
        if let Some(Misfit { index, detail }) = misfit(&values, first, name) {
            let line = self.all[index].line;
            return Err(Invalid { code: "wrong-tiles", ..Invalid::text(line, detail) });
        }
        Ok(Puzzle::of(Board::from_fn(shape, |cell| (values[cell] - first) as usize)))
    }
}
