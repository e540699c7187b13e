//! Ships and shots as people give them, with cells in letters and ships by name.

use serde::Deserialize;
use utoipa::ToSchema;

use super::cell_name::{CellName, WrittenCell};
use super::ship_name;
use crate::games::battleship::rules::{
    Cell, Direction, Letters, Notation, Place, RawShip, RawShot, ShotResult,
};
use crate::input::Invalid;
use crate::input::text::quoted;

/// A strike, at `row` and `column` or at `cell`, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BattleshipGivenShot)]
pub(crate) struct GivenShot {
    pub row: Option<i32>,
    pub column: Option<i32>,
    /// A letter and a number from 1, such as B7.
    pub cell: Option<String>,
    /// `analyze` and `move` need it; `trace` and `verify` work it out where it is left out.
    pub result: Option<ShotResult>,
    /// The length of the ship that was hit or sunk, if it is known.
    pub length: Option<u8>,
    /// In place of `length`: carrier, battleship, cruiser, submarine, destroyer or patrol boat.
    pub ship: Option<String>,
}

impl GivenShot {
    pub(super) fn at(cell: WrittenCell) -> Self {
        match cell {
            WrittenCell::Name(name) => Self { cell: Some(name.to_string()), ..Self::default() },
            WrittenCell::Numbers { row, column } => {
                Self { row: Some(row), column: Some(column), ..Self::default() }
            }
        }
    }
}

/// A ship, by its top left cell: `row` and `column`, or `cell`.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BattleshipGivenShip)]
pub(crate) struct GivenShip {
    row: Option<i32>,
    column: Option<i32>,
    /// A letter and a number from 1, such as B7.
    pub cell: Option<String>,
    length: u8,
    direction: Direction,
}

/// How one request writes its cells, and so how it is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub letters: Letters,
    /// Whether sentences and drawings use letters. A field named `cell` always does.
    pub is_lettered: bool,
}

impl Spelling {
    pub fn notation(self) -> Notation {
        if self.is_lettered { Notation::Letters(self.letters) } else { Notation::Numbers }
    }

    /// Such as `B7`.
    pub fn name(self, cell: Cell) -> String {
        Notation::Letters(self.letters).place(cell).to_string()
    }

    /// Faults point into `/ships`.
    pub fn ships(self, ships: &[GivenShip]) -> Result<Vec<RawShip>, Invalid> {
        each("ships", ships, |ship| {
            let place = self.place(ship.row, ship.column, ship.cell.as_deref())?;
            Ok(RawShip { place, length: ship.length, direction: ship.direction })
        })
    }

    /// Faults point into `/shots`.
    pub fn shots(self, shots: &[GivenShot], fleet: &[usize]) -> Result<Vec<RawShot>, Invalid> {
        each("shots", shots, |shot| self.shot(shot, fleet))
    }

    pub fn shot(self, shot: &GivenShot, fleet: &[usize]) -> Result<RawShot, Invalid> {
        let place = self.place(shot.row, shot.column, shot.cell.as_deref())?;
        let named = shot.ship.as_ref().map(|name| ship_name::length_of(name, shot.length, fleet));
        let named = named.transpose().map_err(|fault| fault.at("/ship"))?;
        Ok(RawShot { place, result: shot.result, length: named.or(shot.length) })
    }

    /// A shot from a reply has both forms of its place, and may be sent back as it is.
    fn place(
        self,
        row: Option<i32>,
        column: Option<i32>,
        cell: Option<&str>,
    ) -> Result<Place, Invalid> {
        let notation = self.notation();
        let Some(cell) = cell else {
            let missing = |name: &str| {
                let detail = format!("`{name}` is missing; give `row` and `column`, or `cell`");
                Invalid::new("missing-field", detail).at(format!("/{name}"))
            };
            let row = row.ok_or_else(|| missing("row"))?;
            return Ok(Place { row, column: column.ok_or_else(|| missing("column"))?, notation });
        };
        let refuse = |detail: String| Invalid::new("invalid-value", detail).at("/cell");
        let name = CellName::read(cell).ok_or_else(|| {
            refuse(format!("{} is not a letter and a number from 1, such as B7", quoted(cell)))
        })?;
        let place = name.place(self.letters);
        let is_same = |given: Option<i32>, named| given.is_none_or(|given| given == named);
        if is_same(row, place.row) && is_same(column, place.column) {
            return Ok(Place { notation, ..place });
        }
        let in_numbers = Place { notation: Notation::Numbers, ..place };
        Err(refuse(format!("{name} is {in_numbers}, but `row` and `column` name another cell")))
    }
}

fn each<T, U>(
    field: &str,
    items: &[T],
    read: impl Fn(&T) -> Result<U, Invalid>,
) -> Result<Vec<U>, Invalid> {
    let read = |(index, item)| read(item).map_err(|fault| fault.at(format!("/{field}/{index}")));
    items.iter().enumerate().map(read).collect()
}
