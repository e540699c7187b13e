//! Reading typed values from JSON, with refusals in the user's terms.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::input::{Invalid, pointer_step};

/// The fields of a request, as JSON.
pub(crate) type Fields = serde_json::Map<String, Value>;

/// A request with one field.
pub(crate) fn fields_of(name: &str, value: &impl Serialize) -> Fields {
    let value = serde_json::to_value(value).expect("a request is plain data");
    Fields::from_iter([(name.to_owned(), value)])
}

/// Deserializes, saying what is wrong and where.
pub(crate) fn deserialize<T: DeserializeOwned>(value: &Value) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(value).map_err(|error| refusal(&error, value))
}

/// Serde tells its kinds of error apart only by their wording, so the tests below pin each one.
fn refusal(error: &serde_path_to_error::Error<serde_json::Error>, request: &Value) -> Invalid {
    let pointer: String = error.path().iter().map(step_to).collect();
    let message = error.inner().to_string();
    if let Some(rest) = message.strip_prefix("missing field `") {
        let name = rest.trim_end_matches('`');
        let detail = if request.as_object().is_some_and(Fields::is_empty) {
            format!("the request is empty, but needs `{name}`")
        } else {
            message.clone()
        };
        return Invalid::new("missing-field", detail).at(pointer + &pointer_step(name));
    }
    let code = if message.starts_with("unknown field") { "unknown-field" } else { "invalid-value" };
    Invalid::new(code, in_plain_words(&message)).at(pointer)
}

fn step_to(segment: &Segment) -> String {
    match segment {
        Segment::Seq { index } => format!("/{index}"),
        Segment::Map { key } => pointer_step(key),
        Segment::Enum { .. } | Segment::Unknown => String::new(),
    }
}

/// Serde's message without Rust's names for types, and without echoing a huge value.
fn in_plain_words(message: &str) -> String {
    const LONGEST: usize = 200;
    let (found, wanted) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let wanted = match wanted {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, neither negative nor huge",
        "i8" | "i16" | "i32" | "i64" => "a whole number that is not huge",
        "a sequence" => "a list",
        "string or map" => "a string",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    let found = found.replacen("unknown variant", "unknown value", 1);
    let found: String = found.chars().take(LONGEST).filter(|c| !c.is_control()).collect();
    if wanted.is_empty() { found } else { format!("{found}, expected {wanted}") }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only its refusals are read")]
    struct Outer {
        inner: Inner,
    }

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only its refusals are read")]
    struct Inner {
        count: usize,
    }

    #[derive(Debug, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Colour {
        Red,
    }

    fn refused<T: DeserializeOwned + std::fmt::Debug>(value: Value) -> String {
        let refusal = deserialize::<T>(&value).unwrap_err();
        format!("{} {refusal}", refusal.code)
    }

    #[test]
    fn each_code_that_rests_on_serdes_wording_is_pinned() {
        assert_eq!(
            refused::<Outer>(json!({})),
            "missing-field /inner: the request is empty, but needs `inner`"
        );
        assert_eq!(
            refused::<Outer>(json!({ "inner": {} })),
            "missing-field /inner/count: missing field `count`"
        );
        assert_eq!(
            refused::<Outer>(json!({ "inner": { "a/~b": 1 } })),
            "unknown-field /inner/a~1~0b: unknown field `a/~b`, expected `count`"
        );
        assert_eq!(
            refused::<Vec<Colour>>(json!(["red", "missing field `x`"])),
            "invalid-value /1: unknown value `missing field `x``, expected `red`"
        );
    }

    #[test]
    fn each_of_serdes_names_for_a_type_is_put_in_plain_words() {
        let whole = "a whole number, neither negative nor huge";
        let signed = "a whole number that is not huge";
        for (message, wanted) in [
            (refused::<u8>(json!(256)), "a whole number from 0 to 255"),
            (refused::<u16>(json!(-1)), "a whole number from 0 to 65535"),
            (refused::<u32>(json!(-1)), whole),
            (refused::<u64>(json!(0.5)), whole),
            (refused::<usize>(json!("1")), whole),
            (refused::<i8>(json!(128)), signed),
            (refused::<i16>(json!(0.5)), signed),
            (refused::<i32>(json!(0.5)), signed),
            (refused::<i64>(json!(0.5)), signed),
            (refused::<Vec<u8>>(json!(1)), "a list"),
            (refused::<Colour>(json!(1)), "a string"),
            (refused::<Inner>(json!(1)), "an object"),
        ] {
            assert!(message.starts_with("invalid-value "), "{message}");
            assert!(message.ends_with(&format!(", expected {wanted}")), "{message}");
        }
    }
}
