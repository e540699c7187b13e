//! Reading a property's name.

use std::str::FromStr;

use crate::games::penguins::rules::Property;
use crate::input::Invalid;
use crate::input::text::quoted;

impl FromStr for Property {
    type Err = Invalid;

    /// Reads the name that the property prints as, such as `game_ends`, in either case.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let names = Self::ALL.map(|property| property.to_string());
        match names.iter().position(|name| name.eq_ignore_ascii_case(text.trim())) {
            Some(index) => Ok(Self::ALL[index]),
            None => {
                let detail =
                    format!("a property is one of {}, not {}", names.join(", "), quoted(text));
                Err(Invalid::new("invalid-value", detail))
            }
        }
    }
}
