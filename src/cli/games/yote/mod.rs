//! Yote's commands that are not operations.

#[cfg(feature = "service")]
mod bot;
mod flags;
mod lines;
mod perft;
mod play;
mod self_play;
mod train;
mod tune;
mod ugi;

use super::extra::Extra;
use crate::games::yote::GAME;

pub(super) const EXTRAS: &[Extra] = &[
    Extra { game: &GAME, command: play::command, run: play::run },
    Extra { game: &GAME, command: ugi::command, run: ugi::run },
    #[cfg(feature = "service")]
    Extra { game: &GAME, command: bot::command, run: bot::run },
    Extra { game: &GAME, command: perft::command, run: perft::run },
    Extra { game: &GAME, command: tune::command, run: tune::run },
    Extra { game: &GAME, command: train::command, run: train::run },
];
