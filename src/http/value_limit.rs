//! The limit on the number of values in JSON. Parsed, a value of two bytes takes about eighty, so
//! the values are counted before any is built.

use crate::input::Invalid;

/// Above the longest list that any operation takes.
const MOST_VALUES: usize = 520_000;
/// A list, an object or a field takes about as much memory as this many plain values.
const STRUCTURE_WEIGHT: usize = 4;

pub(super) fn check(json: &str) -> Result<(), Invalid> {
    if json.len() * STRUCTURE_WEIGHT <= MOST_VALUES || weight(json) <= MOST_VALUES {
        return Ok(());
    }
    let detail = format!(
        "a request may have up to {MOST_VALUES} JSON values, of which each list, object and field \
         counts as {STRUCTURE_WEIGHT}"
    );
    Err(Invalid::new("out-of-range", detail))
}

/// It need only be right for valid JSON, since the parser stops at the first fault.
fn weight(json: &str) -> usize {
    let mut weight = 0;
    let mut in_string = false;
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            _ if in_string => {}
            b',' => weight += 1,
            b'[' | b'{' | b':' => weight += STRUCTURE_WEIGHT,
            _ => {}
        }
    }
    weight
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_outside_strings_counts() {
        assert_eq!(weight(r#"{"a": [1, 2, "\",[{:\\", 3]}"#), 3 * STRUCTURE_WEIGHT + 3);
    }
}
