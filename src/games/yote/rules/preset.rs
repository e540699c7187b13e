//! The names that requests have for the usual rules.

use serde::Deserialize;
use utoipa::ToSchema;

use super::variant::Rules;

/// A named set of rules.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YotePreset)]
pub(crate) enum Preset {
    #[default]
    Standard,
    Basic,
    Extended,
}

impl Preset {
    pub fn rules(self) -> Rules {
        match self {
            Self::Standard => Rules::STANDARD,
            Self::Basic => Rules::BASIC,
            Self::Extended => Rules::EXTENDED,
        }
    }
}
