//! Yote's commands that are not operations.

mod flags;
mod perft;
mod play;
mod tune;

use super::extra::Extra;
use crate::games::yote::GAME;

pub(super) const EXTRAS: &[Extra] = &[
    Extra { game: &GAME, command: play::command, run: play::run },
    Extra { game: &GAME, command: perft::command, run: perft::run },
    Extra { game: &GAME, command: tune::command, run: tune::run },
];
