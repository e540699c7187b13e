//! Levels of play, from a beginner's to the full engine's.
//!
//! A small search alone makes no beginner, as even one node never leaves a stone to be jumped. So a
//! level also has lapses, in which it moves without looking at any reply.

use std::fmt::{self, Display};

use fastrand::Rng;

use crate::input::{Invalid, within};

/// One of eight strengths. It prints as the name that it plays under, such as `level-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(usize);

/// How closely a level looks at one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attention {
    /// It searches up to so many positions.
    Searches(u64),
    /// It sees its own captures, but no threat.
    OverlooksThreats,
    OverlooksEverything,
}

struct Skill {
    name: &'static str,
    nodes: u64,
    /// The percentage of moves in which it overlooks threats.
    lapses: u8,
    /// The percentage of lapses in which it overlooks its own captures too.
    blindness: u8,
    /// From `cargo bench --bench solvers -- yote/levels`, which must be run after any change here
    /// or to the engine's strength.
    rating: u32,
}

const SKILLS: [Skill; 8] = [
    Skill { name: "level-1", nodes: 1, lapses: 100, blindness: 20, rating: 482 },
    Skill { name: "level-2", nodes: 1, lapses: 75, blindness: 5, rating: 824 },
    Skill { name: "level-3", nodes: 100, lapses: 45, blindness: 0, rating: 1154 },
    Skill { name: "level-4", nodes: 200, lapses: 22, blindness: 0, rating: 1500 },
    Skill { name: "level-5", nodes: 600, lapses: 9, blindness: 0, rating: 1817 },
    Skill { name: "level-6", nodes: 3000, lapses: 3, blindness: 0, rating: 2194 },
    Skill { name: "level-7", nodes: 15_000, lapses: 1, blindness: 0, rating: 2517 },
    Skill { name: "level-8", nodes: u64::MAX, lapses: 0, blindness: 0, rating: 2891 },
];

impl Level {
    /// The full engine, which only time limits.
    pub const FULL: Self = Self(SKILLS.len() - 1);

    pub fn new(number: u32) -> Result<Self, Invalid> {
        Ok(Self(within(number, 1..=Self::FULL.number(), "/level")? as usize - 1))
    }

    /// The weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SKILLS.len()).map(Self)
    }

    /// In either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub fn number(self) -> u32 {
        self.0 as u32 + 1
    }

    pub fn name(self) -> &'static str {
        SKILLS[self.0].name
    }

    /// On the Elo scale, under the standard rules.
    pub fn rating(self) -> u32 {
        SKILLS[self.0].rating
    }

    pub(super) fn attention(self, rng: &mut Rng) -> Attention {
        let Skill { nodes, lapses, blindness, .. } = SKILLS[self.0];
        // A level with no lapses draws nothing, so a seed gives it the plain engine's move.
        let mut happens = |percent: u8| percent > 0 && rng.u8(..100) < percent;
        if !happens(lapses) {
            Attention::Searches(nodes)
        } else if happens(blindness) {
            Attention::OverlooksEverything
        } else {
            Attention::OverlooksThreats
        }
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
