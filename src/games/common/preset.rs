//! Rules that are either a preset's name or an object of switches.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

/// For `deserialize_with`: reads `"name"` as `{"preset": "name"}`. An untagged enum would lose
/// the message and the place of a fault inside the object.
pub(crate) fn name_or_object<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(NameOrObject(PhantomData))
}

struct NameOrObject<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NameOrObject<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a preset's name or an object")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
        let switches = std::iter::once(("preset", serde_json::Value::from(name)));
        T::deserialize(MapDeserializer::<_, serde_json::Error>::new(switches)).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}
