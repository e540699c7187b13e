//! Saying where a claim goes wrong.

use crate::input::Invalid;
use crate::input::text::quoted;

/// What is wrong at one place in a claim.
pub(super) struct Fault {
    /// In bytes from the start.
    pub offset: usize,
    pub message: String,
}

impl Fault {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    pub fn expected(offset: usize, wanted: &str, found: &str) -> Self {
        Self::new(offset, format!("expected {wanted}, found {found}"))
    }

    /// `wanted` is not what `text` has at `offset`.
    pub fn unexpected(text: &str, offset: usize, wanted: &str) -> Self {
        let token = first_token(&text[offset..]);
        if token.is_empty() {
            return Self::expected(offset, wanted, "the end of the claim");
        }
        let found = match our_spelling(token) {
            Some(ours) => format!("{}, which is written {ours}", quoted(token)),
            None => quoted(token),
        };
        Self::expected(offset, wanted, &found)
    }

    /// Columns count characters from 1, and run on through any line breaks.
    pub fn in_text(self, text: &str) -> Invalid {
        let column = text[..self.offset].chars().count() + 1;
        Invalid::new("invalid-value", format!("column {column}: {}", self.message))
    }
}

fn first_token(text: &str) -> &str {
    let Some(first) = text.chars().next() else { return "" };
    let rest = if is_in_word(first) {
        text.trim_start_matches(is_in_word)
    } else {
        text[first.len_utf8()..].trim_start_matches(['=', '<', '>', '-', '&', '|'])
    };
    &text[..text.len() - rest.len()]
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// For what other languages, and textbooks, would have.
pub(super) fn our_spelling(token: &str) -> Option<&'static str> {
    Some(match token {
        "=" | "===" | "<->" | "<=>" | "↔" => "==",
        "<>" | "/=" | "≠" => "!=",
        "=<" | "≤" => "<=",
        "≥" => ">=",
        "&" | "and" | "∧" => "&&",
        "|" | "or" | "∨" => "||",
        "~" | "not" | "¬" => "!",
        "=>" | "==>" | "implies" | "→" | "⇒" => "->",
        "−" | "–" => "-",
        "forall" | "∀" => "all(p: …)",
        "exists" | "∃" => "any(p: …)",
        _ => return None,
    })
}
