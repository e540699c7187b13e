//! From the bytes of a body or a file to the fields of a request.

use std::borrow::Cow;

use serde_json::Value;

use super::dataset;
use super::fields::Fields;
use super::game::Endpoint;
use super::request::Draft;
use crate::input::{Invalid, only, pointer_step, several_puzzles, text};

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
    Read(Draft),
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
            Ok(Self::Read(Draft::default()))
        } else {
            Ok(Self::Text(text.to_owned()))
        }
    }

    /// The content decides, since `curl --data-binary` calls everything a form.
    pub fn is_json(text: &str) -> bool {
        text.trim_start().starts_with('{')
    }

    pub fn as_json(&self) -> Option<&Fields> {
        match self {
            Self::Json(fields) => Some(fields),
            Self::Text(_) | Self::Read(_) => None,
        }
    }

    /// For requests that have no text format.
    pub fn into_json(self) -> Result<Fields, Invalid> {
        match self {
            Self::Json(fields) | Self::Read(Draft { fields, .. }) => Ok(fields),
            Self::Text(_) => {
                Err(Invalid::text(1, "this route reads a JSON object, which starts with {"))
            }
        }
    }

    /// The one request that the body holds, with any text read into its fields.
    pub fn into_draft(self, endpoint: Endpoint) -> Result<Draft, Invalid> {
        match self {
            Self::Text(text) => {
                let (fields, notes) = only(endpoint.read(&text)?)?;
                Ok(Draft { fields, notes })
            }
            Self::Read(draft) => Ok(draft),
            Self::Json(fields) if dataset::puzzles(&fields).is_some() => Err(several_puzzles()),
            Self::Json(fields) => with_text_field_read(fields, endpoint),
        }
    }
}

fn with_text_field_read(mut fields: Fields, endpoint: Endpoint) -> Result<Draft, Invalid> {
    if let Some(name) = endpoint.game.text_field
        && let Some(read) = endpoint.operation.text_reader
        && let Some(Value::String(text)) = fields.get(name)
    {
        let (from_text, notes) = only(read(text)).map_err(|fault| fault.at(pointer_step(name)))?;
        fields.extend(from_text);
        return Ok(Draft { fields, notes });
    }
    Ok(fields.into())
}
