//! Every format against the others, and against damage.

use proptest::prelude::*;
use strum::VariantArray;

use super::{Format, read_setup};
use crate::games::bimaru::rules::{Hint, MAX_SIDE, Puzzle, STANDARD_FLEET, Setup, Shape};

/// One puzzle in every format.
const SAMPLES: [&str; 5] = [
    "ROW\t1\t2\nCOLUMN\t2\t0\t1\n2\nHINT\t0\t0\tT\nHINT\t1\t1\tW\n",
    "Board ID: 1\nHint: 0 0 Top 1\nHint: 1 1 Water 0\nRow tallies: 1 2\nColumn tallies: 2 0 1\n",
    "% data\nheight = 2; width = 3;\nship = [4, 3, 2, 1];\nrowsum = [1, 2];\ncolsum = [2, 0, 1];\nhint = [| 5, 0, 0\n | 0, 1, 0 |];\n",
    "3x2f4de,4,3,2,1:2,0,1,1,2,TcW\n",
    "https://puzz.link/p?battleship/3/2/201121i0g//d\n",
];

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|fault| panic!("{fault} in {text}"))
}

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    let wanted = Setup {
        rows: vec![Some(1), Some(2)],
        columns: vec![Some(2), Some(0), Some(1)],
        fleet: STANDARD_FLEET.to_vec(),
        hints: vec![
            Hint { row: 0, column: 0, shape: Shape::Top },
            Hint { row: 1, column: 1, shape: Shape::Water },
        ],
    };
    for sample in SAMPLES {
        let saved = format!("Sunday's puzzle\n# a comment\n\n{sample}").replace('\n', " \r\n");
        assert_eq!(puzzle(sample).setup(), &wanted);
        assert_eq!(puzzle(saved.trim_end()).setup(), &wanted);
    }
}

#[test]
fn a_fault_is_refused_on_its_line() {
    for (text, line, words) in [
        (SAMPLES[0].replace("\tW", "\tQ"), 5, "letter"),
        (SAMPLES[0].replace("HINT\t1", "HINT\t2"), 5, "off the 2x3 board"),
        (SAMPLES[0].replace("\n2\n", "\n3\n"), 3, "promises 3"),
        (SAMPLES[1].repeat(2), 9, "second board"),
        (SAMPLES[2].replace("[1, 2]", "[1]"), 4, "rowsum needs 2"),
        (SAMPLES[3].replace("TcW", "TzW"), 1, "past the 2x3 board"),
        (SAMPLES[4].replace("//d", "//p"), 1, "fleets c and d"),
        ("\nhello".into(), 2, "not a Bimaru puzzle"),
    ] {
        let fault = read_setup(&text).unwrap_err();
        assert!(fault.line == Some(line) && fault.detail.contains(words), "{fault} for {text}");
    }
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let clues = || prop::collection::vec(prop::option::weighted(0.97, 0..20usize), 1..=MAX_SIDE);
    let fleet = prop_oneof![Just(STANDARD_FLEET.to_vec()), prop::collection::vec(1..9usize, 1..9)];
    let hints = prop::collection::vec((0..MAX_SIDE, 0..MAX_SIDE, 0..Shape::VARIANTS.len()), 0..6);
    (clues(), clues(), fleet, hints).prop_map(|(rows, columns, fleet, hints)| {
        let hint = |(row, column, shape): (usize, usize, usize)| Hint {
            row: row % rows.len(),
            column: column % columns.len(),
            shape: Shape::VARIANTS[shape],
        };
        let hints = hints.into_iter().map(hint).collect();
        Puzzle::from_setup(Setup { rows, columns, fleet, hints }).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(original in puzzles()) {
        let formats = [Format::Classic, Format::Boats, Format::Puzzlink];
        for text in formats.into_iter().filter_map(|format| original.export(format)) {
            prop_assert_eq!(&puzzle(&text), &original);
        }
    }

    #[test]
    fn a_damaged_text_is_read_or_refused_with_a_line(sample in 0..SAMPLES.len(), at in 0..200usize, cut in 0..4usize, noise in "[ -~é\n]{0,3}|9{20}") {
        let mut text = SAMPLES[sample].to_owned();
        let at = at % text.len();
        text.replace_range(at..text.len().min(at + cut), &noise);
        prop_assert!(read_setup(&text).err().is_none_or(|fault| fault.line.is_some()));
    }
}
