//! Objects that may be abbreviated to one string.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, Deserializer, Error, MapAccess, Visitor};
use serde_json::json;

use super::json::deserialize;

/// Says that `FIELD: "text"` is short for `FIELD: {KEY: "text"}`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shorthand {
    pub field: &'static str,
    pub key: &'static str,
}

impl Shorthand {
    /// Reads either form.
    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<T, D::Error> {
        let read =
            |text: &str| deserialize(&json!({ self.key: text })).map_err(|fault| fault.detail);
        string_or_object(deserializer, &format!("a {}'s name", self.key), read)
    }
}

/// Reads an object, or gives a string to `read`. An untagged enum would lose the message and the
/// place of a fault inside the object.
pub(crate) fn string_or_object<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
    kind_of_string: &str,
    read: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(StringOrObject { kind_of_string, read })
}

struct StringOrObject<'a, F> {
    kind_of_string: &'a str,
    read: F,
}

impl<'de, T, F> Visitor<'de> for StringOrObject<'_, F>
where
    T: DeserializeOwned,
    F: FnOnce(&str) -> Result<T, String>,
{
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} or an object", self.kind_of_string)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.read)(text).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}
