//! Fields of a request that can also be given as flags or query parameters.

use serde_json::Value;

use super::fields::{Fields, fields_of};
use crate::input::{Invalid, pointer_step, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScalarKind {
    Number,
    /// A list of numbers, written with commas.
    Numbers,
    Switch,
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Scalar {
    /// The object that holds it, unless that is the request itself.
    pub(super) parent: Option<Parent>,
    pub name: String,
    pub kind: ScalarKind,
    pub help: String,
    /// All that a text may be, or the names that may stand in place of numbers.
    pub choices: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Parent {
    pub name: String,
    /// The key that a string in this object's place stands for, if it may be abbreviated.
    pub shorthand_key: Option<&'static str>,
}

impl Scalar {
    /// Sets the field from its spelling, over whatever the body had.
    pub fn set(&self, fields: &mut Fields, spelling: &str) -> Result<(), Invalid> {
        let value = self.read(spelling)?;
        let Some(parent) = &self.parent else {
            fields.insert(self.name.clone(), value);
            return Ok(());
        };
        let holder = fields.entry(&parent.name).or_insert_with(|| Fields::new().into());
        if let Some(key) = parent.shorthand_key
            && holder.is_string()
        {
            *holder = fields_of(key, holder).into();
        }
        if holder.is_string() {
            let detail = format!("{} cannot change a {} that is a string", self.name, parent.name);
            return Err(Invalid::new("invalid-value", detail).at(pointer_step(&parent.name)));
        }
        // Anything else but an object is refused when the request is read.
        if let Some(holder) = holder.as_object_mut() {
            holder.insert(self.name.clone(), value);
        }
        Ok(())
    }

    fn read(&self, spelling: &str) -> Result<Value, Invalid> {
        let number = |word: &str| word.trim().parse().ok().map(Value::Number);
        let is_name = self.choices.iter().any(|name| name.eq_ignore_ascii_case(spelling));
        let (value, wanted) = match self.kind {
            _ if is_name => return Ok(spelling.into()),
            ScalarKind::Number => (number(spelling), "a number"),
            ScalarKind::Numbers => {
                (spelling.split(',').map(number).collect(), "numbers with commas")
            }
            ScalarKind::Switch => {
                (spelling.to_ascii_lowercase().parse().ok().map(Value::Bool), "true or false")
            }
            ScalarKind::Text => (Some(spelling.into()), "text"),
        };
        value.ok_or_else(|| {
            let names: String = self.choices.iter().map(|name| format!(" or {name}")).collect();
            let found = text::quoted(spelling);
            let detail = format!("{} takes {wanted}{names}, not {found}", self.name);
            Invalid::new("invalid-value", detail)
        })
    }
}
