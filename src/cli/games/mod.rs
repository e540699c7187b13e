//! Commands that belong to one game and are not operations, such as a game in the terminal.

mod battleship;
mod bimaru;
mod extra;
mod flags;
mod yote;

use crate::operation::Registration;
use extra::Extra;

pub(super) fn extras(game: &Registration) -> impl Iterator<Item = &'static Extra> {
    let all = [battleship::EXTRAS, bimaru::EXTRAS, yote::EXTRAS];
    all.into_iter().flatten().filter(|extra| extra.game.name == game.name)
}
