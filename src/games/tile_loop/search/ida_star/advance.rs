//! How one turn of the search ends.

use crate::games::tile_loop::rules::Move;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Advance {
    /// A shortest solution.
    Solved(Vec<Move>),
    /// It is proved that every solution is longer than was asked for.
    NoneWithin,
    /// The turn's nodes are used up.
    Paused,
}

#[cfg(test)]
impl Advance {
    pub fn moves(self) -> Option<Vec<Move>> {
        match self {
            Self::Solved(moves) => Some(moves),
            Self::NoneWithin | Self::Paused => None,
        }
    }
}
