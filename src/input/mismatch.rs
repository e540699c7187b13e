//! The words for a JSON value that does not fit its place in a request.

use std::fmt::{self, Display};

use serde::de::{Error, Expected, Unexpected};

use super::invalid::{Invalid, pointer_step};
use super::text::quoted;

/// A refusal that serde can raise. Each list and object that it leaves adds to its pointer.
#[derive(Debug)]
pub(super) struct Mismatch(pub Invalid);

impl Mismatch {
    pub fn expected(wanted: impl Display, found: Unexpected) -> Self {
        Self::custom(format_args!("expected {wanted}, not {}", in_words(found)))
    }

    pub fn at(self, step: impl Display) -> Self {
        Self(self.0.at(step))
    }
}

impl Error for Mismatch {
    fn custom<T: Display>(detail: T) -> Self {
        Self(Invalid::new("invalid-value", detail.to_string()))
    }

    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::expected(wanted, found)
    }

    fn invalid_value(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::expected(wanted, found)
    }

    fn invalid_length(_length: usize, _wanted: &dyn Expected) -> Self {
        Self::custom("this list is too short")
    }

    fn unknown_variant(name: &str, names: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown value `{}`, expected {}", shown(name), one_of(names)))
    }

    fn unknown_field(name: &str, names: &'static [&'static str]) -> Self {
        let detail = format!("unknown field `{}`, expected {}", shown(name), one_of(names));
        Self(Invalid::new("unknown-field", detail))
    }

    fn missing_field(name: &'static str) -> Self {
        Self(
            Invalid::new("missing-field", format!("missing field `{name}`")).at(pointer_step(name)),
        )
    }
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for Mismatch {}

fn in_words(found: Unexpected) -> String {
    match found {
        Unexpected::Unit => "null".into(),
        Unexpected::Bool(switch) => switch.to_string(),
        Unexpected::Unsigned(number) => number.to_string(),
        Unexpected::Signed(number) => number.to_string(),
        // Debug writes 1e300 with its exponent.
        Unexpected::Float(number) => format!("{number:?}"),
        Unexpected::Str(text) => format!("the string {}", quoted(text)),
        Unexpected::Seq => "a list".into(),
        Unexpected::Map => "an object".into(),
        _ => "this value".into(),
    }
}

/// A user's name for something, which may be huge.
fn shown(name: &str) -> String {
    const LONGEST: usize = 100;
    name.chars().take(LONGEST).filter(|c| !c.is_control()).collect()
}

pub(super) fn one_of(names: &[&str]) -> String {
    match names {
        [] => "none".into(),
        [only] => format!("`{only}`"),
        [first, second] => format!("`{first}` or `{second}`"),
        _ => format!("one of `{}`", names.join("`, `")),
    }
}
