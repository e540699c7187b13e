//! An operation's JSON schemas, and the flags and query parameters that follow from them.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::definition::{Kind, Operation};
use super::fields::Fields;
use super::options::Options;
use super::scalar::{Parent, Scalar, ScalarKind};
use crate::input::Shorthand;

pub(crate) struct Schemas {
    /// With the fields that every job has.
    pub request: Value,
    pub result: Value,
    /// The schemas that those two refer to, by name.
    pub components: BTreeMap<String, Value>,
}

impl Schemas {
    pub fn of<O: Operation>() -> Self {
        let json = |schema: RefOr<Schema>| serde_json::to_value(schema).expect("a schema is JSON");
        let mut named = Vec::new();
        O::Request::schemas(&mut named);
        O::Output::schemas(&mut named);
        let mut request = json(<O::Request as utoipa::PartialSchema>::schema());
        if O::KIND != Kind::Instant {
            let options = json(<Options as utoipa::PartialSchema>::schema());
            for (name, schema) in properties(&options) {
                request["properties"][name] = schema.clone();
            }
        }
        Self {
            request,
            result: json(<O::Output as utoipa::PartialSchema>::schema()),
            components: named.into_iter().map(|(name, schema)| (name, json(schema))).collect(),
        }
    }

    /// The request's scalars, and those of the objects in it where the name is free.
    pub(super) fn scalars(&self, shorthand: Option<Shorthand>) -> Vec<Scalar> {
        let own =
            properties(&self.request).filter_map(|(name, field)| self.scalar(None, name, field));
        let mut scalars: Vec<Scalar> = own.collect();
        for (parent_name, field) in properties(&self.request) {
            let shorthand = shorthand.filter(|shorthand| shorthand.field == parent_name);
            let parent = Parent {
                name: parent_name.clone(),
                shorthand_key: shorthand.map(|shorthand| shorthand.key),
            };
            for (name, inner) in self.alternatives(field).into_iter().flat_map(properties) {
                if scalars.iter().all(|scalar| scalar.name != *name) {
                    scalars.extend(self.scalar(Some(&parent), name, inner));
                }
            }
        }
        scalars
    }

    /// Whether `fields` is a whole request, of an operation that has nothing but scalars.
    pub fn needs_no_file(&self, fields: &Fields) -> bool {
        let all_scalars =
            properties(&self.request).all(|(name, field)| self.scalar(None, name, field).is_some());
        all_scalars && self.has_required(fields)
    }

    pub fn has_required(&self, fields: &Fields) -> bool {
        list(&self.request["required"])
            .filter_map(Value::as_str)
            .all(|name| fields.contains_key(name))
    }

    fn scalar(&self, parent: Option<&Parent>, name: &str, field: &Value) -> Option<Scalar> {
        let alternatives = self.alternatives(field);
        let (kind, schema) =
            alternatives.iter().find_map(|schema| Some((kind_of(schema)?, schema)))?;
        let described = [field].into_iter().chain(list(&field["oneOf"])).chain([*schema]);
        let help = described.filter_map(|schema| schema["description"].as_str()).next();
        let names = alternatives.iter().flat_map(|schema| list(&schema["enum"]));
        Some(Scalar {
            parent: parent.cloned(),
            name: name.to_owned(),
            kind,
            help: help.unwrap_or_default().replace('\n', " "),
            choices: names.filter_map(Value::as_str).map(str::to_owned).collect(),
        })
    }

    /// The schemas that `schema` stands for, through references and `oneOf`.
    fn alternatives<'a>(&'a self, schema: &'a Value) -> Vec<&'a Value> {
        let name = schema["$ref"].as_str().and_then(|reference| reference.rsplit('/').next());
        match name.and_then(|name| self.components.get(name)) {
            Some(target) => self.alternatives(target),
            None if schema["oneOf"].is_array() => {
                list(&schema["oneOf"]).flat_map(|option| self.alternatives(option)).collect()
            }
            None => vec![schema],
        }
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn kind_of(schema: &Value) -> Option<ScalarKind> {
    let kind = &schema["type"];
    match kind
        .as_str()
        .or_else(|| list(kind).filter_map(Value::as_str).find(|kind| *kind != "null"))?
    {
        "integer" | "number" => Some(ScalarKind::Number),
        "boolean" => Some(ScalarKind::Switch),
        "string" => Some(ScalarKind::Text),
        "array" if schema["items"]["type"] == "integer" => Some(ScalarKind::Numbers),
        _ => None,
    }
}
