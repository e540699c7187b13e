//! Every format against the others, and against damage.

use proptest::prelude::*;
use strum::VariantArray;

use super::{Format, Formats};
use crate::games::bimaru::rules::{Hint, MAX_SIDE, Puzzle, STANDARD_FLEET, Setup, Shape};
use crate::input::testing::{assert_no_line_is_dropped, unnoticed_damage};
use crate::input::{only, read_all};

const CLASSIC: &str = "ROW\t1\t2\t0\nCOLUMN\t2\t0\t1\t0\n2\nHINT\t0\t0\tT\nHINT\t1\t1\tW\n";
const CSPLIB: &str = "Board ID: 1\nHint: 0 0 Top\nHint: 1 1 Water\n\
                      Row tallies: 1 2 0\nColumn tallies: 2 0 1 0\n";
const PROLOG: &str =
    "problem(a,\n\t[4:1,3:2,2:3,1:4],\n\t[1,2,0],\n\t[2,0,1,0],\n\t[t@[1,1],w@[2,2]]).\n";
const MINIZINC: &str = "height = 3; width = 4;\nship = [4, 3, 2, 1];\nrowsum = [1, 2, 0];\n\
                        colsum = [2, 0, 1, 0];\nhint = [| 5, 0, 0, 0\n | 0, 1, 0, 0\n | 0, 0, 0, 0 |];\n";
const BOATS: &str = "4x3f4,4,3,2,1:2,0,1,0,1,2,0,TdW\n";
const LINK: &str = "https://puzz.link/p?battleship/4/3/20101201j0l//d\n";
const PZPRV3: &str = "pzprv3\nbattleship\n3\n4\nd\n. 2 0 c1 0\n1 1 . . .\n2 . 0 . .\n0 . . . .\n";
const JANKO: &str = "begin\npuzzle battleships\nrows 3\ncols 4\nrlabels\n1 2 0\nclabels\n2 0 1 0\n\
                     problem\nn - - -\n- x - -\n- - - -\nend\n";
const PUZZLEKIT: &str = "3 4 4 3 2 1\n2 0 1 0\n1 2 0\nn - - -\n- x - -\n- - - -\n";
const TORONTO: &str = "120\n2010\n4321\nT000\n0W00\n0000\n";
const GRID: &str = "  2 0 1 0\n1 ^ . . .\n2 . ~ . .\n0 . . . .\n";

const CLUES_ABOVE: [&str; 5] = [
    GRID,
    " 2010\n1^...\n2.~..\n0....\n",
    ";2;0;1;0\n1;T;;;\n2;;W;;\n0;;;;\n",
    "2\t0\t1\t0\t\nt\t\t\t\t1\n\tw\t\t\t2\n\t\t\t\t0\n",
    "|   | 2 | 0 | 1 | 0 |\n|---|---|---|---|---|\n| 1 | ^ |   |   |   |\n\
     | 2 |   | ~ |   |   |\n| 0 |   |   |   |   |\n",
];
const CLUES_BELOW: [&str; 2] =
    ["t___ 1\n_w__ 2\n____ 0\n2010\n", "+----+\n|^...| 1\n|.~..| 2\n|....| 0\n+----+\n 2010\n"];

/// One puzzle in every format, and as grids are typed and saved.
fn samples() -> Vec<&'static str> {
    let others =
        [CLASSIC, CSPLIB, PROLOG, MINIZINC, BOATS, LINK, PZPRV3, JANKO, PUZZLEKIT, TORONTO];
    [&others[..], &CLUES_ABOVE, &CLUES_BELOW].concat()
}

fn sample() -> Setup {
    Setup {
        rows: vec![Some(1), Some(2), Some(0)],
        columns: vec![Some(2), Some(0), Some(1), Some(0)],
        fleet: STANDARD_FLEET.to_vec(),
        hints: vec![
            Hint { row: 0, column: 0, shape: Shape::Top },
            Hint { row: 1, column: 1, shape: Shape::Water },
        ],
        ..Setup::default()
    }
}

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|fault| panic!("{fault} in\n{text}"))
}

/// Each puzzle of a text, or `None` if it is refused.
fn puzzles_in(text: &str) -> Vec<Option<Puzzle>> {
    let check = |setup| Puzzle::from_setup(setup).ok();
    read_all::<Formats>(text).map(|reading| reading.item.ok().and_then(check)).collect()
}

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    for text in samples() {
        let saved = format!("Sunday's puzzle\n# a comment\n\n{text}").replace('\n', " \r\n");
        let spaced = text.replace('\n', "\n\n");
        let remarked = text.replace('\n', " # so far\n");
        for text in [text, saved.trim_end_matches([' ', '\r', '\n']), &spaced, &remarked] {
            assert_eq!(puzzle(text).setup(), &sample(), "{text}");
        }
    }
}

