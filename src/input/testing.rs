//! The property that every reader is held to: no line of a text is dropped in silence.

use std::fmt::Debug;

use fastrand::Rng;

use super::reading::{Grammar, read_all};

/// Titles, slips, and pieces of each game's data.
const FOREIGN_LINES: [&str; 14] = [
    "hello",
    "Puzzle 7",
    "7",
    "3 1 4 1 5",
    "E5 hit",
    "(4,4) miss",
    "russian",
    "@c3",
    "2l",
    "HINT 0 1 M",
    "..x.~. 2",
    "Fleet: 9 1",
    "2x2:2,1,3,4",
    "https://example.org/p?a/1/1",
];

/// Checks that a changed, added or removed line changes what is read, or is refused or reported.
/// `ignored` has the numbers of the sample's lines that its format says it ignores, or can do
/// without; a line that is added under one of those is not tried either.
#[track_caller]
pub(crate) fn assert_no_line_is_dropped<G: Grammar<Item: PartialEq + Debug>>(
    sample: &str,
    ignored: &[usize],
) {
    let unnoticed = unnoticed_damage::<G>(sample, ignored);
    assert!(unnoticed.is_empty(), "read as the sample was:\n{}", unnoticed.join("\n\n"));
}

/// The damaged forms of a sample that are read as it is, with no refusal and no note.
#[track_caller]
pub(crate) fn unnoticed_damage<G: Grammar<Item: PartialEq + Debug>>(
    sample: &str,
    ignored: &[usize],
) -> Vec<String> {
    let read = |text: &str| -> Option<Vec<G::Item>> {
        let in_silence = read_all::<G>(text).map(|reading| {
            assert!(reading.item.as_ref().err().is_none_or(|fault| fault.line.is_some()), "{text}");
            reading.item.ok().filter(|_| reading.notes.into_sentences().is_empty())
        });
        in_silence.collect()
    };
    let original = read(sample);
    assert!(
        original.is_some(),
        "not read cleanly: {:?}",
        read_all::<G>(sample).collect::<Vec<_>>()
    );
    damaged(sample, ignored).into_iter().filter(|text| read(text) == original).collect()
}

/// The sample with one line changed, added or removed, in many seeded ways at every line.
fn damaged(sample: &str, ignored: &[usize]) -> Vec<String> {
    const CHANGES_OF_A_LINE: usize = 40;
    let mut rng = Rng::with_seed(1);
    let lines: Vec<&str> = sample.lines().collect();
    let with = |at: usize, removed: usize, new: &str| {
        [&lines[..at], &[new], &lines[at + removed..]].concat().join("\n")
    };

    let mut texts = Vec::from(FOREIGN_LINES.map(|foreign| with(0, 0, foreign)));
    for (at, line) in lines.iter().enumerate() {
        if ignored.contains(&(at + 1)) || line.trim().is_empty() {
            continue;
        }
        texts.push(with(at, 1, ""));
        texts.push(with(at, 0, line));
        for foreign in FOREIGN_LINES.iter().filter(|foreign| *foreign != line) {
            texts.push(with(at, 1, foreign));
            texts.push(with(at + 1, 0, foreign));
            texts.push(with(at, 1, &format!("{line} {foreign}")));
        }
        let changes = (0..CHANGES_OF_A_LINE).filter_map(|_| mistyped(line, &mut rng));
        texts.extend(changes.map(|changed| with(at, 1, &changed)));
    }
    texts
}

/// The line with one of its letters or digits replaced. A link's host is no part of its puzzle.
fn mistyped(line: &str, rng: &mut Rng) -> Option<String> {
    let start = if line.contains("://") { line.find(['?', '#'])? } else { 0 };
    let places: Vec<_> = line[start..].match_indices(char::is_alphanumeric).collect();
    let (at, old) = rng.choice(places)?;
    let new = rng.choice(["1", "2", "5", "q", "é", "&"])?;
    let at = start + at;
    (!old.eq_ignore_ascii_case(new)).then(|| [&line[..at], new, &line[at + old.len()..]].concat())
}
