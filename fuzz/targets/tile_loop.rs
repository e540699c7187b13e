//! Any text is refused or is a right tile loop puzzle, which reads back from what it prints.

#![no_main]

use solvery::tile_loop::Puzzle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(puzzle) = text.parse::<Puzzle>() else { return };
    assert!(Puzzle::new(&puzzle.grid()).is_ok());
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
});
