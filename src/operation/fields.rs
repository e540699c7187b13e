//! The fields of a request, before they are given types.

use serde::Serialize;
use serde_json::Value;

/// The fields of a request, as JSON.
pub(crate) type Fields = serde_json::Map<String, Value>;

/// A request with one field.
pub(crate) fn fields_of(name: &str, value: &impl Serialize) -> Fields {
    let value = serde_json::to_value(value).expect("a request is plain data");
    Fields::from_iter([(name.to_owned(), value)])
}
