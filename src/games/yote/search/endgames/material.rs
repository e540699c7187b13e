//! The endings that have tables, by their numbers of stones.

use crate::games::yote::rules::{Position, Rules};

/// How many stones each side has, none of them in reserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    pub more: u8,
    pub fewer: u8,
}

impl Material {
    pub const MOST_STONES: u8 = 8;
    /// Each comes after those that a capture leads to. With under four a side, the game is drawn.
    pub const ALL: [Self; 10] = [
        Self { more: 4, fewer: 1 },
        Self { more: 4, fewer: 2 },
        Self { more: 5, fewer: 1 },
        Self { more: 4, fewer: 3 },
        Self { more: 5, fewer: 2 },
        Self { more: 6, fewer: 1 },
        Self { more: 4, fewer: 4 },
        Self { more: 5, fewer: 3 },
        Self { more: 6, fewer: 2 },
        Self { more: 7, fewer: 1 },
    ];

    pub fn of<S>(position: &Position<S>) -> Self {
        Self::between(position.mover.stones, position.waiter.stones)
    }

    fn between(one: u8, other: u8) -> Self {
        Self { more: one.max(other), fewer: one.min(other) }
    }

    /// Its place in [`ALL`](Self::ALL), if it has a table.
    pub fn number(self) -> Option<usize> {
        Self::ALL.iter().position(|&material| material == self)
    }

    /// The endings that a capture leads to, apart from those in which the game is over.
    pub fn after_a_capture(self) -> impl Iterator<Item = Self> {
        let Self { more, fewer } = self;
        let left = |stones: u8| stones.saturating_sub(2);
        let both = [Self::between(more, left(fewer)), Self::between(left(more), fewer)];
        Self::ALL.into_iter().filter(move |material| both.contains(material))
    }

    pub fn name(self) -> String {
        format!("yote-{}v{}", self.more, self.fewer)
    }
}

/// Whether an ending is played under these rules as under the standard ones. With no reserves, it
/// does not matter how many stones there were, or that a bonus might come from a reserve.
pub(super) fn are_tabled(rules: &Rules) -> bool {
    let Rules { stones, bonus_from_reserve, .. } = *rules;
    *rules == Rules { stones, bonus_from_reserve, ..Rules::STANDARD }
}
