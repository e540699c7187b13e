//! A number with its noun, for messages.

/// Such as `1 turn`, `2 turns` or `0 inaccuracies`. The noun must have a regular plural.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{count} {stem}ies"),
        _ => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_is_singular() {
        assert_eq!(counted(1, "inaccuracy"), "1 inaccuracy");
        assert_eq!(counted(0, "inaccuracy"), "0 inaccuracies");
        assert_eq!(counted(2, "key"), "2 keys");
        assert_eq!(counted(11, "ship cell"), "11 ship cells");
    }
}
