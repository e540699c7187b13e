//! Any text is refused or is a Bimaru puzzle, and each export of that reads back.

#![no_main]

use solvery::bimaru::{Format, Puzzle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(puzzle) = text.parse::<Puzzle>() else { return };
    for format in [Format::Classic, Format::Boats, Format::Puzzlink, Format::Grid] {
        if let Some(written) = puzzle.export(format) {
            assert_eq!(written.parse().as_ref(), Ok(&puzzle), "{written}");
        }
    }
});