#[test]
fn a_title_above_any_format_is_reported() {
    let titles = [
        "Puzzle 7",
        "Level 12",
        "No. 3",
        "2026-12-25",
        "25.12.2026",
        "10x10 hard",
        "Board 5 x 5",
        "Puzzle 3, 10 x 10, 2 hints",
        "Bimaru",
        "~~~~~~",
        "Row boats",
        "Fleet review",
        "Problem 4",
        "Size matters",
        "Hint: start at the top",
    ];
    for (title, text) in samples().into_iter().flat_map(|text| titles.map(|title| (title, text))) {
        let text = format!("{title}\n{text}");
        let (setup, notes) = only(read_all::<Formats>(&text)).expect(&text);
        assert_eq!(Puzzle::from_setup(setup), Puzzle::from_setup(sample()), "{text}");
        assert_eq!(notes.into_sentences(), [format!("line 1: skipped {title:?} as a title")]);
    }
}

#[test]
fn any_two_formats_may_share_a_file() {
    let both = vec![Puzzle::from_setup(sample()).ok(); 2];
    for first in samples() {
        assert_eq!(puzzles_in(&first.repeat(2)), both, "{first}");
        for second in samples() {
            // Nothing would say which of the rows between two lines of clues are whose.
            if CLUES_ABOVE.contains(&first) && CLUES_BELOW.contains(&second) {
                assert_eq!(puzzles_in(&[first, second].join("\n")), [None]);
                continue;
            }
            for between in ["\n", "\nPuzzle 2\n"] {
                let text = [first, second].join(between);
                assert_eq!(puzzles_in(&text), both, "{text}");
            }
        }
    }
}

#[test]
fn a_broken_puzzle_does_not_cost_its_neighbours_their_answers() {
    let right = Puzzle::from_setup(sample()).ok();
    for (text, old, new) in [
        (CLASSIC, "\tW", "\tQ"),
        (CSPLIB, "Water", "Wet"),
        (PROLOG, "w@", "q@"),
        (MINIZINC, "[1, 2, 0]", "[1]"),
        (BOATS, "TdW", "TzW"),
        (LINK, "//d", "//p"),
        (PZPRV3, "2 . 0", "2 . 9"),
        (JANKO, "- x", "- q"),
        (PUZZLEKIT, "- x", "- q"),
        (TORONTO, "0W", "0Q"),
        (GRID, ". ~", ". q"),
    ] {
        let file = [text, &text.replace(old, new), text].concat();
        assert_eq!(puzzles_in(&file), [right.clone(), None, right.clone()], "{file}");
    }
}

#[test]
fn no_line_is_dropped() {
    for text in samples() {
        // These name a puzzle, mark its ends or count its hints, and so say nothing new.
        let ignored: &[usize] = match text {
            CLASSIC => &[3],
            CSPLIB => continue,
            PROLOG => &[1],
            JANKO => &[1, 2, 13],
            _ if text.starts_with('+') => &[1, 5],
            _ if text.starts_with('|') => &[2],
            _ => &[],
        };
        assert_no_line_is_dropped::<Formats>(text, ignored);
    }
    // CSPLib's hints may end with a number that means nothing.
    let with_numbers = [CSPLIB.replace("Top", "Top 7"), CSPLIB.replace("Water", "Water 7")];
    assert_eq!(
        unnoticed_damage::<Formats>(CSPLIB, &[1]),
        with_numbers.map(|text| text.trim_end().to_owned())
    );
    assert_no_line_is_dropped::<Formats>(&format!("Fleet: 2 1\n{GRID}"), &[]);
    assert_no_line_is_dropped::<Formats>(&format!("{GRID}Fleet: 1x2, 3x1\n"), &[]);
}

