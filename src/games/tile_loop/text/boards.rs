//! Puzzles as text: `n T` and the tiles, a bare grid, or a Sixteen game ID.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::games::tile_loop::rules::{Board, Misfit, Puzzle, Shape, misfit};
use crate::input::Invalid;
use crate::input::text::{self, Line, quoted};

const LIMIT_KEY: &str = "max_moves";
const MOST_WORDS: usize = Shape::LONGEST_SIDE * Shape::LONGEST_SIDE + 2;
const LETTERS: usize = 26;

/// A number or a letter, with the line that it is on.
#[derive(Clone, Copy)]
struct Token {
    value: u32,
    line: usize,
}

/// Reads `n T` and the tiles, a grid of numbers or letters, or a Sixteen game ID. A line
/// `max_moves 7` gives any of them a limit.
impl FromStr for Puzzle {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut lines: Vec<Line> = text::lines(text).take(2 * MOST_WORDS).collect();
        let limit = take_limit(&mut lines)?;
        let puzzle = read_board(&lines)?;
        let max_moves = limit.or(puzzle.max_moves());
        Ok(puzzle.with_max_moves(max_moves))
    }
}

/// Writes `n T` and the tiles where that can hold the puzzle, or else a bare grid. No format has a
/// goal, so the tiles are renamed to make it reading order; the solutions stay the same.
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max_moves() {
            Some(limit) if self.height() == self.width() => {
                writeln!(f, "{} {limit}", self.height())?
            }
            Some(limit) => writeln!(f, "{LIMIT_KEY} {limit}")?,
            None => {}
        }
        for row in self.board().grid() {
            let tiles: Vec<String> = row.iter().map(u32::to_string).collect();
            writeln!(f, "{}", tiles.join(" "))?;
        }
        Ok(())
    }
}

/// Removes the first line that gives a limit, and reads it.
fn take_limit(lines: &mut Vec<Line>) -> Result<Option<u32>, Invalid> {
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, limit_in(line)?)));
    let Some((at, word)) = found else { return Ok(None) };
    let line = lines.remove(at);
    Ok(Some(number(word, line.number)?.value))
}

fn limit_in<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (key, rest) = line.text.split_at_checked(LIMIT_KEY.len())?;
    let rest = Line { text: rest.trim_start_matches([':', '=', ' ']), ..*line };
    key.eq_ignore_ascii_case(LIMIT_KEY).then(|| rest.words().next().unwrap_or_default())
}

fn read_board(lines: &[Line]) -> Result<Puzzle, Invalid> {
    if let Some(at) = lines.iter().position(|line| game_id(line).is_some()) {
        return read_game_id(&lines[at..]);
    }
    if let Some(first) = lines.iter().position(starts_numbers) {
        return read_numbers(&lines[first..]);
    }
    let first = lines.iter().position(spells_row).ok_or_else(|| {
        let detail =
            "expected `n T` and the tiles, a grid of numbers or letters, or a Sixteen game ID";
        Invalid::text(lines.first().map_or(1, |line| line.number), detail)
    })?;
    // A title of one word looks like a row, until the grid makes sense only without it.
    read_letters(&lines[first..])
        .or_else(|fault| read_letters(&lines[first + 1..]).map_err(|_| fault))
}

/// A title may hold numbers too, but it has a real word, or starts with no digit.
fn starts_numbers(line: &Line) -> bool {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let numeric =
        |word: &str| word.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
    let is_size = |word: &str| word.contains(['x', 'X', '×']);
    line.words().next().is_some_and(|word| numeric(word) && !is_size(word))
        && !line.words().any(is_word)
}

