//! Why a step follows, and how a trial fails.

use super::rule::Rule;
use crate::games::bimaru::rules::{Axis, Hint};
use crate::games::bimaru::search::propagation::Misfit;

/// A rule other than a trial, with where it applies.
#[derive(Debug)]
pub(crate) enum Reason {
    Closed(Hint),
    Corners,
    Full {
        axis: Axis,
        line: usize,
        clue: usize,
    },
    JustEnough {
        axis: Axis,
        line: usize,
        missing: usize,
    },
    End(Hint),
    Middle(Hint, Axis),
    /// With the lengths that are left.
    NothingFits(Vec<usize>),
    OnlyPlaces {
        length: usize,
        count: usize,
    },
    SharedOver(usize, usize),
    SharedByLength(usize),
}

/// How a trial ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    /// The cell at this row and column is both ship and water.
    Both(usize, usize),
    /// The ship cell at this row and column meets one of the next row at a corner.
    Touch(usize, usize),
    /// This line has more ship cells than its clue.
    Overfull(Axis, usize),
    /// This line has too little room for its clue.
    Starved(Axis, usize),
    Fleet(Misfit),
    /// No ship can cover the ship cell at this row and column.
    Stray(usize, usize),
}

impl Reason {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Closed(_) | Self::Corners => Rule::WaterRoundShips,
            Self::Full { .. } => Rule::FullLine,
            Self::JustEnough { .. } => Rule::JustEnoughRoom,
            Self::End(_) | Self::Middle(..) => Rule::ShipGoesOn,
            Self::NothingFits(_) => Rule::FinishedLength,
            Self::OnlyPlaces { .. } => Rule::OnlyPlace,
            Self::SharedOver(..) | Self::SharedByLength(_) => Rule::SharedCells,
        }
    }
}