#[test]
fn a_fault_is_refused_on_its_line() {
    for (text, line, words) in [
        (CLASSIC.replace("\tW", "\tQ"), 5, "letter"),
        (CLASSIC.replace("HINT\t1", "HINT\t3"), 5, "off the 3x4 board"),
        (CLASSIC.replace("\n2\n", "\n3\n"), 3, "promises 3"),
        (CSPLIB.repeat(2), 6, "more than one puzzle"),
        (PROLOG.replace("[1,1]", "[0,1]"), 5, "counts from 1"),
        (MINIZINC.replace("[1, 2, 0]", "[1]"), 3, "rowsum needs 3"),
        (BOATS.replace("TdW", "TzW"), 1, "past the 3x4 board"),
        (format!("{BOATS}3 1 4 1 5"), 2, "left over"),
        (LINK.replace("//d", "//p"), 1, "bent pieces"),
        (LINK.replace("//d", "/1/22m"), 1, r#""22m" is bent"#),
        (LINK.replace("battleship", "nurikabe"), 1, "nurikabe"),
        (PZPRV3.replace("0 . . . .\n", ""), 8, "ends before its last row"),
        (JANKO.replace("battleships", "sudoku"), 2, "sudoku"),
        (JANKO.replace("1 2 0", "1 2"), 6, "3 rows, but this gives 2 clues"),
        (PUZZLEKIT.replace("- x - -", "- x -"), 5, "has 3 cells"),
        (TORONTO.replace("0000\n", ""), 5, "the drawing has 2 rows"),
        (GRID.replace("2 . ~", ". ~"), 3, "needs its clue"),
        (GRID.replace('~', "x"), 3, "a cell is one of"),
        (GRID.replace("2 0 1 0", "2 n/a 1 0"), 1, r#"like clues, but "n/a" is no number"#),
        (GRID.replace("  2 0 1 0\n", ""), 1, "no line of column clues"),
        (";2;;1;0\n1;T;;;\n2;;W;;".into(), 1, "write ? for a hidden one"),
        (format!("Fleet: 2\n{}", GRID.replace("2 0 1 0", "2 O 1 0")), 2, r#""O" is no number"#),
        (format!("Fleet: 2\nMonday\n{GRID}"), 2, "is inside a grid"),
        (format!("Fleet: 321\n{GRID}"), 1, "no board holds a ship of 321"),
        (format!("Ships: 3 2 1\n{GRID}"), 1, "Fleet: 4 3 3 2"),
        ("x x x 1\n. . . 0\n2 1 0".into(), 1, "is not a Bimaru puzzle"),
        (JANKO.replace("rlabels\n", "rlabels "), 5, "a line of its own"),
        (CSPLIB.replace("Hint: 1", "Hint 1"), 3, "is not like Hint: 2 3 Circle"),
        ("\nhello".into(), 2, "not a Bimaru puzzle"),
    ] {
        let fault = only(read_all::<Formats>(&text)).unwrap_err();
        assert!(fault.line == Some(line) && fault.detail.contains(words), "{fault} for\n{text}");
    }
}

#[test]
fn a_mistyped_row_that_starts_with_a_ship_is_no_comment() {
    for slip in ["# x . 1", "# . .", "# . . l", "# . . 1 ok", "## 2"] {
        for at in 0..3 {
            let mut lines = vec![". . . 0", "# # . 2", "2 1 0"];
            lines.insert(at, slip);
            let fault = only(read_all::<Formats>(&lines.join("\n"))).unwrap_err();
            assert_eq!(fault.line, Some(at + 1), "{lines:?}: {fault}");
        }
    }
    assert_eq!(puzzle("#####\n# 7\n. . . 0\n# why\n# # . 2\n2 1 0").size().height, 2);
    assert_eq!(puzzle(&format!("## 2\n{GRID}")).setup(), &sample());
}

#[test]
fn an_empty_row_of_a_spreadsheet_is_reported() {
    let (_, notes) = only(read_all::<Formats>(",2,1,0\n1,,,\n,,,\n2,,,")).unwrap();
    assert!(notes.into_sentences()[0].starts_with("line 3: skipped an empty row"));
}

#[test]
fn an_ignored_block_ends_at_the_next_puzzle() {
    let unended = JANKO.replace("end\n", "solution\nn x x x\n");
    for next in samples() {
        assert_eq!(
            puzzles_in(&[&unended, next].concat()),
            vec![Puzzle::from_setup(sample()).ok(); 2],
            "{next}"
        );
    }
}

#[test]
fn what_a_format_ignores_changes_nothing() {
    let marks = "# + . .\n. . . .\n. . . .\n0 0 0 0 0 0 0 0 0 1\ninfo:{\n \"author\": \"A\"\n}\n";
    let credits = "author A. N. Other\nsource https://example.org/\nunit 30\n[rlabels]";
    let picture = "PLACESHIP 2 0 0 S\nDisplayBoardASCII: done\n\nT... 1\nbWc. 2\n2010\n=====\n";
    for text in [
        format!("{PZPRV3}{marks}"),
        LINK.replace('/', "%2F").replacen("%2F", "/", 3),
        JANKO.replace("rows", "ships: 4 3 2 1\nrows:"),
        JANKO.replace("rlabels", credits).replace("end", "solution\nn x x x\nmoves\naa,n;\nend"),
        format!("% data\n{}", PROLOG.replace("],\n", "], % [9]\n")),
        format!("{MINIZINC}% 7 . . .\n"),
        format!("{}{picture}", CSPLIB.replace("Top", "Top 67")),
    ] {
        let (setup, notes) = only(read_all::<Formats>(&text)).expect(&text);
        assert_eq!(Puzzle::from_setup(setup), Puzzle::from_setup(sample()), "{text}");
        assert_eq!(notes.into_sentences(), [""; 0]);
    }
}

#[test]
fn a_letter_means_what_its_format_says() {
    let first_hint = |text: String| puzzle(&text).hints()[0].shape;
    assert_eq!(first_hint(PUZZLEKIT.replace('n', "w")), Shape::Left);
    assert_eq!(first_hint(GRID.replace('^', "w")), Shape::Water);
    assert_eq!(first_hint(PUZZLEKIT.replace('n', "s")), Shape::Bottom);
    assert_eq!(first_hint(TORONTO.replace('T', "S")), Shape::Circle);
    assert_eq!(first_hint(TORONTO.replace('T', ".")), Shape::Water);
    assert_eq!(first_hint(PZPRV3.replace("1 1", "1 -")), Shape::Ship);
    assert_eq!(first_hint(LINK.replace("1j", ".j")), Shape::Ship);
    assert_eq!(first_hint("#... 1\n.... 2\n2010".into()), Shape::Ship);
}

#[test]
fn a_fleet_between_two_grids_goes_with_the_one_that_it_fits() {
    let fleets = |text: String| -> Vec<_> {
        puzzles_in(&text).into_iter().map(|puzzle| puzzle.unwrap().fleet().to_vec()).collect()
    };
    assert_eq!(fleets(format!("{GRID}Fleet: 2 1\n{GRID}Fleet: 3x1")), [&[2, 1][..], &[1; 3]]);
    assert_eq!(fleets(format!("Fleet: 2 1\n{GRID}Fleet: 3\n{GRID}")), [&[2, 1][..], &[3]]);
    assert_eq!(fleets(format!("{GRID}Fleet: 5\n{GRID}")), [&STANDARD_FLEET[..], &[5]]);

    let open = "? ?\n? . .\n";
    assert_eq!(fleets(format!("{open}\nFleet: 1\n{open}")), [&STANDARD_FLEET[..], &[1]]);
    let in_doubt = read_all::<Formats>(&format!("{open}Fleet: 1\n{open}")).next().unwrap();
    assert_eq!(in_doubt.item.unwrap().fleet, [1]);
    assert!(in_doubt.notes.into_sentences()[0].starts_with("line 3: this fleet touches"));
}

#[test]
fn boats_holds_no_ship_longer_than_9() {
    let export = |length| Puzzle::new(&[None], &[None], &[length]).unwrap().export(Format::Boats);
    assert!(export(9).is_some() && export(10).is_none());
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let clue = || prop::option::weighted(0.97, prop_oneof![0..10usize, 0..20usize]);
    let clues = || {
        prop_oneof![
            prop::collection::vec(clue(), 1..4),
            prop::collection::vec(clue(), 1..=MAX_SIDE)
        ]
    };
    let fleet = prop_oneof![Just(STANDARD_FLEET.to_vec()), prop::collection::vec(1..12usize, 1..9)];
    let hints = prop::collection::vec((0..MAX_SIDE, 0..MAX_SIDE, 0..Shape::VARIANTS.len()), 0..6);
    (clues(), clues(), fleet, hints).prop_map(|(rows, columns, fleet, hints)| {
        let hint = |(row, column, shape): (usize, usize, usize)| Hint {
            row: row % rows.len(),
            column: column % columns.len(),
            shape: Shape::VARIANTS[shape],
        };
        let hints = hints.into_iter().map(hint).collect();
        Puzzle::from_setup(Setup { rows, columns, fleet, hints, ..Setup::default() }).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(originals in prop::collection::vec(puzzles(), 1..4)) {
        for format in [Format::Classic, Format::Boats, Format::Puzzlink, Format::Grid] {
            let (texts, written): (Vec<_>, Vec<_>) = originals
                .iter()
                .filter_map(|puzzle| Some((puzzle.export(format)?, Some(puzzle.clone()))))
                .unzip();
            let file = texts.join("\n");
            prop_assert!(written.is_empty() || puzzles_in(&file) == written, "{}", file);
        }
    }

    #[test]
    fn a_damaged_text_is_read_or_refused_with_a_line(sample in prop::sample::select(samples()), at in 0..200usize, cut in 0..4usize, noise in "[ -~é\n]{0,3}|9{20}") {
        let mut text = sample.to_owned();
        let at = at % text.len();
        text.replace_range(at..text.len().min(at + cut), &noise);
        for reading in read_all::<Formats>(&text) {
            prop_assert!(reading.item.err().is_none_or(|fault| fault.line.is_some()));
        }
    }
}
