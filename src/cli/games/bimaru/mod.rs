//! Bimaru's commands that are not operations.

mod book;
mod compare;
mod files;

use super::extra::Extra;
use crate::games::bimaru::GAME;

pub(super) const EXTRAS: &[Extra] = &[
    Extra { game: &GAME, command: book::command, run: book::run },
    Extra { game: &GAME, command: compare::command, run: compare::run },
];
