//! JSON in one spelling whatever the order of its fields, written without copying it first.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::operation::Fields;

pub(super) struct Sorted<'a, T>(pub &'a T);

impl Serialize for Sorted<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            Value::Object(fields) => Sorted(fields).serialize(serializer),
            plain => plain.serialize(serializer),
        }
    }
}

impl Serialize for Sorted<'_, Fields> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_name: BTreeMap<_, _> =
            self.0.iter().map(|(name, value)| (name, Sorted(value))).collect();
        by_name.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_spelled_as_a_sorted_copy_would_be() {
        let mut value = serde_json::json!({ "b": [{ "z": 1.5, "é": null, "Z": "\n" }], "a": {} });
        let written = serde_json::to_string(&Sorted(&value)).unwrap();
        value.sort_all_objects();
        assert_eq!(written, value.to_string());
    }
}
