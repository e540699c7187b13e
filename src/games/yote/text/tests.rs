//! Records as people write them.

use proptest::prelude::*;

use super::grammar::Records;
use crate::games::yote::rules::{Colour, Game};
use crate::games::yote::testing::random_games;
use crate::input::testing::assert_no_line_is_dropped;
use crate::input::{only, read_all};

const CORNERS: &str = "O5/6/6/6/5X X 11 11 3";

/// The moves, and the notes.
#[track_caller]
fn read(text: &str) -> (String, Vec<String>) {
    let (record, notes) = only(read_all::<Records>(text)).unwrap();
    (record.moves.join(" "), notes.into_sentences())
}

#[track_caller]
fn assert_refused(text: &str, line: usize, why: &str) {
    let fault = only(read_all::<Records>(text)).unwrap_err();
    assert!(fault.line == Some(line) && fault.detail.contains(why), "{text}: {fault}");
}

#[test]
fn a_record_may_have_a_title_numbers_and_comments() {
    let (moves, notes) = read("Game 1\r\n1. c3, D4 # a quiet start\r\n\r\n2.\tc3c2");
    assert_eq!(moves, "c3 D4 c3c2");
    assert_eq!(notes, [r#"line 1: skipped "Game 1" as a title"#]);
    assert_eq!(read("# nothing yet"), (String::new(), Vec::new()));
    assert_refused("c3\nd4 resigns", 2, r#""resigns" is not a move"#);
    assert_refused("c3\npass\nd4", 2, r#""pass" is not a move"#);
    assert_refused("c3\npass", 2, "left over");
    assert_refused("hello", 1, "not a move");
    assert_refused("c3\nd4e", 2, "write a drop as");
}

#[test]
fn moves_may_be_numbered_in_pairs_or_singly() {
    for text in [
        "1. b2 e4 2. b3",
        "1) b2 e4\n2) b3",
        "1.b2 1...e4 2.b3",
        "1. b2\n1. ... e4\n2. b3",
        "1. b2\n1… e4\n2. b3",
        "1.\nb2 e4\n2.\nb3",
        "1. b2 2. e4 3. b3",
        "1,b2,e4\n2,b3,",
        "0.0;b2\n1.0;e4\n2.0;b3",
        "b2 e4 2. b3",
    ] {
        assert_eq!(read(text), ("b2 e4 b3".into(), Vec::new()), "{text}");
    }
    for moves in ["17... f2 18. a4", "17. f2 18. a4", "1 f2\n2 a4"] {
        assert_eq!(read(&format!("{CORNERS}\n{moves}")), ("f2 a4".into(), Vec::new()));
    }
}

#[test]
fn a_number_out_of_sequence_is_reported_or_refused() {
    for text in ["1. b2 e4\n3. b3 e5\n4. b4", "1... b2", "7 b2", "b2 e4 2", "1. b2\n1. e4"] {
        assert_eq!(read(text).1.len(), 1, "{text}");
    }
    for text in ["b2\n4 e4", "b2\n1 e4", "1 b2 e4\n4 b3", "b2 e4\n3 1 4"] {
        assert_refused(text, 2, "nor the next move's number");
    }
}

#[test]
fn a_first_line_like_data_is_no_title() {
    for title in ["Yote 5x6", "25/12/2026", "2026-12-25T10:30", "move,O,X", "O,X", "1. Opening"] {
        assert_eq!(read(&format!("{title}\ne4")).1.len(), 1, "{title}");
    }
    for (first, why) in [
        ("O:b2", "not a move"),
        ("(b2)", "not a move"),
        ("1b2", "not a move"),
        ("drop b2", r#""drop" is not a move"#),
        ("Result 1-0", "not a move"),
        ("X wins", "not a move"),
        ("Extended", "--preset"),
        (" 3 O X . . . .", "a row of a board"),
        ("start=6/6/6/6/6", "must start its line"),
    ] {
        assert_refused(&format!("{first}\ne4"), 1, why);
    }
    assert_eq!(read("@b2\ne4").0, "@b2 e4");
}

#[test]
fn a_bad_position_is_told_why() {
    for (position, why) in [
        ("6/6/6/6/6", "lacks the side to move"),
        ("6/6/6/6/6 O 12 12", "lacks the count of quiet plies"),
        ("6/6/6/6/6 O 12 12 1. b2", r#""1." cannot be the count of quiet plies"#),
        ("6/6/6/6/6 W 12 12 0", "O or X"),
        ("6/6/6/6/6 O 12 256 0", "cannot be X's reserve"),
        ("6/2O2/6/6/6 O 11 12 0", "has 5 cells, but the top row 6"),
        ("6/203/6/6/6 O 11 12 0", "more than 16 cells"),
        ("6/2é3/6/6/6 O 11 12 0", "'é'"),
    ] {
        assert_refused(&format!("Title\n{position}\nb2"), 2, why);
    }
    assert_eq!("3/3/3 O 1 1 0".parse::<Game>().unwrap_err().code(), "impossible-position");
}

#[test]
fn a_position_or_move_one_starts_another_record() {
    let text = format!("b2\n{CORNERS}\n9... f2 a4\n1. b2 q\nGame 4\n1.b2\nGame 5\n1 b2\n{CORNERS}");
    let readings = read_all::<Records>(&text);
    let found: Vec<_> = readings.map(|read| (read.line, read.item.is_ok())).collect();
    assert_eq!(found, [(1, true), (2, true), (4, false), (6, true), (8, true), (9, true)]);
    assert_refused(&format!("b2\n{CORNERS}"), 2, "more than one");
}

#[test]
fn every_position_reads_back_from_its_string() {
    for game in random_games(5, 20) {
        let runs = (1..=16).rev();
        let board = runs.fold(game.rows().join("/"), |board, run| {
            board.replace(&".".repeat(run), &run.to_string())
        });
        let [o, x] = [Colour::O, Colour::X].map(|colour| game.reserve(colour));
        let text = format!("{board} {} {o} {x} {}", game.turn(), game.quiet_plies());
        assert_eq!(Game::new(*game.rules()).play_record(&text), Ok(game), "{text}");
    }
}

#[test]
fn no_line_of_a_record_is_dropped() {
    for sample in [
        "@b2\ne4!\nb2-b3 e4e3",
        "1. b2 e4\n2. b3 e5\n3. b4",
        "1,b2,e4\n2,b3,e5",
        &format!("{CORNERS}\nf2 a4\nf2f3\n{CORNERS}\nb2 b3\n1. c1 c2\n2. d1"),
    ] {
        assert_no_line_is_dropped::<Records>(sample, &[]);
    }
}

proptest! {
    #[test]
    fn any_text_is_read_or_refused_at_a_line(text in "([ \n.)…/@xOé!-]|[0-9]{1,2}|c3|6/6 X ){0,20}") {
        for reading in read_all::<Records>(&text) {
            prop_assert!(reading.item.err().is_none_or(|fault| fault.line.is_some()));
        }
    }
}