fn spells_row(line: &Line) -> bool {
    let single = line.words().all(|word| word.len() == 1) || line.words().count() == 1;
    single && line.words().all(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

fn number(word: &str, line: usize) -> Result<Token, Invalid> {
    // Spreadsheets and NumPy write whole numbers as 4.0.
    let whole = word.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    match whole.map_or(word, |(whole, _)| whole).parse() {
        Ok(value) => Ok(Token { value, line }),
        Err(_) => Err(Invalid::text(
            line,
            format!("{} is not a whole number from 0 to {}", quoted(word), u32::MAX),
        )),
    }
}

/// The numbers of each line.
fn numbers(lines: &[Line]) -> Result<Vec<Vec<Token>>, Invalid> {
    if let Some(line) =
        lines.iter().flat_map(|line| line.words().map(|_| line.number)).nth(MOST_WORDS)
    {
        return Err(Invalid::text(line, "there are too many tiles: sides are up to 50"));
    }
    lines.iter().map(|line| line.words().map(|word| number(word, line.number)).collect()).collect()
}

fn read_numbers(lines: &[Line]) -> Result<Puzzle, Invalid> {
    let rows = numbers(lines)?;
    let all = rows.concat();
    let side = all[0].value as usize;
    let counted = Shape::SIDES.contains(&side) && all.len() == side * side + 2;
    let headed =
        rows.len() == 1 || rows[0].len() == 1 || (rows[0].len() == 2 && rows[1].len() != 2);
    // No text is right both ways: `n` would repeat a tile of the bare grid.
    match read_rows(&rows, false) {
        Err(_) if counted || headed => read_headed(&all),
        grid => grid,
    }
}

/// `n T`, and then the tiles.
fn read_headed(all: &[Token]) -> Result<Puzzle, Invalid> {
    let [side, limit, tiles @ ..] = all else {
        return Err(Invalid::text(all[0].line, "expected `n T` and then the tiles"));
    };
    let shape = shape(side.value as usize, side.value as usize, side.line)?;
    Ok(read_tiles(shape, tiles, false, limit.line)?.with_max_moves(limit.value))
}

fn read_letters(lines: &[Line]) -> Result<Puzzle, Invalid> {
    let row = |line: &Line| {
        let token = |letter: char| match letter.to_ascii_uppercase() {
            upper @ 'A'..='Z' => Ok(Token { value: upper as u32 - 'A' as u32, line: line.number }),
            _ => Err(Invalid::text(line.number, format!("{letter:?} is not a letter from A to Z"))),
        };
        line.words().flat_map(str::chars).take(LETTERS + 1).map(token).collect()
    };
    let rows: Vec<Vec<Token>> = lines.iter().map(row).collect::<Result<_, _>>()?;
    if let Some(token) = rows.iter().flatten().nth(LETTERS) {
        return Err(Invalid::text(token.line, "a grid of letters has up to 26 tiles: use numbers"));
    }
    read_rows(&rows, true)
}

fn read_rows(rows: &[Vec<Token>], lettered: bool) -> Result<Puzzle, Invalid> {
    let width = rows.first().map_or(0, Vec::len);
    let line = rows.first().map_or(1, |row| row[0].line);
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let detail =
            format!("the grid is ragged: this row has length {}, the first has {width}", row.len());
        return Err(Invalid { code: "ragged-grid", ..Invalid::text(row[0].line, detail) });
    }
    read_tiles(shape(rows.len(), width, line)?, &rows.concat(), lettered, line)
}

/// The first line of a Sixteen game ID, such as `4x3:…`.
struct GameId<'a> {
    width: usize,
    height: usize,
    tiles: Line<'a>,
}

fn game_id<'a>(line: &Line<'a>) -> Option<GameId<'a>> {
    let (parameters, tiles) = line.text.trim_start_matches('"').split_once(':')?;
    let (width, height) = parameters.trim().split_once(['x', 'X'])?;
    // `m` and a number say how the game was shuffled.
    let height = height.split(['m', 'M']).next()?;
    let tiles = Line { text: tiles, ..*line };
    let has_tiles = tiles.words().next()?.parse::<u32>().is_ok();
    has_tiles.then_some(GameId { width: width.parse().ok()?, height: height.parse().ok()?, tiles })
}

fn read_game_id(lines: &[Line]) -> Result<Puzzle, Invalid> {
    let GameId { width, height, tiles } = game_id(&lines[0]).expect("the caller found it");
    let shape = shape(height, width, tiles.number)?;
    let tokens = numbers(&[&[tiles], &lines[1..]].concat())?.concat();
    read_tiles(shape, &tokens, false, tiles.number)
}

fn shape(height: usize, width: usize, line: usize) -> Result<Shape, Invalid> {
    let detail = || format!("sides must be from 2 to 50, not {height}x{width}");
    Shape::new(height, width)
        .ok_or_else(|| Invalid { code: "out-of-range", ..Invalid::text(line, detail()) })
}

