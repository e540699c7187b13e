//! Where a text's games start and end, and which lines cannot be titles.

use super::shots::{read_line, read_place, read_result};
use crate::games::battleship::rules::{History, MAX_CELLS, MAX_SIDE, Preset, RawShot, Rules};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, Notes, Reader, is_title, named, only, read_all};

/// Games as lists of shots, one a line. A blank line and a title start another.
pub(crate) struct ShotLists;

impl Grammar for ShotLists {
    type Item = Vec<RawShot>;
    const NOUN: &'static str = "shots";

    fn recognise(first: &Line, _: &Lines) -> Option<Reader<Self::Item>> {
        read_line(first).is_ok().then_some(read_shots)
    }

    fn is_like_data(line: &Line) -> bool {
        let mut pairs = line.words().zip(line.words().skip(1).chain([""]));
        // Even straight after a cell, as in `B2hit`.
        let has_result =
            |part: &str| part.rsplit(char::is_numeric).next().and_then(read_result).is_some();
        parts(line).any(|part| has_result(part) || is_cell([part, ""]))
            || pairs.any(|(word, next)| is_cell([word, next]))
            || misplaced(line).is_some()
    }

    fn complaint(line: &Line) -> Invalid {
        match misplaced(line) {
            Some(why) => line.fault(format!("{} {why}", quoted(line.text))),
            None => read_line(line).expect_err("a shot would have been recognised"),
        }
    }

    fn blank() -> Option<Self::Item> {
        Some(Vec::new())
    }
}

fn read_shots(lines: &mut Lines, notes: &mut Notes) -> Result<Vec<RawShot>, Invalid> {
    // Without a blank line above it, a line like a title is more likely a slip than a second game.
    let mut last = usize::MAX;
    let block = lines.block(|line| {
        let is_set_apart = line.number - 1 > std::mem::replace(&mut last, line.number);
        !(is_set_apart && is_title(line, ShotLists::is_like_data))
    });
    let mut shots = Vec::new();
    for line in block {
        let shot = read_line(&line).map_err(|_| ShotLists::complaint(&line))?;
        // With more shots than cells, one is refused for its place, so the rest need not be kept.
        if shots.len() <= MAX_CELLS {
            shots.push(shot);
            notes.origin("shots", &line);
        }
    }
    Ok(shots)
}

/// The line's runs of letters and digits.
fn parts<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    line.text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty())
}

/// Whether the words start with a cell of the largest board.
fn is_cell(words: [&str; 2]) -> bool {
    let is_on_board = |index| (0..MAX_SIDE as i32).contains(&index);
    let place = read_place(&mut words.into_iter());
    place.is_some_and(|(row, column)| is_on_board(row) && is_on_board(column))
}

/// What to say of a line that is no shot, yet would change the answer if it were heeded.
fn misplaced(line: &Line) -> Option<&'static str> {
    if line.only_word().and_then(named::<Preset>).is_some() {
        Some("names rules, which are set by --preset or the parameter preset")
    } else if puts_column_first(line) {
        Some("puts the column first; a shot is its row, then its column, so swap the two")
    } else if is_board_row(line) {
        Some("is a row of a board; give the shots instead, one a line, such as 4 5 miss")
    } else {
        None
    }
}

fn puts_column_first(line: &Line) -> bool {
    let place = |name: &str| parts(line).position(|part| part.eq_ignore_ascii_case(name));
    [("column", "row"), ("col", "row"), ("c", "r")].into_iter().any(|(column, row)| {
        place(column).zip(place(row)).is_some_and(|(column, row)| column < row)
    })
}

/// With or without its label. Dashes alone underline a title.
fn is_board_row(line: &Line) -> bool {
    let is_label = |word: &&str| word.len() == 1 || word.parse::<u8>().is_ok();
    let mut words = line.words().peekable();
    let label = words.next_if(is_label);
    let mut cells = words.flat_map(str::chars);
    cells.clone().count() + usize::from(label.is_some()) > 2
        && cells.clone().all(|cell| ".~-_oxsOXS".contains(cell))
        && cells.any(|cell| !"-_".contains(cell))
}

impl History {
    /// A game under `rules`, from a text with one [`Shot`](crate::battleship::Shot) a line. Titles
    /// and `#` comments are skipped.
    ///
    /// # Errors
    ///
    /// If a line is not a shot, [`record`](Self::record) would refuse one, or the text holds
    /// several games.
    pub fn from_text(rules: Rules, text: &str) -> Result<Self, Invalid> {
        let (shots, notes) = only(read_all::<ShotLists>(text))?;
        Self::from_raw(rules, &shots).map_err(|fault| notes.locate(fault))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::testing::assert_no_line_is_dropped;

    #[test]
    fn a_title_is_reported() {
        for title in ["Game 7", "row,column,result", "x;y;outcome", "10x10", "-----", "2026-12-05"]
        {
            let (shots, notes) = only(read_all::<ShotLists>(&format!("{title}\n1 2 hit"))).unwrap();
            assert_eq!((shots.len(), notes.into_sentences().len()), (1, 1), "{title}");
        }
    }

    #[test]
    fn a_line_like_data_is_refused_wherever_it_stands() {
        for (line, why) in [
            ("Russian", "--preset"),
            ("column,row,result", "column first"),
            ("..x.o.", "a row of a board"),
            ("B . - x .", "a row of a board"),
            ("10 ..X..", "a row of a board"),
            ("B7", "not like"),
            ("B7hit", "not like"),
            ("b-7 splash", "not like"),
            ("fired at (4,4)", "not like"),
            ("four four hit", "not like"),
            ("sunk 2 4 4", "not like"),
            ("B7 sunk", "the ship's length"),
        ] {
            for (text, number) in [(format!("{line}\n1 2 hit"), 1), (format!("1 2 hit\n{line}"), 2)]
            {
                let fault = only(read_all::<ShotLists>(&text)).unwrap_err();
                assert!(
                    fault.line == Some(number) && fault.detail.contains(why),
                    "{text}: {fault}"
                );
            }
        }
    }

    #[test]
    fn a_blank_line_and_a_title_start_another_game() {
        let counts = |text| -> Vec<_> {
            read_all::<ShotLists>(text)
                .map(|game| game.item.ok().map(|shots| shots.len()))
                .collect()
        };
        let titled = "A1 hit\nA2 miss\n\nBo\nA1 hti\nA2 hit\n\nCy\nA1 hit\n\nA2 hit\n\nDi\nA1 miss";
        assert_eq!(counts(titled), [None, None, Some(2), Some(1)]);
        assert_eq!(counts("Ann\nA1 hit\noops\nA2 miss"), [None]);
    }

    #[test]
    fn no_line_of_shots_is_dropped() {
        for sample in ["4 6 hit\n4,5,sunk,2\n0 0 miss", "E6 hit\nb-7 miss\nhit 3 3\n(2,8) miss"] {
            assert_no_line_is_dropped::<ShotLists>(sample, &[]);
        }
    }

    proptest! {
        #[test]
        fn any_text_is_read_or_refused_at_a_line(text in "([ \n(),.xBé-]|[0-9]{1,11}| hit){0,16}") {
            for reading in read_all::<ShotLists>(&text) {
                prop_assert!(reading.item.err().is_none_or(|fault| fault.line.is_some()));
            }
        }
    }
}
