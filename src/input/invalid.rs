//! Saying what is wrong with a puzzle, a move or a request.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// Why a puzzle, a move or a request was refused. It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(crate) code: &'static str,
    pub(crate) detail: String,
    pub(crate) pointer: Option<String>,
    pub(crate) line: Option<usize>,
}

impl Invalid {
    /// `code` is a stable name in kebab case; `detail` is a sentence in the user's terms.
    pub(crate) fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: None, line: None }
    }

    /// A text that fits no format. Lines count from 1.
    pub(crate) fn text(line: usize, detail: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new("unreadable-text", detail) }
    }

    /// Puts `prefix` in front of the JSON pointer, so that each level adds only its own part.
    pub(crate) fn at(mut self, prefix: impl Display) -> Self {
        self.pointer = Some(format!("{prefix}{}", self.pointer.unwrap_or_default()));
        self
    }

    /// Takes `prefix` off the JSON pointer, for a field that was read under another name.
    pub(crate) fn out_of(mut self, prefix: &str) -> Self {
        let rest = self.pointer.as_deref().and_then(|pointer| pointer.strip_prefix(prefix));
        self.pointer = rest.map(String::from).or(self.pointer);
        self
    }

    /// A stable name for the kind of fault, such as `illegal-move`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// A JSON pointer to the argument or field that was refused, such as `/hints/2/row`.
    pub fn pointer(&self) -> Option<&str> {
        self.pointer.as_deref()
    }

    /// The line of the text that was refused, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.pointer) {
            (Some(line), _) => write!(f, "line {line}: {}", self.detail),
            (None, Some(pointer)) if !pointer.is_empty() => write!(f, "{pointer}: {}", self.detail),
            _ => f.write_str(&self.detail),
        }
    }
}

impl std::error::Error for Invalid {}

/// Passes `value` if it is in `range`; `pointer` is where it stands in the request.
pub(crate) fn within<T: PartialOrd + Display>(
    value: T,
    range: RangeInclusive<T>,
    pointer: &str,
) -> Result<T, Invalid> {
    if range.contains(&value) {
        return Ok(value);
    }
    let name = pointer.rsplit('/').next().unwrap_or(pointer);
    let detail = format!("{name} must be from {} to {}, not {value}", range.start(), range.end());
    Err(Invalid::new("out-of-range", detail).at(pointer))
}

/// The part of a JSON pointer that leads to a field, escaped as in RFC 6901.
pub(crate) fn pointer_step(field: &str) -> String {
    format!("/{}", field.replace('~', "~0").replace('/', "~1"))
}
