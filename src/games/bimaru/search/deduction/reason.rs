//! The rules' names, and the sentences that explain a step.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::bimaru::rules::{Axis, Hint, Shape};

/// The rules, from the simplest up.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruRule)]
#[non_exhaustive]
pub enum Rule {
    /// Water lies at the corners of ship cells, and on the closed sides of hints.
    WaterRoundShips,
    /// A line has all its ship cells, so the rest is water.
    FullLine,
    /// A line needs every cell that is left.
    JustEnoughRoom,
    /// An end goes on into its ship, and a middle that is blocked one way goes the other.
    ShipGoesOn,
    /// Cells that no unfinished ship can cover are water.
    FinishedLength,
    /// A length has just as many places as ships left.
    OnlyPlace,
    /// Cells come out the same in every placement of a length, or of the ship over a cell.
    SharedCells,
    /// Supposing a cell leads to a contradiction.
    Trial,
}

/// A rule, with where it applies.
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
    Trial(Hint, Flaw),
}

/// How a trial ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    /// The cell at this row and column is both ship and water.
    Both(usize, usize),
    /// This line has more ship cells than its clue.
    Overfull(Axis, usize),
    /// This line has too little room for its clue.
    Starved(Axis, usize),
    /// The ships of this length are too many, or have too few places.
    Fleet(usize),
    /// No ship can cover the ship cell at this row and column.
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
        match self {
            Self::Closed(hint) if hint.shape == Shape::Circle => {
                let place = hint.place();
                write!(f, "The circle at {place} is a whole ship, so it has water on every side.")
            }
            Self::Closed(hint) => write!(f, "{} has water on its three closed sides.", end(hint)),
            Self::Corners => {
                f.write_str("Ships never touch, so the cells diagonal to a ship cell are water.")
            }
            Self::Full { axis, line, clue: 0 } => {
                write!(f, "{} has no ship cells, so it is all water.", title(*axis, *line))
            }
            Self::Full { axis, line, clue } => {
                let title = title(*axis, *line);
                let cells = cells(*clue);
                write!(f, "{title} already has its {clue} ship {cells}, so the rest is water.")
            }
            Self::JustEnough { axis, line, missing } => {
                write!(
                    f,
                    "{} needs {missing} more ship {} and has just that much room left.",
                    title(*axis, *line),
                    cells(*missing)
                )
            }
            Self::End(hint) => write!(f, "{} must go on into the next cell.", end(hint)),
            Self::Middle(hint, axis) => {
                let blocked = axis.other().line_name();
                write!(f, "The middle at {} is blocked in its {blocked}, ", hint.place())?;
                write!(f, "so it goes on both ways in its {}.", axis.line_name())
            }
            Self::NothingFits(lengths) if lengths.is_empty() => {
                f.write_str("Every ship is found, so the rest is water.")
            }
            Self::NothingFits(lengths) => {
                let lengths: Vec<String> = lengths.iter().map(usize::to_string).collect();
                write!(f, "The ships that are left have length {}, ", lengths.join(" or "))?;
                f.write_str("and none can cover these cells, so they are water.")
            }
            Self::OnlyPlaces { length, count: 1 } => {
                write!(f, "Only one place is left for a ship of length {length}.")
            }
            Self::OnlyPlaces { length, count } => {
                write!(f, "Only {count} places are left for the {count} ships of length {length}.")
            }
            Self::SharedOver(row, column) => {
                write!(f, "However the ship at row {row}, column {column} is completed, ")?;
                f.write_str("these cells come out the same.")
            }
            Self::SharedByLength(length) => {
                write!(f, "Wherever a ship of length {length} goes, these cells come out the same.")
            }
            Self::Trial(supposed, flaw) if supposed.shape == Shape::Water => {
                write!(f, "If {} were water, then {flaw}, so it is a ship cell.", supposed.place())
            }
            Self::Trial(supposed, flaw) => {
                write!(f, "If {} were a ship cell, then {flaw}, so it is water.", supposed.place())
            }
        }
    }
}

/// A line, at the start of a sentence.
fn title(axis: Axis, line: usize) -> String {
    match axis {
        Axis::Across => format!("Row {line}"),
        Axis::Down => format!("Column {line}"),
    }
}

/// A ship's end, at the start of a sentence.
fn end(hint: &Hint) -> String {
    format!("The {} end at {}", hint.shape, hint.place())
}

fn cells(count: usize) -> &'static str {
    if count == 1 { "cell" } else { "cells" }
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
