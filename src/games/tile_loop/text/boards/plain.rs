//! Tiles with little round them: a bare grid, a square on one line, or `n T` and the tiles.

use super::extent;
use super::rows::next_row;
use super::tile_set::TileSet;
use super::tiles::{self, Alphabet, Tiles, shape, side_of_square};
use crate::games::tile_loop::rules::{Puzzle, Shape};
use crate::input::Invalid;
use crate::input::text::{Line, Lines};

pub(super) fn read(lines: &mut Lines) -> Result<Puzzle, Invalid> {
    let block = extent::take(lines)?;
    read_block(block.clone()).map_err(|mut fault| {
        if has_several_boards(block) {
            let last = lines.next_number() - 1;
            fault.detail += &format!(
                "; all the boards up to line {last} are refused, as no blank line parts them"
            );
        }
        fault
    })
}

/// Whether tiles are repeated more than a slip or a doubled row would explain.
fn has_several_boards(block: Lines) -> bool {
    let alphabet = Alphabet::of(block.clone().flat_map(|line| tiles::words(&line)));
    let written = block.clone().flat_map(|line| tiles::of(&line, alphabet)).flatten().count();
    let distinct = TileSet::of(alphabet, block.clone()).len();
    block.count() > 3 && 2 * written > 3 * distinct + 2
}

fn read_block(mut block: Lines) -> Result<Puzzle, Invalid> {
    let first = block.peek().expect("a board starts here");
    let rows = std::iter::from_fn(move || next_row(&mut block));
    let alphabet = Alphabet::of(rows.clone().flat_map(|line| tiles::words(&line)));
    let tiles = Tiles::of_lines(alphabet, first.number, rows)?;
    match (alphabet, &tiles.widths[..]) {
        (Alphabet::Letters, [_]) => read_line_of_letters(&first, &tiles),
        (Alphabet::Letters, _) => tiles.grid(),
        (Alphabet::Numbers, [_]) => read_line_of_numbers(&first, tiles),
        (Alphabet::Numbers, widths) => {
            let has_header = matches!(widths, [1, ..] | [2, 1 | 3.., ..]);
            // No text is right both ways: `n` would repeat a tile of the bare grid.
            match tiles.grid() {
                Err(_) if widths.iter().all(|width| *width == 1) && surplus(&tiles).is_none() => {
                    Err(first.fault("each row needs blanks or commas between its numbers"))
                }
                Err(_) if widths[0] == 1 && surplus(&tiles) == Some(-1) => Err(first.fault(
                    "this side lacks its limit, as in `n T`, or else a tile is missing; a grid \
                     with no limit needs no side",
                )),
                Err(_) if has_header || surplus(&tiles) == Some(0) => read_counted(tiles),
                grid => grid,
            }
        }
    }
}

fn read_line_of_letters(line: &Line, tiles: &Tiles) -> Result<Puzzle, Invalid> {
    let count = tiles.all.len();
    if ![1, count.isqrt(), count].contains(&line.words().count()) {
        return Err(line.fault("this board is no square; give each row a line of its own"));
    }
    tiles.square()
}

/// The two formats never have the same count, as n² + 2 is no square.
fn read_line_of_numbers(line: &Line, tiles: Tiles) -> Result<Puzzle, Invalid> {
    let is_list = line.text.contains([',', ';', '\t', '[']);
    if !is_list && tiles.square().is_ok() {
        return Err(line.fault(
            "this is too short for `n T` and the tiles; if it is a whole board, put commas between \
             the tiles",
        ));
    }
    let is_square = side_of_square(tiles.all.len()).is_some();
    let is_nearly_counted = surplus(&tiles).is_some_and(|surplus| surplus.abs() <= 1);
    if is_list && (is_square || !is_nearly_counted) { tiles.square() } else { read_counted(tiles) }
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
