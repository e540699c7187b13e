//! Reading typed values from JSON as programs write it: `7.0` is a whole number, and a name may be
//! in either case.

use std::fmt::Display;

use serde::de::value::StrDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected,
    Visitor,
};
use serde_json::{Map, Value};

use super::invalid::{Invalid, pointer_step};
use super::mismatch::{Mismatch, one_of};

/// From here on, a number with a point or an exponent may have been rounded to its neighbour.
const FIRST_INEXACT: f64 = (1_u64 << 53) as f64;

/// Deserializes, saying what is wrong and where.
pub(crate) fn deserialize<T: DeserializeOwned>(value: &Value) -> Result<T, Invalid> {
    T::deserialize(Lenient(value)).map_err(|Mismatch(mut fault)| {
        let pointer = fault.pointer.get_or_insert_default();
        if fault.code == "missing-field" && value.as_object().is_some_and(Map::is_empty) {
            fault.detail = format!("the request is empty, but needs `{}`", &pointer[1..]);
        }
        fault
    })
}

/// What a name stands for in a request, such as a preset.
pub(crate) fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    deserialize(&name.into()).ok()
}

/// It checks a value's kind before any visitor does, since visitors name Rust's types.
#[derive(Clone, Copy)]
struct Lenient<'a>(&'a Value);

impl Lenient<'_> {
    fn is_not(self, wanted: impl Display) -> Mismatch {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(switch) => Unexpected::Bool(*switch),
            Value::Number(number) => (number.as_u64().map(Unexpected::Unsigned))
                .or(number.as_i64().map(Unexpected::Signed))
                .unwrap_or(Unexpected::Float(number.as_f64().unwrap_or_default())),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Mismatch::expected(wanted, found)
    }

    fn whole<T: TryFrom<i128>>(self) -> Option<T> {
        let number = self.0.as_number()?;
        let exact =
            number.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < FIRST_INEXACT);
        number.as_i128().or(exact.map(|real| real as i128))?.try_into().ok()
    }
}

macro_rules! whole_numbers {
    ($($method:ident, $visit:ident: $wanted:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            visitor.$visit(self.whole().ok_or_else(|| self.is_not($wanted))?)
        }
    )*};
}

