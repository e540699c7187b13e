//! Objects that may be abbreviated to one string.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

/// Says that `FIELD: "text"` is short for `FIELD: {KEY: "text"}`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shorthand {
    pub field: &'static str,
    pub key: &'static str,
}

impl Shorthand {
    /// Reads either form. An untagged enum would lose the message and the place of a fault inside
    /// the object.
    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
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

impl<'de, T: Deserialize<'de>> Visitor<'de> for StringOrObject<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}'s name or an object", self.key)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        let fields = std::iter::once((self.key, Value::from(text)));
        T::deserialize(MapDeserializer::<_, serde_json::Error>::new(fields)).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}
