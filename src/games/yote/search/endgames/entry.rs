//! What a table holds for one position, in two bytes.
//!
//! The quiet limit makes a result depend on how many quiet plies are left, so a forced result has
//! two lengths. Endgame tables for chess call them the distance to mate and the distance to zeroing.

/// A result that one side can force, if it has enough quiet plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub mover_wins: bool,
    /// The length of the game, if the winner may take as long as it likes over the next capture.
    pub plies: u8,
    /// The fewest quiet plies that must be left, if the winner hurries to the next capture.
    pub quiet_needed: u8,
}

impl Entry {
    pub const BYTES: usize = 2;
    /// Stands for this or more, which is past the quiet limit.
    pub const MOST_QUIET: u8 = 127;

    /// A draw is `None`, and is all zeros.
    pub fn read([plies, rest]: [u8; Self::BYTES]) -> Option<Self> {
        (rest != 0).then_some(Self { mover_wins: rest & 1 == 1, plies, quiet_needed: rest >> 1 })
    }

    pub fn write(entry: Option<Self>) -> [u8; Self::BYTES] {
        let Some(Self { mover_wins, plies, quiet_needed }) = entry else { return [0; Self::BYTES] };
        [plies, quiet_needed << 1 | u8::from(mover_wins)]
    }
}
