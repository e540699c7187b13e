//! Move numbers. They only repeat what the order of the moves says, so they can show a slip in it.

use crate::input::text::whole_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `2`, which could also be a mistyped move.
    Bare,
    /// `2.` or `2)`.
    Marked,
    /// `2...`, before the second move of a pair.
    Continued,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MoveNumber {
    pub value: u32,
    pub style: Style,
}

impl MoveNumber {
    /// The number that a word starts with, and the rest of it: `1.c3` needs no blank.
    pub fn split(word: &str) -> Option<(Self, &str)> {
        if let Some(value) = whole_number(word).filter(|_| !word.ends_with('.')) {
            return Some((Self { value, style: Style::Bare }, ""));
        }
        let (digits, after) = word.split_at(word.find(['.', ')', '…'])?);
        let rest = after.trim_start_matches(['.', ')', '…']);
        let marks = &after[..after.len() - rest.len()];
        let style = if is_ellipsis(marks) { Style::Continued } else { Style::Marked };
        Some((Self { value: digits.parse().ok()?, style }, rest))
    }
}

pub(super) fn is_ellipsis(word: &str) -> bool {
    matches!(word, ".." | "..." | "...." | "…")
}

/// Follows a record's numbers, which count either pairs of moves or single ones. Plies count from
/// 0, and O's are the even ones.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// A number, and the ply that it stands before.
    known: (u32, usize),
    may_count_pairs: bool,
    may_count_plies: bool,
}

impl Numbering {
    pub fn from(value: u32, ply: usize) -> Self {
        Self { known: (value, ply), may_count_pairs: true, may_count_plies: true }
    }

    /// Whether the number belongs before this ply. If not, later ones are held to it instead, so
    /// that one slip is told once.
    pub fn follow(&mut self, number: MoveNumber, ply: usize) -> bool {
        let (known_value, known_ply) = self.known;
        let advance = number.value.checked_sub(known_value).map(|advance| advance as usize);
        let is_continued = number.style == Style::Continued;
        let suits_the_side = is_continued == (ply % 2 == 1);
        self.may_count_pairs &= advance == Some(ply / 2 - known_ply / 2)
            && (suits_the_side || (ply == known_ply && !is_continued));
        self.may_count_plies &=
            advance == Some(ply - known_ply) && (suits_the_side || !is_continued);

        let is_in_sequence = self.may_count_pairs || self.may_count_plies;
        if !is_in_sequence {
            *self = Self::from(number.value, ply);
        }
        is_in_sequence
    }
}
