//! From the bytes of a body or a file to the fields of a request.

use std::borrow::Cow;

use serde_json::Value;

use super::fields::Fields;
use super::game::Endpoint;
use crate::input::{Invalid, pointer_step, text};

/// Bytes that are neither JSON nor text.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub(crate) struct Unreadable {
    pub detail: String,
    pub line: Option<usize>,
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        Self { detail: format!("this is not valid JSON: {error}"), line: Some(error.line()) }
    }
}

#[derive(Debug)]
pub(crate) enum Body {
    Json(Fields),
    Text(String),
    /// Fields that did not come as JSON: from flags, from text that has been read, or none.
    Read(Fields),
}

impl Body {
    pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
        let detail = match bytes {
            [0x1f, 0x8b, ..] => "this is compressed with gzip, and must be unpacked first",
            _ => "this is neither JSON nor text in UTF-8 or UTF-16",
        };
        text::decode(bytes).ok_or_else(|| Unreadable { detail: detail.into(), line: None })
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        if Self::is_json(text) {
            Ok(Self::Json(serde_json::from_str(text)?))
        } else if text.trim_start().is_empty() {
            Ok(Self::Read(Fields::new()))
        } else {
            Ok(Self::Text(text.to_owned()))
        }
    }

    /// The content decides, since `curl --data-binary` calls everything a form.
    pub fn is_json(text: &str) -> bool {
        text.trim_start().starts_with('{')
    }

    /// For requests that have no text format.
    pub fn into_json(self) -> Result<Fields, Invalid> {
        match self {
            Self::Json(fields) | Self::Read(fields) => Ok(fields),
            Self::Text(_) => {
                Err(Invalid::text(1, "this route reads a JSON object, which starts with {"))
            }
        }
    }

    /// The request's fields, with any text read into them.
    pub fn into_fields(self, endpoint: Endpoint) -> Result<Fields, Invalid> {
        match self {
            Self::Text(text) => match endpoint.operation.text_reader {
                Some(read) => read(&text),
                None => Err(json_only(endpoint)),
            },
            Self::Read(fields) => Ok(fields),
            Self::Json(mut fields) => {
                if let Some(name) = endpoint.game.text_field
                    && let Some(read) = endpoint.operation.text_reader
                    && let Some(Value::String(text)) = fields.get(name)
                {
                    let from_text = read(text).map_err(|fault| fault.at(pointer_step(name)))?;
                    fields.extend(from_text);
                }
                Ok(fields)
            }
        }
    }
}

fn json_only(Endpoint { game, operation }: Endpoint) -> Invalid {
    let detail = format!("{} {} reads JSON only, which starts with {{", game.name, operation.name);
    Invalid { code: "json-only", ..Invalid::text(1, detail) }
}