macro_rules! kinds {
    ($($method:ident, $is_right:ident: $wanted:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            if self.0.$is_right() { self.deserialize_any(visitor) } else { Err(self.is_not($wanted)) }
        }
    )*};
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(switch) => visitor.visit_bool(*switch),
            Value::Number(number) => match (self.whole(), self.whole()) {
                (Some(unsigned), _) => visitor.visit_u64(unsigned),
                (_, Some(signed)) => visitor.visit_i64(signed),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(items) => {
                let mut items = Items(items.iter().enumerate());
                let read = visitor.visit_seq(&mut items)?;
                if items.0.len() > 0 {
                    return Err(Mismatch::custom("this list is too long"));
                }
                Ok(read)
            }
            Value::Object(fields) => visitor.visit_map(Entries { rest: fields.iter(), last: None }),
        }
    }

    whole_numbers! {
        deserialize_u8, visit_u8: "a whole number from 0 to 255";
        deserialize_u16, visit_u16: "a whole number from 0 to 65535";
        deserialize_u32, visit_u32: "a whole number that is neither negative nor huge";
        deserialize_u64, visit_u64: "a whole number that is neither negative nor huge";
        deserialize_i8, visit_i8: "a whole number from -128 to 127";
        deserialize_i16, visit_i16: "a whole number from -32768 to 32767";
        deserialize_i32, visit_i32: "a whole number that is not huge";
        deserialize_i64, visit_i64: "a whole number that is not huge";
    }

    kinds! {
        deserialize_bool, is_boolean: "true or false";
        deserialize_f32, is_number: "a number";
        deserialize_f64, is_number: "a number";
        deserialize_str, is_string: "a string";
        deserialize_string, is_string: "a string";
        deserialize_unit, is_null: "null";
        deserialize_seq, is_array: "a list";
        deserialize_map, is_object: "an object";
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if !self.0.is_array() {
            return self.deserialize_map(visitor);
        }
        // A list of all the fields in order is read, but any other list was not meant as that.
        self.deserialize_any(visitor).map_err(|Mismatch(fault)| {
            let detail =
                format!("a list stands in place of an object with `{}`", fields.join("`, `"));
            Mismatch(Invalid { detail, ..fault })
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let written = self.0.as_str().ok_or_else(|| self.is_not(one_of(names)))?;
        let known = names.iter().find(|name| name.eq_ignore_ascii_case(written));
        visitor.visit_enum(StrDeserializer::new(known.unwrap_or(&written)))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        char bytes byte_buf unit_struct tuple_struct identifier
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Lenient(item))
            .map(Some)
            .map_err(|fault| fault.at(format_args!("/{index}")))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'a> {
    rest: serde_json::map::Iter<'a>,
    /// The one whose name has just been read.
    last: Option<(&'a String, &'a Value)>,
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        self.last = self.rest.next();
        let Some((name, _)) = self.last else { return Ok(None) };
        let read = seed.deserialize(StrDeserializer::<Mismatch>::new(name));
        read.map(Some).map_err(|fault| fault.at(pointer_step(name)))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let (name, value) = self.last.expect("serde asks for a name before its value");
        seed.deserialize(Lenient(value)).map_err(|fault| fault.at(pointer_step(name)))
    }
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

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Inner {
        count: usize,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Colour {
        Red,
    }

    fn refused<T: DeserializeOwned + std::fmt::Debug>(value: Value) -> String {
        let refusal = deserialize::<T>(&value).unwrap_err();
        format!("{} {refusal}", refusal.code)
    }

    #[test]
    fn each_kind_of_refusal_has_its_code_and_its_pointer() {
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
    fn what_was_wanted_and_what_was_found_are_put_in_plain_words() {
        for (message, words) in [
            (refused::<u8>(json!(256)), "a whole number from 0 to 255, not 256"),
            (refused::<u16>(json!(-1)), "a whole number from 0 to 65535, not -1"),
            (refused::<i32>(json!(0.5)), "a whole number that is not huge, not 0.5"),
            (refused::<bool>(json!("yes")), r#"true or false, not the string "yes""#),
            (refused::<String>(json!([])), "a string, not a list"),
            (refused::<Vec<u8>>(json!(null)), "a list, not null"),
            (refused::<Colour>(json!({ "a": 1, "b": 2 })), "`red`, not an object"),
            (refused::<Inner>(json!(true)), "an object, not true"),
        ] {
            assert_eq!(message, format!("invalid-value expected {words}"));
        }
    }

    #[test]
    fn a_number_is_whole_however_it_is_written_if_it_is_exact() {
        let read = |text| deserialize::<u64>(&serde_json::from_str(text).unwrap()).ok();
        assert_eq!(["7.0", "1e3", "2.5E1", "-0.0"].map(read), [7, 1000, 25, 0].map(Some));
        assert_eq!(read("9007199254740991.0"), Some((1 << 53) - 1));
        assert_eq!(read("18446744073709551615"), Some(u64::MAX));
        for text in ["2.5", "-1.0", "1e-3", "9007199254740993.0", "1e300", "\"7\""] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_value_may_be_in_either_case_but_a_field_may_not() {
        assert_eq!(named("rED"), Some(Colour::Red));
        assert!(refused::<Inner>(json!({ "Count": 1 })).starts_with("unknown-field"));
    }

    #[test]
    fn a_list_stands_for_an_object_only_if_it_has_just_its_fields() {
        assert_eq!(deserialize(&json!([3])), Ok(Inner { count: 3 }));
        for list in [json!([]), json!([3, 4]), json!([[3]])] {
            assert!(refused::<Inner>(list).ends_with("in place of an object with `count`"));
        }
    }
}
