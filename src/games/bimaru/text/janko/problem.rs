//! The block `problem`, which holds the hints, or else a variant's weights, segments or numbers.

use strum::EnumString;

use crate::games::bimaru::rules::{Hint, MAX_WEIGHT, Number, Setup, Shape};
use crate::games::bimaru::text::alphabet::Alphabet;
use crate::games::bimaru::text::table::{check_width, read_rows};
use crate::input::text::{Line, Lines, quoted, whole_number};
use crate::input::{Invalid, Size};

pub(in crate::games::bimaru::text) const CELLS: Alphabet = Alphabet(&[
    ('-', None),
    ('x', Some(Shape::Water)),
    ('o', Some(Shape::Circle)),
    ('n', Some(Shape::Top)),
    ('s', Some(Shape::Bottom)),
    ('w', Some(Shape::Left)),
    ('e', Some(Shape::Right)),
    ('m', Some(Shape::Middle)),
]);

/// What the key `puzzle` names.
#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(ascii_case_insensitive)]
pub(super) enum Kind {
    #[strum(serialize = "battleships", serialize = "battleship", serialize = "bimaru")]
    Plain,
    #[strum(serialize = "battledigit")]
    Weights,
    #[strum(serialize = "battleretro")]
    Segments,
    #[strum(serialize = "battlemines")]
    Numbers,
}

/// What a variant's cell holds. A letter of [`CELLS`] may stand in place of a number.
#[derive(Clone, Copy)]
enum Cell {
    Number(usize),
    Letter(Option<Shape>),
}

impl Kind {
    /// Adds the block's contents to a puzzle that has its clues. `heading` is the line above.
    pub fn read(self, block: Lines, heading: usize, setup: &mut Setup) -> Result<(), Invalid> {
        let size = setup.size();
        match self {
            Self::Plain => setup.hints = CELLS.read_board(block, size, heading)?,
            Self::Segments => {
                // Where nothing is drawn, no ship can lie.
                let mut segments = vec![vec![Shape::Water; size.width]; size.height];
                for drawn in CELLS.read_board(block, size, heading)? {
                    segments[drawn.row][drawn.column] = drawn.shape;
                }
                setup.variants.segments = Some(segments);
            }
            Self::Weights => {
                let cells = read_cells(block, size, heading)?;
                let weights = |row: &Vec<Cell>| row.iter().map(|cell| cell.weight()).collect();
                setup.variants.weights = Some(cells.iter().map(weights).collect());
                setup.hints = hints_among(&cells);
            }
            Self::Numbers => {
                let cells = read_cells(block, size, heading)?;
                setup.variants.numbers = numbers_among(&cells);
                setup.hints = hints_among(&cells);
            }
        }
        Ok(())
    }
}

impl Cell {
    fn read(word: &str, line: &Line) -> Result<Self, Invalid> {
        let letter = || word.parse().ok().and_then(|letter| CELLS.meaning(letter));
        let number = whole_number(word).filter(|number| *number <= MAX_WEIGHT);
        number.map(Self::Number).or_else(|| letter().map(Self::Letter)).ok_or_else(|| {
            let found = quoted(word);
            line.fault(format!("a cell is - or a number from 0 to {MAX_WEIGHT}, not {found}"))
        })
    }

    fn weight(self) -> usize {
        match self {
            Self::Number(weight) => weight,
            Self::Letter(_) => 0,
        }
    }
}

fn read_cells(block: Lines, size: Size, heading: usize) -> Result<Vec<Vec<Cell>>, Invalid> {
    read_rows(block, size.height, heading, |line, _| {
        // Cells of one character may stand side by side.
        let words: Vec<&str> = match line.only_word() {
            Some(word) if size.width > 1 => {
                check_width(word.chars().count(), size.width, line)?;
                word.split_inclusive(|_| true).collect()
            }
            _ => {
                check_width(line.words().count(), size.width, line)?;
                line.words().collect()
            }
        };
        words.into_iter().map(|word| Cell::read(word, line)).collect()
    })
}

fn with_places(rows: &[Vec<Cell>]) -> impl Iterator<Item = (usize, usize, Cell)> {
    rows.iter().enumerate().flat_map(|(row, cells)| {
        cells.iter().enumerate().map(move |(column, cell)| (row, column, *cell))
    })
}

fn hints_among(rows: &[Vec<Cell>]) -> Vec<Hint> {
    let hint = |(row, column, cell)| match cell {
        Cell::Letter(Some(shape)) => Some(Hint { row, column, shape }),
        _ => None,
    };
    with_places(rows).filter_map(hint).collect()
}

fn numbers_among(rows: &[Vec<Cell>]) -> Vec<Number> {
    let number = |(row, column, cell)| match cell {
        Cell::Number(count) => Some(Number { row, column, count }),
        Cell::Letter(_) => None,
    };
    with_places(rows).filter_map(number).collect()
}
