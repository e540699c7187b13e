//! The formats of boards, alone and in files of many.

use proptest::prelude::*;

use super::Boards;
use crate::games::tile_loop::rules::Puzzle;
use crate::input::testing::assert_no_line_is_dropped;
use crate::input::{Invalid, read_all};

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

/// Each reading: the board's size and any limit, or `!` if it was refused.
fn outline(text: &str) -> String {
    let describe = |item: Result<Puzzle, Invalid>| match item {
        Ok(puzzle) => {
            let limit = puzzle.max_moves().map(|limit| format!("/{limit}"));
            format!("{}{}", puzzle.shape().size(), limit.unwrap_or_default())
        }
        Err(_) => "!".to_owned(),
    };
    let readings = read_all::<Boards>(text).map(|reading| describe(reading.item));
    readings.collect::<Vec<_>>().join(" ")
}

/// Checks texts in which `/` ends a line.
#[track_caller]
fn assert_outlines(cases: &[(&str, &str)]) {
    let found =
        cases.iter().map(|&(text, wanted)| (text, wanted, outline(&text.replace('/', "\n"))));
    let wrong: Vec<_> = found.filter(|(_, wanted, found)| wanted != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// One board in each format.
const SAMPLES: [&str; 16] = [
    "4 2 3\n9 5 6\n1 7 8",
    "4 2 3\n\n9 5 6\n\n1 7 8",
    "DBC\nIEF\n\nAGH",
    "DBCIEFAGH",
    "4,2,3,9,5,6,1,7,8",
    "[4, 2, 3, 9, 5, 6, 1, 7, 8]",
    "[[4,2,3],[9,5,6],[1,7,8]]",
    "[\n  [4, 2, 3],\n  [9, 5, 6],\n  [1, 7, 8]\n]",
    "[[4. 2. 3.]\n [9. 5. 6.]\n [1. 7. 8.]]",
    "array([[4, 2, 3],\n       [9, 5, 6],\n       [1, 7, 8]])",
    "[4, 2, 3]\n[9, 5, 6]\n[1, 7, 8]",
    "[['D', 'B', 'C'], ['I', 'E', 'F'], ['A', 'G', 'H']]",
    r#"["DBC", "IEF", "AGH"]"#,
    "((4, 2, 3), (9, 5, 6), (1, 7, 8))",
    "3x3:4,2,3,9,\n5,6,1,7,8",
    "https://example.org/js/sixteen.html#3x3:4,2,3,9,5,6,1,7,8",
];

#[test]
fn every_sample_is_the_same_board() {
    let more = [
        "<https://example.org/sixteen.html#3x3m4%3A4%2C2%2C3%2C9%2C5%2C6%2C1%2C7%2C8>",
        "array([['D', 'B', 'C'],\n ['I', 'E', 'F'],\n ['A', 'G', 'H']],\n dtype='<U1')",
        "[\n [\n  4,\n  2,\n  3\n ],\n [\n  9, 5, 6\n ],\n [1, 7,\n 8]\n]",
        "A,B,C\n4,2,3\n9,5,6\n1,7,8",
        "2026-12-25\n[Puzzle 7]\nNo. 7\n4 2 3\n9 5 6\n1 7 8",
        "TEST\nDBC\nIEF\nAGH",
        "fun\nd b c\ni e f\na g h",
        "May 5, 2024\n4 2 3\n9 5 6\n1 7 8",
        "12\n3x3:4,2,3,9,5,6,1,7,8",
        "Dbc\nIef\nAgh",
        "Fun\nDBC\nIEF\nAGH",
        "sep=;\n4;2;3\n9;5;6\n1;7;8",
    ];
    for text in SAMPLES.into_iter().chain(more) {
        assert_eq!(read_puzzle(text), Puzzle::new(&[[4, 2, 3], [9, 5, 6], [1, 7, 8]]), "{text}");
    }
}

#[test]
fn digits_follow_the_letters() {
    let sorted = "ABCDEF\nGHIJKL\nMNOPQR\nSTUVWX\nYZ0123\n456789";
    assert_eq!(outline(sorted), "6x6");
    for text in
        ["456789\nGHIJKL\nMNOPQR\nSTUVWX\nYZ0123\nABCDEF", "456789GHIJKLMNOPQRSTUVWXYZ0123abcdef"]
    {
        assert_eq!(read_puzzle(text).unwrap().grid()[0], [31, 32, 33, 34, 35, 36]);
    }
}

#[test]
fn a_square_on_one_line_is_told_from_a_header_and_from_a_row() {
    assert_outlines(&[
        ("2,1,3,4", "2x2"),
        ("2,1,3,4,1,2", "2x2/1"),
        ("2 1 3 4", "!"),
        ("2,1,3,4/5,6,7,8", "2x4"),
        ("2,1,3,4/1,2,4,3", "2x2 2x2"),
        ("ABCDEFGH IJKLMNOP", "!"),
        ("['ABCDEFGH', 'IJKLMNOP']", "2x8"),
    ]);
}

#[test]
fn any_two_formats_may_share_a_file() {
    for first in SAMPLES {
        for second in SAMPLES {
            for between in ["\n\n", "\nPuzzle 2\n", "\n\n# Next\n"] {
                let text = [first, second].join(between);
                assert_eq!(outline(&text), "3x3 3x3", "{text}");
            }
        }
        if !first.contains("\n\n") {
            assert_eq!(outline(&[first; 3].join("\n")), "3x3 3x3 3x3", "{first}");
        }
    }
}

#[test]
fn a_board_ends_only_where_that_is_certain() {
    assert_outlines(&[
        ("1 2 3/4 5 6//7 8 9", "3x3"),
        ("abc/def/GHI", "3x3"),
        ("1 2 3/4 5 6//7 8 9/1 2 3/4 5 6", "2x3 3x3"),
        ("1 2 3/4 5 6/7 8 9//1 2 3/4 5 6", "3x3 2x3"),
        ("1 2 3/4 5 6/7 8 9/1 2 3/4 5 6", "!"),
        ("2 1/3 4/2 1/3 4/2 1/3 4", "2x2 2x2 2x2"),
        ("2 1/3 4/2 1/2 1/3 4/2 1", "2x2/1 2x2/1"),
        ("2 1/3 4/2x2:2,1,3,4/2 1/3 4/[[2,1],[3,4]]", "2x2 2x2 2x2 2x2"),
        ("Puzzle 5/2 1/3 4/Puzzle 6/2 1/4 3", "2x2 2x2"),
    ]);
}

#[test]
fn no_part_of_a_broken_grid_is_answered() {
    let texts = [
        "1 2 3/4 5 6/7 8 8",
        "1 2 3/4 5 6//7 8",
        "1 2 3/4 5 6/4 5 6",
        "1 2 3/4 5 6/oops/7 8 9",
        "7 8 9/oops/1 2 3/4 5 6",
        "7 8 8//1 2 3/4 5 6",
        "x 8 9/1 2 3/4 5 6",
        "seven 8 9/1 2 3/4 5 6",
        "#N/A,8,9/1,2,3/4,5,6",
        "1 2 3/4 5 6/7 8 nine",
        "x 5/1 2/3 4",
        "3 2/7 8 9//1 2 3/4 5 5",
        "3 2//1 2 3/4 5 6",
        "2,1,3,4/5,6,7,7",
        "XYZ/ABC/DEF",
        "G?I/ABC/DEF",
        "ABC/DEF//GHH",
        "ABCD/EFGH/IJK/MNOP",
        "3x3:7,8,8/1,2,3/4,5,6",
        "[[7, 8, 9]]/[1, 2, 3]/[4, 5, 6]",
        "[1, 2, 3],/[4, 5, 6],/[7, 8, 9]]",
        "[/1,/2,/3,/4/],/[/5,/6,/7,/8/]/]",
    ];
    assert_outlines(&texts.map(|text| (text, "!")));
}

#[test]
fn a_broken_puzzle_does_not_cost_its_neighbours_their_answers() {
    assert_outlines(&[
        ("4 2 3/9 5 6/1 7 8//4 2 3/9 5 5/1 7 8//4 2 3/9 5/1 7 8//2 1/3 4", "3x3 ! ! 2x2"),
        ("3 2/4 2 3/9 5 6/1 7 8/3 2/4 2 3/9 5 6/1 7/3 1/4 2 3/9 5 6/1 7 8", "3x3/2 ! 3x3/1"),
        ("DBCIEFAGH/DBCIEFAGG/DBCIEFAG/DBCIEFAGH", "3x3 ! ! 3x3"),
        ("DBC/IEF/AGH//DBC/IEF/AGG//DBC/IEF/AGH", "3x3 ! 3x3"),
        ("2x2:2,1,3,4/2x2:2,1,3/2x2:2,1,3,4", "2x2 ! 2x2"),
        ("[[2,1],[3,4]]/[[2,1],[3,4]/[[2,1],[3,4]]", "2x2 ! 2x2"),
    ]);
}

#[test]
fn a_limit_goes_with_the_nearer_board() {
    assert_outlines(&[
        ("BA/CD/max_moves 3", "2x2/3"),
        ("max-moves 3/BA/CD//Max moves: 4/BA/CD", "2x2/3 2x2/4"),
        ("max_moves 3/Sunday/BA/CD", "2x2/3"),
        ("BA/max_moves 3/CD", "2x2/3"),
        ("BA/CD/max_moves 3//BA/CD", "2x2/3 2x2"),
        ("BA/CD//max_moves 3/BA/CD", "2x2 2x2/3"),
        ("max_moves 3/BA/CD/max_moves 4/[[2,1],[3,4]]", "2x2/3 2x2/4"),
        ("2 5/2 1/3 4/max_moves 4/1 2 3/6 5 4", "2x2/5 2x3/4"),
        ("BA/CD/max_moves 3/BA/CD/max_moves 4/BA/CD//BA/CD", "! 2x2"),
        ("max_moves 3/max_moves 4/BA/CD", "!"),
        ("max_moves 3 4/BA/CD", "!"),
        ("max_moves 3", "!"),
    ]);
}

#[test]
fn titles_and_an_overruled_limit_are_reported() {
    let reading = read_all::<Boards>("Sunday\nmax_moves 3\nEasy\n2 5 2 1 3 4").next().unwrap();
    assert_eq!(reading.item.unwrap().max_moves(), Some(3));
    assert_eq!(reading.notes.into_sentences().len(), 3);
}

#[test]
fn a_refusal_gives_the_cause_in_the_nearest_formats_terms() {
    let cases = [
        ("EASY\nBACD\nEFGH", "tile S is not one of A to L"),
        ("423\n956\n178", "blanks or commas between its numbers"),
        ("2\n2 1\n3 4", "lacks its limit"),
        ("2 1 3 4", "put commas between the tiles"),
        ("9,2,3,4,5,6,7,8", "but this has 8"),
        ("[[1, 2], [3, 4]", "is never closed"),
        ("[[[1, 2], [3, 4]]]", "three deep"),
        ("grid = [[1, 2], [3, 4]]", "does not open a board"),
        ("https://example.org/sixteen.html#4x4%23123", "random seed"),
        ("https://example.org/sixteen.html#4x4", "with a game ID"),
        ("https://example.org/fifteen.html#2x2:1,2,3,0", "the game fifteen"),
        ("Scramble: 1r\n2 1\n3 4", "is a move"),
        ("Goal: 4 3 2 1\n2 1\n3 4", "other words beside its tiles"),
        ("2 1\n3 4\nthe end", "left over"),
        ("2 1\n3 4\n\n2 1\n3 4", "more than one puzzle"),
        ("1 2\n3 4\n5 6\n1 2\n3 4", "where each board up to line 5 ends"),
        ("2 1\n3 3\n2 1\n3 4", "all the boards up to line 4 are refused"),
    ];
    for (text, cause) in cases {
        let refusal = read_puzzle(text).unwrap_err();
        assert!(refusal.line.is_some() && refusal.detail.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn no_line_is_dropped() {
    let more = [
        "3 7\n4 2 3\n9 5 6\n1 7 8",
        "3 7 4 2 3 9 5 6 1 7 8",
        "max_moves 7\n1 2 3\n4 5 6\n7 8 9\n12 11 10",
        "ABCDEF\nGHIJKL\nMNOPQR\nSTUVWX\nYZ0123\n456789",
        "BA\nCD\n\n2 7\n2 1\n3 4\n[[1, 2],\n [4, 3]]\n\nmax_moves 7\n2x2:4,3,2,1\nDBCIEFAGH",
    ];
    for sample in SAMPLES.into_iter().chain(more) {
        assert_no_line_is_dropped::<Boards>(sample, &[]);
    }
}

proptest! {
    #[test]
    fn written_puzzles_are_read_back_from_one_file(
        recipes in prop::collection::vec((2..6usize, 2..6usize, prop::option::of(0..9u32)), 1..5),
        seed: u64,
    ) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let make = |(height, width, max_moves): (usize, usize, Option<u32>)| {
            let mut tiles = Vec::from_iter(1..=(height * width) as u32);
            rng.shuffle(&mut tiles);
            Puzzle::new(&Vec::from_iter(tiles.chunks(width))).unwrap().with_max_moves(max_moves)
        };
        let puzzles: Vec<Puzzle> = recipes.into_iter().map(make).collect();
        let text = puzzles.iter().map(Puzzle::to_string).collect::<Vec<_>>().join("\n");
        let read: Result<Vec<_>, _> = read_all::<Boards>(&text).map(|read| read.item).collect();
        prop_assert_eq!(read, Ok(puzzles), "{}", text);
    }

    #[test]
    fn whatever_is_read_is_a_right_puzzle(text in "(2x2:|max_moves|[0-4]|[a-dé]|[ \n,.'\\[\\]]){0,14}") {
        let puzzle = read_puzzle(&text).map(|puzzle| Puzzle::new(&puzzle.grid()));
        prop_assert!(!matches!(puzzle, Ok(Err(_))));
    }
}
