//! Whole texts: where their games start and end, and what is refused.

use proptest::prelude::*;

use super::grammar::Records;
use super::record::Record;
use crate::games::battleship::rules::{History, Letters};
use crate::games::battleship::testing::rules;
use crate::input::testing::assert_no_line_is_dropped;
use crate::input::{Invalid, only, read_all};

fn read(text: &str) -> Result<Record, Invalid> {
    only(read_all::<Records>(text)).map(|(record, _)| record)
}

#[test]
fn a_title_is_reported() {
    for title in ["Game 7", "row,column,result", "x;y;outcome", "10x10", "-----", "2026-12-05", "1"]
    {
        let (record, notes) = only(read_all::<Records>(&format!("{title}\n1 2 hit"))).unwrap();
        assert_eq!((record.shots.len(), notes.into_sentences().len()), (1, 1), "{title}");
    }
}

#[test]
fn a_line_like_data_is_refused_wherever_it_stands() {
    for (line, why) in [
        ("Russian", "--preset"),
        ("sea-battle-8", "--preset"),
        ("column,row,result", "column first"),
        ("..x.o.", "board"),
        ("B . - x .", "row"),
        ("10 ..X..", "row"),
        ("B7", "not like"),
        ("B7hit", "not like"),
        ("b-7 splash", "not like"),
        ("fired at (4,4)", "not like"),
        ("four four hit", "not like"),
        ("sunk 2 4 4", "not like"),
        ("B7 sunk raft", "patrol boat"),
    ] {
        for (text, number) in [(format!("{line}\n1 2 hit"), 1), (format!("1 2 hit\n{line}"), 2)] {
            let fault = History::from_text(rules(10, 10, &[2]), &text).unwrap_err();
            assert!(fault.line == Some(number) && fault.detail.contains(why), "{text}: {fault}");
        }
    }
}

#[test]
fn a_blank_line_and_a_title_or_a_board_start_another_game() {
    let counts = |text| -> Vec<_> {
        let count = |game: Record| (game.board.map_or(0, |rows| rows.len()), game.shots.len());
        read_all::<Records>(text).map(|game| game.item.ok().map(count)).collect()
    };
    let titled = "A1 hit\nA2 miss\n\nBo\nA1 hti\nA2 hit\n\nCy\nA1 hit\n\nA2 hit\n\nDi\nA1 miss";
    assert_eq!(counts(titled), [None, None, Some((0, 2)), Some((0, 1))]);
    assert_eq!(counts("Ann\nA1 hit\noops\nA2 miss"), [None]);
    let commented = "# Ann\n..x\n...\n\n# Bo\no..\n...\nA2 hit\n\n# Cy\n...\n..o";
    assert_eq!(counts(commented), [Some((2, 0)), Some((2, 1)), Some((2, 0))]);
    let boards = "..x\n...\n\no..\n...\nA2 hit\n\nBo\n.k.\n...\n...\n\n 123\nA...\nB..o\n\nA1 miss";
    assert_eq!(counts(boards)[..2], [Some((2, 0)), Some((2, 1))]);
    assert_eq!(counts(boards).last(), Some(&Some((2, 1))));
}

#[test]
fn a_board_has_many_spellings() {
    let rows = ["oooo", ".x..", "ss.o"].map(String::from).to_vec();
    for (text, letters) in [
        ("oooo\n.x..\nss.o", None),
        ("----\n.X..\nSS.-", None),
        ("o o o o\n\n. x . .\n\ns s . o\n", None),
        ("o,o,o,o\n# mine\n.,x,.,. # so far\ns,s,.,o", None),
        ("+----+\n|oooo|\n|.x..|\n|ss.o|\n+----+", None),
        ("  0 1 2 3\n0 o o o o\n1 . x . .\n2 s s . o", None),
        ("1234\n----\n.x..\nss.o", None),
        ("  1 2 3 4\nA - - - -\nB . x . .\n\nC s s . -", Some(Letters::Rows)),
        ("a: oooo\nb: .x..\nc: ss.o", Some(Letters::Rows)),
        ("A oooo A\nB .x.. B\nC ss.o C\n  1234", Some(Letters::Rows)),
        ("| |1|2|3|4|\n|-|-|-|-|-|\n|A|o|o|o|o|\n|B|.|x|.|.|\n|C|s|s|.|o|", Some(Letters::Rows)),
        (",A,B,C,D\n1,o,o,o,o\n2,.,x,.,.\n3,s,s,.,o", Some(Letters::Columns)),
        ("  ABCD\n ┌────┐\n1│oooo│\n2│.x..│\n3│ss.o│\n └────┘", Some(Letters::Columns)),
    ] {
        let record = Record { board: Some(rows.clone()), shots: Vec::new(), letters };
        assert_eq!(read(text), Ok(record), "{text}");
    }
}

#[test]
fn a_wrong_board_is_refused_at_its_line() {
    for (text, number, why) in [
        ("...\n.k.\n...", 2, "no mark"),
        ("~~~\n~x~\n~~~", 1, "no mark"),
        ("...\n.##\n...", 2, "cannot see"),
        ("..#\n..#\n...", 1, "cannot see"),
        ("...\n....\n...", 2, "4 cells"),
        ("...\n...", 2, "2 rows"),
        ("A ...\nC ...\nD ...", 2, "not row B"),
        ("3 ...\n2 ...\n1 ...", 1, "out of turn"),
        ("1 2 3 4\nA ...\nB ...\nC ...", 2, "4 columns"),
        ("x..\n...\n...\nA1 miss", 4, "A1 has been struck"),
    ] {
        let fault = History::from_text(rules(3, 3, &[2]), text).unwrap_err();
        assert!(fault.line == Some(number) && fault.detail.contains(why), "{text}: {fault}");
    }
}

#[test]
fn a_board_of_any_size_reads_back() {
    for (height, width) in (1..=16).flat_map(|height| (1..=16).map(move |width| (height, width))) {
        let rules = rules(height, width, &[1]);
        let heading: Vec<String> = (1..=width).map(|column| column.to_string()).collect();
        let text = heading.join(" ") + &format!("\n{}", "o".repeat(width)).repeat(height);
        let history = History::from_text(rules.clone(), &text).unwrap();
        assert_eq!(history.misses.len(), height * width);
        assert_eq!(History::from_text(rules, &history.to_string()), Ok(history));
    }
}

#[test]
fn no_line_is_dropped() {
    for sample in [
        "4 6 hit\n4,5,sunk,2\n0 0 miss",
        "E6 hit 4\nb-7 miss\nhit 3 3\n(2,8) sunk carrier",
        ".o..\n..x.\nss..\nA1 miss",
        "  A B C\n1 . o .\n2 x . .",
    ] {
        assert_no_line_is_dropped::<Records>(sample, &[]);
    }
}

proptest! {
    #[test]
    fn any_text_is_read_or_refused_at_a_line(
        text in "([ \n(),.xABé#+·-]|[0-9]{1,11}| hit|\n\\.\\.o){0,16}"
    ) {
        for reading in read_all::<Records>(&text) {
            prop_assert!(reading.item.err().is_none_or(|fault| fault.line.is_some()));
        }
    }
}
