//! Long lists of short strings, such as moves.

use std::fmt::{self, Display, Write};

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list of strings in one buffer. In JSON it is the same as a `Vec<String>`, in which a move of
/// three letters would take ten times its length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StringList {
    text: String,
    /// Where each string ends in the text.
    ends: Vec<u32>,
}

impl StringList {
    pub fn push(&mut self, item: impl Display) {
        write!(self.text, "{item}").expect("a string takes any text");
        self.ends.push(self.text.len().try_into().expect("no request or result has 4 GB"));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let item = &self.text[start..end as usize];
            start = end as usize;
            item
        })
    }

    pub fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    /// The memory that a list of so many strings and letters takes, with its JSON and a copy of
    /// that.
    pub fn bytes_as_result(strings: usize, letters: usize) -> usize {
        let json = letters + strings * r#""","#.len();
        letters + strings * size_of::<u32>() + 2 * json
    }

    /// The length of all its strings together.
    pub fn letters(&self) -> usize {
        self.text.len()
    }
}

impl<T: Display> FromIterator<T> for StringList {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

/// The strings, with a blank between each two.
impl Display for StringList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items = self.iter();
        f.write_str(items.next().unwrap_or_default())?;
        items.try_for_each(|item| write!(f, " {item}"))
    }
}

impl Serialize for StringList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for StringList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Gathering)
    }
}

struct Gathering;

impl<'de> Visitor<'de> for Gathering {
    type Value = StringList;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<StringList, A::Error> {
        std::iter::from_fn(|| items.next_element::<String>().transpose()).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_is_read_and_written_as_a_list_of_strings(strings: Vec<String>) {
            let json = serde_json::to_string(&strings).unwrap();
            let list: StringList = serde_json::from_str(&json).unwrap();
            prop_assert_eq!(serde_json::to_string(&list).unwrap(), json);
            prop_assert_eq!(list.to_string(), strings.join(" "));
        }
    }
}
