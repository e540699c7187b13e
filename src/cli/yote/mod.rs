//! Yote's commands that are not operations.

mod flags;
mod perft;
mod play;
mod tune;

use super::Extra;

pub(super) const EXTRAS: &[Extra] = &[
    Extra { game: "yote", command: play::command, run: play::run },
    Extra { game: "yote", command: perft::command, run: perft::run },
    Extra { game: "yote", command: tune::command, run: tune::run },
];
