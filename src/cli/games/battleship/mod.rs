//! Battleship's commands that are not operations.

mod advice;
mod duel;
mod engine;
mod play;
mod terminal;
mod train;

use super::extra::Extra;
use crate::games::battleship::GAME;

pub(super) const EXTRAS: &[Extra] = &[
    Extra { game: &GAME, command: play::command, run: play::run },
    Extra { game: &GAME, command: train::command, run: train::run },
];
