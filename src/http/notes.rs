//! Reporting skipped lines in the replies that are not a job, which has a field for them.

use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;

pub(super) const NOTE: HeaderName = HeaderName::from_static("solvery-note");

/// Adds `notes` to the JSON of a result, if there are any.
pub(super) fn in_result(mut result: String, notes: &[String]) -> String {
    if !notes.is_empty() {
        let closing_brace = result.pop();
        result += r#","notes":"#;
        result += &serde_json::to_string(notes).expect("they are strings");
        result.extend(closing_brace);
    }
    result
}

/// A reply in text is the result alone, so each note gets a header.
pub(super) fn in_headers(mut reply: Response, notes: &[String]) -> Response {
    let in_ascii = |c: char| match c {
        ' '..='~' => c.to_string(),
        _ => c.escape_unicode().to_string(),
    };
    for note in notes {
        let value = HeaderValue::try_from(note.chars().map(in_ascii).collect::<String>());
        reply.headers_mut().append(NOTE, value.expect("it is printable ASCII"));
    }
    reply
}
