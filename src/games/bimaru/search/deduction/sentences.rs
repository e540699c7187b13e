//! The sentences that explain a step.

use super::reason::{Flaw, Reason};
use super::rule::Rule;
use super::sheet::Deduction;
use super::trial::Trial;
use crate::games::bimaru::rules::{Axis, Grid, Hint, Lines, Numbering, Shape};
use crate::games::bimaru::search::propagation::Misfit;
use crate::input::counted;

impl Reason {
    pub fn sentence(&self, names: Numbering) -> String {
        let title = |axis, line| match axis {
            Axis::Across => format!("Row {}", names.number(line)),
            Axis::Down => format!("Column {}", names.number(line)),
        };
        let end = |hint: Hint| format!("The {} end at {}", hint.shape, names.cell(hint.cell()));
        match *self {
            Self::Closed(hint) if hint.shape == Shape::Circle => {
                let place = names.cell(hint.cell());
                format!("The circle at {place} is a whole ship, so it has water on every side.")
            }
            Self::Closed(hint) => format!("{} has water on its three closed sides.", end(hint)),
            Self::Corners => {
                "Ships never touch, so the cells diagonal to a ship cell are water.".into()
            }
            Self::Full { axis, line, clue: 0 } => {
                format!("{} has no ship cells, so it is all water.", title(axis, line))
            }
            Self::Full { axis, line, clue } => {
                let title = title(axis, line);
                let cells = counted(clue, "ship cell");
                format!("{title} already has its {cells}, so the rest is water.")
            }
            Self::JustEnough { axis, line, missing } => {
                let title = title(axis, line);
                let cells = counted(missing, "more ship cell");
                format!("{title} needs {cells} and has just that much room left.")
            }
            Self::End(hint) => format!("{} must go on into the next cell.", end(hint)),
            Self::Middle(hint, axis) => format!(
                "The middle at {} is blocked in its {}, so it goes on both ways in its {}.",
                names.cell(hint.cell()),
                axis.other().line_name(),
                axis.line_name()
            ),
            Self::NothingFits(ref lengths) if lengths.is_empty() => {
                "Every ship is found, so the rest is water.".into()
            }
            Self::NothingFits(ref lengths) => {
                let lengths: Vec<String> = lengths.iter().map(usize::to_string).collect();
                format!(
                    "The ships that are left have length {}, \
                     and none can cover these cells, so they are water.",
                    lengths.join(" or ")
                )
            }
            Self::OnlyPlaces { length, count: 1 } => {
                format!("Only one place is left for a ship of length {length}.")
            }
            Self::OnlyPlaces { length, count } => {
                format!("Only {count} places are left for the {count} ships of length {length}.")
            }
            Self::SharedOver(row, column) => {
                let place = names.cell((row, column));
                format!("However the ship at {place} is completed, these cells come out the same.")
            }
            Self::SharedByLength(length) => {
                format!("Wherever a ship of length {length} goes, these cells come out the same.")
            }
        }
    }
}

impl Deduction {
    /// As a link of a trial's chain, where no list of cells stands beside it.
    fn sentence_with_cells(&self, names: Numbering) -> String {
        let mut text = self.reason.sentence(names);
        if matches!(self.reason, Reason::Full { .. }) {
            return text;
        }
        // The other rules' sentences say whether their cells are ship or water.
        let marks_either = matches!(self.reason.rule(), Rule::OnlyPlace | Rule::SharedCells);
        let list = |what: &str, rows: Lines| {
            let places: Vec<String> = Grid::from(rows).cells().map(|it| names.cell(it)).collect();
            let label = if marks_either { what } else { "" };
            (!places.is_empty()).then(|| format!("{label}{}", places.join("; ")))
        };
        let lists = [list("ship at ", self.marks.ships), list("water at ", self.marks.water)];
        text.pop();
        format!("{text} ({}).", lists.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

impl Trial {
    pub fn explanation(&self, names: Numbering) -> String {
        let place = names.cell(self.supposed.cell());
        let (supposed, truth) = match self.supposed.shape {
            Shape::Water => ("water", "a ship cell"),
            _ => ("a ship cell", "water"),
        };
        let mut sentences = vec![format!("Suppose that {place} were {supposed}.")];
        sentences.extend(self.chain.iter().map(|link| link.sentence_with_cells(names)));
        sentences.push(self.ending(names));
        sentences.push(format!("So {place} is {truth}."));
        sentences.join(" ")
    }

    fn ending(&self, names: Numbering) -> String {
        match self.flaw {
            Some(flaw) => format!("Then {}.", flaw.clause(names)),
            None => "No single chain of steps refutes that, but a search shows that every way of \
                     going on ends in a contradiction."
                .into(),
        }
    }
}

impl Flaw {
    fn clause(self, names: Numbering) -> String {
        match self {
            Self::Both(row, column) => {
                format!("{} would be both ship and water", names.cell((row, column)))
            }
            Self::Touch(row, column) => {
                let place = names.cell((row, column));
                format!("the ship cell at {place} would meet another at a corner")
            }
            Self::Overfull(axis, line) => {
                format!("{} would get too many ship cells", names.line(axis, line))
            }
            Self::Starved(axis, line) => {
                format!("{} could not reach its clue", names.line(axis, line))
            }
            Self::Fleet(misfit) => misfit_clause(misfit),
            Self::Stray(row, column) => {
                format!("no ship that is left could cover {}", names.cell((row, column)))
            }
        }
    }
}

fn misfit_clause(misfit: Misfit) -> String {
    match misfit {
        Misfit::Foreign(length) => {
            format!("there would be a ship of length {length}, and the fleet has none")
        }
        Misfit::TooMany(length) => {
            format!("there would be more ships of length {length} than the fleet has")
        }
        Misfit::NoRoom { length, places: 0, .. } => {
            format!("no place would be left for a ship of length {length}")
        }
        Misfit::NoRoom { length, ships, places: 1 } => {
            format!("only one place would be left for {ships} ships of length {length}")
        }
        Misfit::NoRoom { length, ships, places } => {
            format!(
                "the {places} places left could not hold {ships} ships of length {length} at once"
            )
        }
    }
}
