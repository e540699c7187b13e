//! Choosing between JSON and text by the `Accept` header, as in RFC 9110.

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};

use super::extract::list;
use crate::operation::Format;
use crate::spreadsheet::Spreadsheet;

/// How much a client wants a type. Of two with one quality, the one that it named comes first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Preference {
    quality: f32,
    specificity: usize,
}

impl Format {
    pub(super) fn accepted_by(headers: &HeaderMap) -> Self {
        if prefers_text(headers, "text/plain") { Self::Text } else { Self::Json }
    }
}

/// Whether a type of text is preferred to JSON. Many clients list both.
pub(super) fn prefers_text(headers: &HeaderMap, media_type: &str) -> bool {
    let text = preference(headers, ["*/*", "text/*", media_type]);
    let json = preference(headers, ["*/*", "application/*", "application/json"]);
    text.quality > 0.0 && text > json
}

/// The most specific of the `ranges` that the client lists decides.
fn preference(headers: &HeaderMap, ranges: [&str; 3]) -> Preference {
    let read = |entry: &str| {
        let mut parts = entry.split(';').map(str::trim);
        let range = parts.next()?;
        let specificity = ranges.iter().position(|known| known.eq_ignore_ascii_case(range))?;
        let quality = parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('='));
        let quality = quality.and_then(|quality| quality.parse().ok()).unwrap_or(1.0);
        Some(Preference { quality, specificity })
    };
    let listed = list(headers, "accept").filter_map(read);
    listed.max_by_key(|preference| preference.specificity).unwrap_or_default()
}

/// Tells caches that the reply depends on `Accept`.
pub(super) fn negotiated(mut reply: Response) -> Response {
    reply.headers_mut().append(header::VARY, HeaderValue::from_static("Accept"));
    reply
}

/// A download, named `name` and `.csv`.
pub(super) fn as_csv_file(name: &str, sheet: Spreadsheet) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}.csv\"", escaped(name))),
    ];
    (headers, sheet.into_bytes()).into_response()
}

/// Users' text as one part of a path, a query or a header.
pub(crate) fn escaped(text: &str) -> String {
    // Only a query reads `+` as a space.
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_qualities_decide() {
        for (accept, format) in [
            ("*/*", Format::Json),
            ("image/png", Format::Json),
            ("application/json, text/plain, */*", Format::Json),
            ("text/html,application/xml;q=0.9,*/*;q=0.8", Format::Json),
            ("text/plain;q=0.5, */*", Format::Json),
            ("text/plain;q=0", Format::Json),
            ("text/*, text/plain;q=0", Format::Json),
            ("text/plain; Q=0.2; charset=utf-8, application/*;q=0.3", Format::Json),
            ("TEXT/Plain", Format::Text),
            ("text/*", Format::Text),
            ("text/plain, */*", Format::Text),
            ("application/json;q=0, */*", Format::Text),
            ("application/json;q=0.4;v=1, text/*;q=0.5", Format::Text),
        ] {
            let headers =
                HeaderMap::from_iter([(header::ACCEPT, HeaderValue::from_static(accept))]);
            assert_eq!(Format::accepted_by(&headers), format, "{accept}");
        }
    }
}
