//! The rules' names, and the sentences that explain a step.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::bimaru::grid::{Axis, Shape};
use crate::games::bimaru::puzzle::Hint;

/// The rules, from the simplest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruRule)]
pub(in crate::games::bimaru) enum Rule {
    WaterRoundShips,
    FullLine,
    JustEnoughRoom,
    ShipGoesOn,
    FinishedLength,
    OnlyPlace,
    SharedCells,
    Trial,
}

/// A rule, with where it applies.
#[derive(Debug)]
pub(in crate::games::bimaru) enum Reason {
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
    Trial(Hint, Flaw),
}

/// How a trial ends.
#[derive(Clone, Copy, Debug)]
pub(in crate::games::bimaru) enum Flaw {
    Both(usize, usize),
    Overfull(Axis, usize),
    Starved(Axis, usize),
    /// The ships of this length.
    Fleet(usize),
    Stray(usize, usize),
    /// It takes further trials to see.
    Deep,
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
            Self::Trial(..) => Rule::Trial,
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = |axis: &Axis, line| format!("{} {line}", ["Row", "Column"][*axis as usize]);
        let cells = |count: &usize| if *count == 1 { "cell" } else { "cells" };
        f.write_str(&match self {
            Self::Closed(hint) if hint.cell == Shape::Circle => {
                format!("The circle at {} is a whole ship, so it has water on every side.", hint.place())
            }
            Self::Closed(hint) => {
                format!("The {} end at {} has water on its three closed sides.", hint.cell.name(), hint.place())
            }
            Self::Corners => "Ships never touch, so the cells diagonal to a ship cell are water.".into(),
            Self::Full { axis, line, clue: 0 } => format!("{} has no ship cells, so it is all water.", title(axis, line)),
            Self::Full { axis, line, clue } => {
                format!("{} already has its {clue} ship {}, so the rest is water.", title(axis, line), cells(clue))
            }
            Self::JustEnough { axis, line, missing } => {
                format!("{} needs {missing} more ship {} and has just that much room left.", title(axis, line), cells(missing))
            }
            Self::End(hint) => {
                format!("The {} end at {} must go on into the next cell.", hint.cell.name(), hint.place())
            }
            Self::Middle(hint, axis) => {
                let (blocked, open) = (axis.other().line_name(), axis.line_name());
                format!("The middle at {} is blocked in its {blocked}, so it goes on both ways in its {open}.", hint.place())
            }
            Self::NothingFits(lengths) if lengths.is_empty() => "Every ship is found, so the rest is water.".into(),
            Self::NothingFits(lengths) => {
                let lengths = lengths.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
                format!("The ships that are left have length {lengths}, and none can cover these cells, so they are water.")
            }
            Self::OnlyPlaces { length, count: 1 } => format!("Only one place is left for a ship of length {length}."),
            Self::OnlyPlaces { length, count } => format!("Only {count} places are left for the {count} ships of length {length}."),
            Self::SharedOver(row, column) => {
                format!("However the ship at row {row}, column {column} is completed, these cells come out the same.")
            }
            Self::SharedByLength(length) => format!("Wherever a ship of length {length} goes, these cells come out the same."),
            Self::Trial(supposed, flaw) => {
                let [wrong, right] = match supposed.cell {
                    Shape::Water => ["water", "a ship cell"],
                    _ => ["a ship cell", "water"],
                };
                format!("If {} were {wrong}, then {flaw}, so it is {right}.", supposed.place())
            }
        })
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Both(row, column) => {
                write!(f, "row {row}, column {column} would be both ship and water")
            }
            Self::Overfull(axis, line) => {
                write!(f, "{} {line} would get too many ship cells", axis.line_name())
            }
            Self::Starved(axis, line) => {
                write!(f, "{} {line} could not reach its clue", axis.line_name())
            }
            Self::Fleet(length) => {
                write!(f, "the number of ships of length {length} could not be right")
            }
            Self::Stray(row, column) => {
                write!(f, "no ship that is left could cover row {row}, column {column}")
            }
            Self::Deep => f.write_str("every way of going on would end in a contradiction"),
        }
    }
}
