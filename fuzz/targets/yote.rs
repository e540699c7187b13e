//! Any text is refused or is a game of Yote, whose legal moves read back.

#![no_main]

use solvery::yote::{Game, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Game::new(Rules::EXTENDED).play_record(text);
    let Ok(game) = text.parse::<Game>() else { return };
    for legal in game.legal_moves().moves {
        assert_eq!(game.read_move(&legal.to_string()), Ok(legal));
    }
});
