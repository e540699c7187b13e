//! Reading text as people save it.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::invalid::Invalid;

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

/// One line of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Trimmed, and without any comment.
    pub text: &'a str,
    /// As it stands, for formats in which a `#` or a leading tab can be a cell.
    pub raw: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, raw: &'a str) -> Self {
        Self { number, text: trim(without_comment(raw)), raw }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        words(self.text)
    }

    /// Empty if the line has no words.
    pub fn first_word(&self) -> &'a str {
        self.words().next().unwrap_or_default()
    }

    /// The line's word, if it has just one.
    pub fn only_word(&self) -> Option<&'a str> {
        let mut words = self.words();
        words.next().filter(|_| words.next().is_none())
    }

    /// Whether it holds nothing but perhaps a comment.
    pub fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    /// A refusal of this line.
    pub fn fault(&self, detail: impl Into<String>) -> Invalid {
        Invalid::text(self.number, detail)
    }
}

/// The words between blanks, or between the separators and quotes that spreadsheets write.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '|' | '"')
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A `#` starts a comment, unless it is in a link or is a spreadsheet's error.
fn without_comment(raw: &str) -> &str {
    if !raw.contains('#') {
        return raw;
    }
    let mut start = 0;
    for word in raw.split_inclusive(is_blank) {
        match word.split_once('#') {
            Some((before, after)) if !is_link(before) && !is_failed_formula(after) => {
                return &raw[..start + before.len()];
            }
            _ => start += word.len(),
        }
    }
    raw
}

/// Whether what follows a `#` is what a spreadsheet saves in place of a value that it lacks.
pub(crate) fn is_failed_formula(after_hash: &str) -> bool {
    let errors = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    errors.iter().any(|error| after_hash.starts_with(error))
}

/// Whether a word is a web address, even one that has lost its start.
pub(crate) fn is_link(word: &str) -> bool {
    let has_path_as_query = word.split_once('?').is_some_and(|(_, query)| query.contains('/'));
    has_path_as_query || word.contains("://") || word.ends_with(".html")
}

/// A whole number from 0 up. Spreadsheets and NumPy write one as `4.0`.
pub(crate) fn whole_number<T: FromStr>(word: &str) -> Option<T> {
    let (whole, zeros) = word.split_once('.').unwrap_or((word, ""));
    whole.parse().ok().filter(|_| zeros.bytes().all(|byte| byte == b'0'))
}

/// A place in a text. It gives the lines from there on, less blank ones and comments, under any of
/// the three conventions for ending one. A clone looks ahead, and costs nothing.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    /// The number of the line that `rest` starts with.
    number: usize,
}

pub(crate) fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text, number: 1 }
}

impl<'a> Lines<'a> {
    /// The next line that is not blank, even if it is a comment.
    pub fn next_raw(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = self.rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
            let (raw, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            // The first is a Windows file that has been converted to a Windows file.
            let endings = ["\r\r\n", "\r\n", "\r", "\n"];
            self.rest = endings.iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
            self.number += 1;
            if words(raw).next().is_some() {
                return Some(Line::new(self.number - 1, raw));
            }
        }
        None
    }

    /// The lines that are not blank, comments among them.
    pub fn raw(mut self) -> impl Iterator<Item = Line<'a>> + Clone {
        std::iter::from_fn(move || self.next_raw())
    }

    /// The number of the very next line, whatever is on it.
    pub fn next_number(&self) -> usize {
        self.number
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Takes the next line if it is wanted, and otherwise does not move.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        let mut ahead = self.clone();
        let line = ahead.next().filter(is_wanted)?;
        *self = ahead;
        Some(line)
    }

    /// Takes lines for as long as they belong together, and gives them as a text of their own.
    pub fn block(&mut self, mut belongs: impl FnMut(&Line<'a>) -> bool) -> Self {
        let start = self.clone();
        while self.next_if(&mut belongs).is_some() {}
        start.up_to(self)
    }

    /// The lines between this place and a later one in the same text or block.
    pub fn up_to(&self, later: &Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - later.rest.len()], number: self.number }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        std::iter::from_fn(|| self.next_raw()).find(|line| !line.is_empty())
    }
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

    #[test]
    fn a_hash_in_a_link_starts_no_comment() {
        let text = |raw| Line::new(1, raw).text;
        assert_eq!(text("https://a.org/b#4x4:1,2 # mine"), "https://a.org/b#4x4:1,2");
        assert_eq!(text("#https://a.org/b#c"), "");
        assert_eq!(text("c3#why"), "c3");
    }

    #[test]
    fn a_failed_formula_is_no_comment() {
        assert_eq!(Line::new(1, "#DIV/0!,4,hit # why").text, "#DIV/0!,4,hit");
    }
}
