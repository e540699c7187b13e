//! The `rules` of a request or a result.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{Object, ObjectBuilder, Type};

use crate::games::penguins::rules::{Rules, Variant};
use crate::input::Invalid;
use crate::operation::Instance;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = PenguinsRules)]
pub(crate) struct Setup {
    #[schema(schema_with = side_schema)]
    board: u32,
    /// The number of penguins. The default is 4.
    #[schema(minimum = 2, maximum = 4)]
    penguins: u32,
    /// Whether the rules are the model's own, or `repaired`. The default is `original`.
    variant: Variant,
    /// A sole leader with this many points has won. The default is 3.
    #[schema(minimum = 1, maximum = 60)]
    points_to_win: u32,
    /// A shared lead above this ends the game as a tie. The default is 5.
    #[schema(maximum = 60)]
    tie_limit: u32,
}

fn side_schema() -> Object {
    let description = "The side of the board: 3 (the default), 5, 7 or 9.";
    let integer = ObjectBuilder::new().schema_type(Type::Integer);
    integer.enum_values(Some(Rules::SIDES)).description(Some(description)).build()
}

impl Default for Setup {
    fn default() -> Self {
        Self::of(&Rules::default())
    }
}

impl Setup {
    pub fn of(rules: &Rules) -> Self {
        Self {
            board: rules.board.side.into(),
            penguins: rules.penguins as u32,
            variant: rules.variant,
            points_to_win: rules.points_to_win.into(),
            tie_limit: rules.tie_limit.into(),
        }
    }

    pub fn validate(self) -> Result<Rules, Invalid> {
        self.rules().map_err(|fault| fault.at("/rules"))
    }

    fn rules(self) -> Result<Rules, Invalid> {
        Rules::default()
            .with_board(self.board as usize)?
            .with_penguins(self.penguins as usize)?
            .with_variant(self.variant)
            .with_points_to_win(self.points_to_win)?
            .with_tie_limit(self.tie_limit)
    }
}

pub(super) fn instance(rules: &Rules) -> Instance {
    Instance::of(&Setup::of(rules))
}
