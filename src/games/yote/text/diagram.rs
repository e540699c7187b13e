//! A board as rows of `O`, `X` and `.`, top row first.

use std::fmt::{self, Display};

use crate::games::yote::rules::{Bits, Colour, Game, Position, Rules, Side};
use crate::input::Invalid;

const EMPTY: char = '.';

fn mark(colour: Colour) -> char {
    match colour {
        Colour::O => 'O',
        Colour::X => 'X',
    }
}

impl Game {
    /// Sets up a position. `rows` are the board, top first, in `O`, `X` (in either case) and `.`
    /// for an empty cell. `reserves` are O's and then X's.
    ///
    /// # Errors
    ///
    /// `impossible-position`, if the rows are not the rules' board or a player has too many stones.
    pub fn from_rows(
        rules: Rules,
        rows: &[impl AsRef<str>],
        to_move: Colour,
        reserves: [u32; 2],
    ) -> Result<Self, Invalid> {
        let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
        check_rows(&rows, &rules)?;
        let side = |colour: Colour| read_side(&rows, colour, reserves[colour as usize], &rules);
        let mover = side(to_move)?;
        let waiter = side(to_move.other())?;
        Ok(Self::at(rules, Position { mover, waiter, quiet: 0 }, to_move))
    }

    /// The board, as [`from_rows`](Self::from_rows) reads it.
    pub fn rows(&self) -> Vec<String> {
        (0..self.rules().height).rev().map(|row| self.row(row).collect()).collect()
    }

    /// The marks of a row, which counts from 0 at the bottom.
    fn row(&self, row: u8) -> impl Iterator<Item = char> {
        let width = self.rules().width;
        (row * width..(row + 1) * width).map(|cell| {
            let mut colours = [Colour::O, Colour::X].into_iter();
            colours.find(|&colour| self.side(colour).board.has(cell)).map_or(EMPTY, mark)
        })
    }
}

fn check_rows(rows: &[&str], rules: &Rules) -> Result<(), Invalid> {
    let height = usize::from(rules.height);
    let width = usize::from(rules.width);
    if rows.len() != height {
        let detail = format!("the rules give the board {height} rows, not {}", rows.len());
        return Err(impossible(detail).at("/board"));
    }
    for (index, row) in rows.iter().enumerate() {
        let detail = match row.chars().find(|&mark| !"OXox.".contains(mark)) {
            Some(mark) => format!("a cell is O, X or a full stop, not {mark:?}"),
            None if row.len() == width => continue,
            None => format!("the rules give a row {width} cells, not {}", row.len()),
        };
        return Err(impossible(detail).at(format_args!("/board/{index}")));
    }
    Ok(())
}

fn read_side(
    rows: &[&str],
    colour: Colour,
    reserve: u32,
    rules: &Rules,
) -> Result<Side<u128>, Invalid> {
    let mut board = u128::EMPTY;
    let marks_from_a1 = rows.iter().rev().flat_map(|row| row.chars());
    for (found, cell) in marks_from_a1.zip(0..) {
        if found.eq_ignore_ascii_case(&mark(colour)) {
            board |= u128::of(cell);
        }
    }
    let placed = board.count();
    let allowed = rules.stones();
    if placed.saturating_add(reserve) > allowed {
        return Err(impossible(format!(
            "{colour} has {placed} on the board and {reserve} in reserve, \
             but the rules give each player {allowed} stones"
        )));
    }
    Ok(Side::new(board, reserve as u8))
}

fn impossible(detail: String) -> Invalid {
    Invalid::new("impossible-position", detail)
}

/// The board with its coordinates, the reserves, and the turn or the outcome.
impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.rules().height).rev() {
            write!(f, "{:2}", row + 1)?;
            for mark in self.row(row) {
                write!(f, " {mark}")?;
            }
            writeln!(f)?;
        }
        f.write_str("  ")?;
        for column in ('a'..).take(self.rules().width.into()) {
            write!(f, " {column}")?;
        }
        let o = self.reserve(Colour::O);
        let x = self.reserve(Colour::X);
        writeln!(f, "\nreserve: O {o}, X {x}; quiet plies: {}", self.quiet_plies())?;
        match self.outcome() {
            Some(outcome) => writeln!(f, "{outcome}"),
            None => writeln!(f, "{} to move", self.turn()),
        }
    }
}
