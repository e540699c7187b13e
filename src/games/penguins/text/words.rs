//! Small pieces of English.

/// Such as `1 turn` or `2 turns`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
