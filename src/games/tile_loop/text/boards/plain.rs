//! Tiles with little round them: a bare grid, a square on one line, or `n T` and the tiles.

use super::brackets::lone_row;
use super::extent::{Extent, measure};
use super::limit::is_limit;
use super::sixteen::GameId;
use super::spans::spans;
use super::tiles::{self, Alphabet, Tiles, shape, side_of_square};
use super::window::{Kind, Row, Window};
use crate::games::tile_loop::rules::{Puzzle, Shape};
use crate::input::Invalid;
use crate::input::text::Lines;

/// Reads a board in one of these formats, or a game ID, which may go on over such lines.
pub(super) fn read(lines: &mut Lines) -> Result<Puzzle, Invalid> {
    let start = lines.clone();
    let mut window = Window::new(lines.next().expect("a board starts here"), lines.clone());
    let first = window.row(0);
    let may_be_title = first.kind != Kind::Numbers || first.words == 1;
    let under_title = if may_be_title { spans(&mut window, 1) } else { Vec::new() };

    let (faulty, end) = match measure(&mut window) {
        Extent::Right(end) => {
            *lines = end;
            return read_block(&first, start.up_to(lines));
        }
        Extent::Broken { faulty, end } => (faulty, end),
    };
    *lines = end;
    let mut fault = read_block(&first, start.up_to(&faulty)).err().unwrap_or_else(|| {
        first.line.fault("the tiles do not show where this board ends and the next starts")
    });
    if let Some(last) = faulty.up_to(lines).last() {
        fault.detail += &format!(
            "; the boards up to line {} are refused too, as no blank line sets them apart",
            last.number
        );
    } else if !under_title.is_empty() && !first.always_starts() {
        fault.detail += &format!("; if line {} is a title, start it with #", first.line.number);
    }
    Err(fault)
}

fn read_block<'a>(first: &Row<'a>, block: Lines<'a>) -> Result<Puzzle, Invalid> {
    let rows = block.filter(|line| !is_limit(line)).map(|line| lone_row(&line).unwrap_or(line));
    if let Some(id) = GameId::of(&first.line) {
        return id.read(rows.skip(1));
    }
    let alphabet = Alphabet::of(rows.clone().flat_map(|line| tiles::words(&line)));
    let tiles = Tiles::of_lines(alphabet, first.line.number, rows)?;
    match (alphabet, &tiles.widths[..]) {
        (Alphabet::Letters, [_]) => read_line_of_letters(first, &tiles),
        (Alphabet::Letters, _) => tiles.grid(),
        (Alphabet::Numbers, [_]) => read_line_of_numbers(first, tiles),
        (Alphabet::Numbers, widths) => {
            let has_header = matches!(widths, [1, ..] | [2, 1 | 3.., ..]);
            // No text is right both ways: `n` would repeat a tile of the bare grid.
            match tiles.grid() {
                Err(_) if has_header || surplus(&tiles) == Some(0) => read_counted(tiles),
                grid => grid,
            }
        }
    }
}

fn read_line_of_letters(row: &Row, tiles: &Tiles) -> Result<Puzzle, Invalid> {
    let count = tiles.all.len();
    if ![1, count.isqrt(), count].contains(&row.words) {
        return Err(row.line.fault("this board is no square; give each row a line of its own"));
    }
    tiles.square()
}

/// The two formats never have the same count, as n² + 2 is no square.
fn read_line_of_numbers(row: &Row, tiles: Tiles) -> Result<Puzzle, Invalid> {
    if !row.is_list && tiles.square().is_ok() {
        return Err(row.line.fault(
            "this is too short for `n T` and the tiles; if it is a whole board, put commas between \
             the tiles",
        ));
    }
    let is_square = side_of_square(tiles.all.len()).is_some();
    let is_nearly_counted = surplus(&tiles).is_some_and(|surplus| surplus.abs() <= 1);
    if row.is_list && (is_square || !is_nearly_counted) {
        tiles.square()
    } else {
        read_counted(tiles)
    }
}

/// How many numbers there are beyond those of `n T` and the tiles, if the first can be `n`.
fn surplus(tiles: &Tiles) -> Option<isize> {
    let side = tiles.all.first()?.value as usize;
    Some(tiles.all.len() as isize - 2 - Shape::new(side, side)?.cells() as isize)
}

/// `n T`, and then the tiles.
fn read_counted(mut tiles: Tiles) -> Result<Puzzle, Invalid> {
    let [side, limit, ..] = tiles.all[..] else {
        return Err(Invalid::text(tiles.line, "expected `n T` and then the tiles"));
    };
    let shape = shape(side.value as usize, side.value as usize, side.line)?;
    tiles.all.drain(..2);
    tiles.line = limit.line;
    Ok(tiles.board(shape)?.with_max_moves(limit.value))
}
