//! Battleship beside its peers.

mod counting;
mod density;
mod games;
mod strength;

use crate::Section;

pub const SECTIONS: &[Section] = &[
    ("battleship/cover", counting::cover),
    ("battleship/endgame", counting::endgame),
    ("battleship/shots", strength::shots),
    ("battleship/hide", strength::hide),
    ("battleship/habits", strength::habits),
];
