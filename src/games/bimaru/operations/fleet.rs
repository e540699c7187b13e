//! The fleet that `generate` is asked for: its lengths, or a name.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = BimaruFleet)]
pub(super) enum Fleet {
    Lengths(Vec<usize>),
    Named(FleetName),
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruFleetName)]
pub(super) enum FleetName {
    Auto,
}

/// Derived, it would not say which length of a list is wrong.
impl<'de> Deserialize<'de> for Fleet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FleetVisitor)
    }
}

struct FleetVisitor;

impl<'de> Visitor<'de> for FleetVisitor {
    type Value = Fleet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of lengths, or `auto`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, lengths: A) -> Result<Fleet, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(lengths)).map(Fleet::Lengths)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Fleet, E> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Fleet::Named(FleetName::Auto));
        }
        Err(E::invalid_value(Unexpected::Str(name), &self))
    }
}
