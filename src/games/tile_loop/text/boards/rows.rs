//! Telling a row of tiles, even a mistyped one, from a title.

use super::limit::is_limit;
use super::tile_set::TileSet;
use super::tiles::{self, Alphabet, MOST_TILES};
use super::{brackets, sixteen};
use crate::games::tile_loop::rules::Shape;
use crate::input::text::{Line, Lines};

/// A line of so many tiles is more often a whole board than a row.
pub(super) const LONGER_THAN_ROWS: usize = 8;

/// The next line that may hold tiles, less any brackets round it. A limit may stand among them.
pub(super) fn next_row<'a>(lines: &mut Lines<'a>) -> Option<Line<'a>> {
    lines.next_if(is_limit);
    let line = lines.next_if(|line| !sixteen::starts(line) && !brackets::starts(line))?;
    Some(brackets::lone_row(&line).unwrap_or(line))
}

/// How many of a line's words are numbers, and how many are not.
fn count_numbers(line: &Line) -> (usize, usize) {
    let words = line.words().take(MOST_TILES);
    let numbers = words.clone().filter(|word| Alphabet::Numbers.value(word).is_some()).count();
    (numbers, words.count() - numbers)
}

/// A title may hold numbers too, but it has a real word, or is mostly something else.
pub(super) fn is_numbers(line: &Line) -> bool {
    let (numbers, others) = count_numbers(line);
    let is_real = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let first = line.first_word().trim_start_matches(['-', '+']);
    let leads = first.starts_with(|c: char| c.is_ascii_digit()) && !first.contains(['x', 'X', '×']);
    ((leads && numbers > 0) || numbers > others) && !line.words().take(MOST_TILES).any(is_real)
}

/// One word, or single characters. It may be a title as well as a row.
fn is_letters(line: &Line) -> bool {
    let is_spelled = tiles::words(line).all(|word| word.chars().nth(1).is_none());
    let cells = || tiles::of(line, Alphabet::Letters);
    (is_spelled || line.only_word().is_some()) && 2 * cells().flatten().count() >= cells().count()
}

/// Few titles are all in capitals, or have none.
fn are_in_one_case(lines: [&Line; 2]) -> bool {
    let have = |case: fn(char) -> bool| lines.iter().any(|line| line.text.contains(case));
    !(have(char::is_uppercase) && have(char::is_lowercase))
}

/// Whether two lines could be rows of one board.
pub(super) fn are_alike(row: &Line, other: &Line) -> bool {
    match (is_numbers(row), is_numbers(other)) {
        (true, true) => true,
        (false, false) => are_alike_in_letters(row, other),
        // A real word has slipped in among numbers, or a row of letters has only digits.
        _ => {
            let counts = [row, other].map(count_numbers);
            let [width, other_width] = counts.map(|(numbers, others)| numbers + others);
            let are_mostly_numbers = counts.iter().all(|(numbers, others)| numbers > others);
            // A date's year is too large to be a tile.
            let mut numbers = [row, other]
                .into_iter()
                .flat_map(|line| tiles::of(line, Alphabet::Numbers))
                .flatten();
            let are_tiles = are_mostly_numbers
                && numbers.all(|tile| tile as usize <= width * Shape::LONGEST_SIDE);
            width == other_width && (are_tiles || are_alike_in_letters(row, other))
        }
    }
}

/// Whether a line has just as many words and cells as a row of a board.
pub(super) fn fits(line: &Line, row: &Line) -> bool {
    let alphabet = Alphabet::of(tiles::words(row));
    let shape = |line: &Line| (line.words().count(), tiles::of(line, alphabet).count());
    shape(line) == shape(row)
}

fn are_alike_in_letters(row: &Line, other: &Line) -> bool {
    let width = |line| tiles::of(line, Alphabet::Letters).count();
    is_letters(row)
        && is_letters(other)
        && are_in_one_case([row, other])
        && width(row).abs_diff(width(other)) <= 1
}

/// A spreadsheet's `A,B,C,D`, above numbers.
pub(super) fn is_column_heading(line: &Line, below: &Line) -> bool {
    let is_in_order = tiles::of(line, Alphabet::Letters).zip(0..).all(|(at, i)| at == Some(i));
    is_in_order && is_numbers(below) && line.words().count() == below.words().count()
}

/// Whether a word has nearly all the letters of a 3x3 board, or of a larger one.
pub(super) fn is_nearly_a_square(word: &Line) -> bool {
    let count = tiles::of(word, Alphabet::Letters).count();
    let mut early = TileSet::new(Alphabet::Letters);
    for tile in tiles::of(word, Alphabet::Letters) {
        early.insert(tile.filter(|tile| *tile as usize <= count));
    }
    count >= LONGER_THAN_ROWS && 4 * early.len() >= 3 * count
}

/// Whether a whole board could be among a line's words.
pub(super) fn has_tiles(line: &Line) -> bool {
    const SMALLEST_BOARD: usize = 4;
    let mut numbers_in_a_row = 0;
    tiles::words(line).any(|word| {
        let is_number = Alphabet::Numbers.value(word).is_some();
        numbers_in_a_row = if is_number { numbers_in_a_row + 1 } else { 0 };
        numbers_in_a_row == SMALLEST_BOARD || is_nearly_a_square(&Line { text: word, ..*line })
    })
}
