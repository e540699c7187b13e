//! The one rule for what may be skipped, which every reader of every game follows.

use super::text::{Line, is_link, whole_number};

/// Whether a line above some data may be skipped as its title. It may only if it holds nothing
/// like data: no link, no game ID, no row of numbers, and nothing that `is_like_data` knows from
/// its own game. Whoever skips one must say so, with [`Notes::title`](super::Notes::title).
pub(crate) fn is_title(line: &Line, is_like_data: impl Fn(&Line) -> bool) -> bool {
    let is_number = |word| whole_number::<u64>(word).is_some();
    let is_row_of_numbers = line.only_word().is_none() && line.words().all(is_number);
    let has_link = line.words().any(is_link);
    !(is_row_of_numbers || has_link || has_game_id(line) || is_like_data(line))
}

/// As Simon Tatham's puzzles write one: `4x4`, any settings, a colon, and at once a number.
fn has_game_id(line: &Line) -> bool {
    let is_size = |word: &str| {
        word.split_once(['x', 'X']).is_some_and(|(width, rest)| {
            width.parse::<u32>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let has_description =
        |word: &str| word.split(':').nth(1).is_some_and(|first| first.parse::<u32>().is_ok());
    line.words().skip_while(|word| !is_size(word)).any(has_description)
        && !line.words().any(is_time_of_day)
}

fn is_time_of_day(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_with_nothing_like_data_is_a_title() {
        let is_title = |text| is_title(&Line::new(1, text), |line| line.text.contains("hit"));
        for title in
            ["Puzzle 7", "17", "2026-12-25", "10x10: hard", "6x6 at 10:30", "=====", "Why?"]
        {
            assert!(is_title(title), "{title}");
        }
        for data in
            ["3 1 4", "See https://a.org", "p?a/1/1", "A: 3x3:1,2", "6x6f3,3,2,1:0,3", "hit"]
        {
            assert!(!is_title(data), "{data}");
        }
    }
}
