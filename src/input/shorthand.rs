//! Objects that may be abbreviated to one string.

use std::fmt;
use std::marker::PhantomData;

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
    /// Reads either form. An untagged enum would lose the message and the place of a fault inside
    /// the object.
    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<T, D::Error> {
        deserializer.deserialize_any(StringOrObject { key: self.key, object: PhantomData })
    }
}

struct StringOrObject<T> {
    key: &'static str,
    object: PhantomData<T>,
}

impl<'de, T: DeserializeOwned> Visitor<'de> for StringOrObject<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}'s name or an object", self.key)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        deserialize(&json!({ self.key: text })).map_err(|fault| E::custom(fault.detail))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}
