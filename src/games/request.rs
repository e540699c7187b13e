//! From the bytes of a body or a file to a validated request.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_path_to_error::Segment;
use utoipa::ToSchema;

use super::common::{Fields, Invalid, Kind, TimeLimit, text, within};
use super::{Entry, Task};

/// Bytes that are neither JSON nor text.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub(crate) struct Unreadable {
    pub detail: String,
    pub line: Option<usize>,
}

#[derive(Debug)]
pub(crate) enum Body {
    Json(Fields),
    Text(String),
    /// Fields that did not come as JSON: from flags, from text that has been read, or none.
    Read(Fields),
}

impl Body {
    /// The content decides, since `curl --data-binary` calls everything a form.
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        Self::parse(&Self::decode(bytes)?)
    }

    pub fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, Unreadable> {
        let detail = "this is neither JSON nor text in UTF-8 or UTF-16";
        text::decode(bytes).ok_or_else(|| Unreadable { detail: detail.into(), line: None })
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        match text.trim_start().as_bytes().first() {
            None => Ok(Self::Read(Fields::new())),
            Some(b'{') => serde_json::from_str(text).map(Self::Json).map_err(|error| Unreadable {
                detail: format!("this is not valid JSON: {error}"),
                line: Some(error.line()),
            }),
            Some(_) => Ok(Self::Text(text.to_owned())),
        }
    }

    /// The request's fields, with any text read into them.
    pub fn into_fields(self, entry: &Entry) -> Result<Fields, Invalid> {
        match self {
            Self::Text(text) => (entry.read_text)(&text),
            Self::Read(fields) => Ok(fields),
            Self::Json(mut fields) => {
                if let Some(Value::String(text)) = fields.get("puzzle") {
                    let read = (entry.read_text)(text).map_err(|fault| fault.at("/puzzle"))?;
                    fields.extend(read);
                }
                Ok(fields)
            }
        }
    }
}

/// The fields that every job request may carry.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct Options {
    /// How long the search may run, in milliseconds.
    #[schema(minimum = 1)]
    pub time_limit_ms: Option<u64>,
    /// A name to show on the leaderboard.
    #[schema(max_length = 100)]
    pub submitter: Option<String>,
    /// The caller's own text, echoed.
    #[schema(max_length = 1000)]
    pub label: Option<String>,
    /// Whether the job may be ranked. The default is true, but false under an API key.
    pub public: Option<bool>,
}

impl Options {
    const FIELDS: [&str; 4] = ["time_limit_ms", "submitter", "label", "public"];
    pub const DEFAULT_MAX_TIME_LIMIT_MS: u64 = 600_000;

    fn take_from(fields: &mut Fields) -> Result<Self, Invalid> {
        let own = Self::FIELDS.iter().filter_map(|name| fields.shift_remove_entry(*name));
        let options: Self = deserialize(&Value::Object(own.collect()))?;
        Self::check_name(options.submitter.as_deref(), "/submitter")?;
        check_line(options.label.as_deref(), 1000, "/label")?;
        Ok(options)
    }

    pub fn check_name(name: Option<&str>, pointer: &str) -> Result<(), Invalid> {
        check_line(name, 100, pointer)
    }
}

fn check_line(text: Option<&str>, longest: usize, pointer: &str) -> Result<(), Invalid> {
    let text = text.unwrap_or_default();
    if text.chars().count() > longest || text.contains(char::is_control) {
        let detail = format!("this takes up to {longest} characters, and no control characters");
        return Err(Invalid::new("invalid-value", detail).at(pointer));
    }
    Ok(())
}

/// A request that can be run.
pub(crate) struct Request {
    pub entry: &'static Entry,
    pub options: Options,
    pub task: Box<dyn Task>,
}

impl Request {
    pub fn new(entry: &'static Entry, mut fields: Fields) -> Result<Self, Invalid> {
        let options = match entry.kind {
            Kind::Instant => Options::default(),
            Kind::Job | Kind::Move => Options::take_from(&mut fields)?,
        };
        Ok(Self { entry, options, task: (entry.prepare)(&Value::Object(fields))? })
    }

    pub fn time_limit(&self, max_ms: u64) -> Result<Duration, Invalid> {
        let maximum = Duration::from_millis(max_ms);
        Ok(match (self.options.time_limit_ms, self.entry.time_limit) {
            (Some(ms), _) => Duration::from_millis(within(ms, 1..=max_ms, "/time_limit_ms")?),
            (None, TimeLimit::Of(limit)) => limit.min(maximum),
            (None, TimeLimit::Maximum) => maximum,
        })
    }
}

/// Deserializes, saying in the user's terms what is wrong and where.
pub(crate) fn deserialize<T: DeserializeOwned>(value: &Value) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let mut pointer: String = error.path().iter().map(pointer_step).collect();
        let serde_message = error.inner().to_string();
        let mut message = serde_message.clone();
        let code = if message.starts_with("unknown field") {
            "unknown-field"
        } else if let Some(name) = serde_message.strip_prefix("missing field `") {
            if value.as_object().is_some_and(Fields::is_empty) {
                message = format!("the request is empty, but needs `{name}");
            }
            pointer = format!("{pointer}/{}", name.trim_end_matches('`'));
            "missing-field"
        } else {
            "invalid-value"
        };
        Invalid::new(code, in_plain_words(&message)).at(pointer)
    })
}

fn pointer_step(segment: &Segment) -> String {
    match segment {
        Segment::Seq { index } => format!("/{index}"),
        Segment::Map { key } => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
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
