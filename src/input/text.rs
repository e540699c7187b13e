//! Reading text as people save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or an older Windows file, less any byte-order mark. `None` is binary.
pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let text = match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
        Some(text) => text,
        None if encoding == UTF_8 && mark == 0 => decode_windows(bytes)?.into(),
        None => return None,
    };
    // 0x1a is the end-of-file mark that DOS tools append.
    let binary = text.bytes().any(|byte| byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a));
    (!binary).then_some(text)
}

/// A byte past ASCII may become three, so a file of little else would treble. No text is like that.
fn decode_windows(bytes: &[u8]) -> Option<String> {
    const MOST_PAST_ASCII: usize = 1 << 18;
    // The decoder sets aside room for the worst case, so it is given a piece at a time.
    const PIECE: usize = 1 << 12;

    let past_ascii = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let decode = |piece| WINDOWS_1252.decode_without_bom_handling(piece).0;
    (past_ascii <= MOST_PAST_ASCII).then(|| bytes.chunks(PIECE).map(decode).collect())
}

/// A line with something on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The line's words, between blanks or the separators and quotes that spreadsheets write.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }
}

fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '|' | '"')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Every line, trimmed, under any of the three conventions for ending one.
pub(crate) fn raw_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(line, number)| Line { number, text: line.trim_matches(is_blank) })
}

/// The lines that have words, without their `#` comments.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    raw_lines(text)
        .map(|line| {
            let code = line.text.split('#').next().unwrap_or_default();
            Line { text: code.trim_end_matches(is_blank), ..line }
        })
        .filter(|line| line.words().next().is_some())
}

/// Users' text for a message: cut short, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_the_same() {
        let little: Vec<u8> = "é 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}é 1".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in ["é 1".as_bytes(), "\u{feff}é 1".as_bytes(), b"\xe9 1", &little, &big] {
            assert_eq!(decode(bytes).as_deref(), Some("é 1"));
        }
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0"), None);
    }

    #[test]
    fn lines_keep_their_numbers_past_blanks_and_comments() {
        let found: Vec<_> =
            lines("# title\r\n\r\na b # why\r;;\nc").map(|l| (l.number, l.text)).collect();
        assert_eq!(found, [(3, "a b"), (5, "c")]);
    }
}
