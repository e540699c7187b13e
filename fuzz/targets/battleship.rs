//! Any text is refused or is a board or a list of shots, which reads back from what it prints.

#![no_main]

use solvery::battleship::{History, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = |text: &str| History::from_text(Rules::default(), text);
    let Ok(history) = read(text) else { return };
    assert_eq!(read(&history.to_string()), Ok(history));
});
