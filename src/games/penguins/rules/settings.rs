//! The settings of a game, as sent and as checked.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{Object, ObjectBuilder, Type};

use super::{Board, SEATS};
use crate::input::{Invalid, Size, within};
use crate::operation::Instance;

const SIDES: [u32; 4] = [3, 5, 7, 9];

/// `original` is the Spin model's game. `repaired` also uses up a slingshot whose owner cannot
/// throw, and snowshoes chosen off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PenguinsVariant)]
pub(crate) enum Variant {
    Original,
    Repaired,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = PenguinsRules)]
pub(crate) struct Setup {
    #[schema(schema_with = side_schema)]
    pub board: u32,
    /// The number of penguins. The default is 4.
    #[schema(minimum = 2, maximum = 4)]
    pub penguins: u32,
    pub variant: Variant,
    /// A sole leader with this many points has won. The default is 3.
    #[schema(minimum = 1, maximum = 60)]
    pub points_to_win: u32,
    /// A shared lead above this ends the game as a tie. The default is 5.
    #[schema(maximum = 60)]
    pub tie_limit: u32,
}

fn side_schema() -> Object {
    let description = "The side of the board: 3 (the default), 5, 7 or 9.";
    let integer = ObjectBuilder::new().schema_type(Type::Integer);
    integer.enum_values(Some(SIDES)).description(Some(description)).build()
}

impl Default for Setup {
    fn default() -> Self {
        Self { board: 3, penguins: 4, variant: Variant::Original, points_to_win: 3, tie_limit: 5 }
    }
}

impl Setup {
    /// Faults point into the request's `rules`.
    pub fn validate(self) -> Result<Rules, Invalid> {
        if !SIDES.contains(&self.board) {
            let detail = format!("board must be 3, 5, 7 or 9, not {}", self.board);
            return Err(Invalid::new("out-of-range", detail).at("/rules/board"));
        }
        let most = u32::from(Rules::MAX_POINTS_IN_PLAY);
        Ok(Rules {
            board: Board { side: self.board as u8 },
            penguins: within(self.penguins, 2..=SEATS as u32, "/rules/penguins")? as usize,
            variant: self.variant,
            points_to_win: within(self.points_to_win, 1..=most, "/rules/points_to_win")? as u8,
            tie_limit: within(self.tie_limit, 0..=most, "/rules/tie_limit")? as u8,
        })
    }
}

/// Settings that are in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub board: Board,
    pub penguins: usize,
    pub variant: Variant,
    pub points_to_win: u8,
    pub tie_limit: u8,
}

impl Rules {
    /// The last turn adds at most 3, so a score is below 64.
    const MAX_POINTS_IN_PLAY: u8 = 60;

    pub fn seats(&self) -> Range<usize> {
        0..self.penguins
    }

    pub fn setup(&self) -> Setup {
        Setup {
            board: self.board.side.into(),
            penguins: self.penguins as u32,
            variant: self.variant,
            points_to_win: self.points_to_win.into(),
            tie_limit: self.tie_limit.into(),
        }
    }

    pub fn instance(&self) -> Instance {
        Instance::of(&self.setup())
    }

    pub fn size(&self) -> Size {
        Size { height: self.board.side.into(), width: self.board.side.into() }
    }
}

#[cfg(test)]
impl Rules {
    pub fn of(board: u32, penguins: u32, variant: Variant) -> Self {
        Setup { board, penguins, variant, ..Setup::default() }.validate().unwrap()
    }
}