/// Tiles count from 0 if there is a 0 among them.
fn read_tiles(
    shape: Shape,
    tokens: &[Token],
    lettered: bool,
    line: usize,
) -> Result<Puzzle, Invalid> {
    if tokens.len() != shape.cells() {
        let detail =
            format!("a {} board has {} tiles, not {}", shape.size(), shape.cells(), tokens.len());
        let at = tokens.get(shape.cells()).or(tokens.last());
        return Err(Invalid::text(at.map_or(line, |token| token.line), detail));
    }
    let tiles: Vec<u32> = tokens.iter().map(|token| token.value).collect();
    let first = u32::from(!lettered && !tiles.contains(&0));
    let name = |tile: u32| match lettered {
        true => char::from(b'A' + tile as u8).to_string(),
        false => tile.to_string(),
    };
    if let Some(Misfit { index, detail }) = misfit(&tiles, first, name) {
        return Err(Invalid { code: "wrong-tiles", ..Invalid::text(tokens[index].line, detail) });
    }
    Ok(Puzzle::of(Board::from_fn(shape, |cell| (tiles[cell] - first) as usize)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read_puzzle(text: &str) -> Result<Puzzle, Invalid> {
        text.parse()
    }

    #[test]
    fn every_format_gives_the_same_grid() {
        let cases = [
            ("3 2\n4 2 3 \n9 5 6 \n1 7 8 \n", Some(2)),
            ("3 2 4 2 3 9 5 6 1 7 8", Some(2)),
            ("3x3 puzzle 7\n\n3\n2\n4 2 3 9\n5 6 1 7 8 # end", Some(2)),
            ("4;2;3\r\n9;5;6\r\n1;7;8.0", None),
            ("Max_moves: 5\n3 1 2\n8 4 5\n0 6 7\n", Some(5)),
            ("Puzzle of the day\ndbc\nief\nagh", None),
            ("Sunday\nD B C\nI E F\nA G H", None),
            ("Sixteen\n3X3m2:4,2,3,9,5,6,1,7,8", None),
        ];
        for (text, max_moves) in cases {
            let grid = [[4, 2, 3], [9, 5, 6], [1, 7, 8]];
            assert_eq!(
                read_puzzle(text),
                Ok(Puzzle::new(&grid).unwrap().with_max_moves(max_moves)),
                "{text}"
            );
        }
    }

    #[test]
    fn two_columns_are_told_from_a_header() {
        assert_eq!(read_puzzle("2 3\n1 4\n5 6").unwrap().grid(), [[2, 3], [1, 4], [5, 6]]);
        assert_eq!(read_puzzle("2 3\n1 4\n2 3").unwrap().grid(), [[1, 4], [2, 3]]);
        assert_eq!(read_puzzle("2x3:2,3,1,4,5,6").unwrap().grid(), [[2, 3], [1, 4], [5, 6]]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let cases = [
            ("3 2\n4 2 3\n9 5 6\n1 7", "line 4: a 3x3 board has 9 tiles, not 8"),
            ("3 2\n4 2 3\n9 5 5\n1 7 8", "line 3: tile 5 is repeated, and tile 6 is missing"),
            ("1 2 3\n4 5", "line 2: the grid is ragged: this row has length 2, the first has 3"),
            ("AB\nCE", "line 2: tile E is not one of A to D, and tile D is missing"),
            ("51 2\n1 2 3", "line 1: sides must be from 2 to 50, not 51x51"),
            ("2 -1\n1 2 3 4", "line 1: \"-1\" is not a whole number from 0 to 4294967295"),
        ];
        for (text, message) in cases {
            assert_eq!(read_puzzle(text).unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn what_is_written_is_read_back() {
        for grid in [vec![vec![2, 1], vec![3, 4]], vec![vec![2, 1], vec![3, 4], vec![6, 5]]] {
            for max_moves in [None, Some(0), Some(3)] {
                let puzzle = Puzzle::new(&grid).unwrap().with_max_moves(max_moves);
                assert_eq!(read_puzzle(&puzzle.to_string()), Ok(puzzle));
            }
        }
    }

    proptest! {
        #[test]
        fn whatever_is_read_is_a_right_puzzle(text in "(2x2:|max_moves|[0-4]|[a-dé]|[ \n,.]){0,14}") {
            let puzzle = read_puzzle(&text).map(|puzzle| Puzzle::new(&puzzle.grid()));
            prop_assert!(!matches!(puzzle, Ok(Err(_))));
        }
    }
}
