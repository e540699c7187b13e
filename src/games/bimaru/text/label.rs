//! Words in front of a link or an ID, on its own line.

use crate::input::text::{Line, quoted, trim};
use crate::input::{Invalid, Notes, is_title};

/// The line from the first word that `is_start` picks. What stands before that is a title.
pub(super) fn after_label<'a>(
    line: Line<'a>,
    is_start: fn(&str) -> bool,
    notes: &mut Notes,
) -> Result<Line<'a>, Invalid> {
    let word = line.words().find(|word| is_start(word)).unwrap_or_default();
    let (label, text) = line.text.split_at(line.text.find(word).unwrap_or_default());
    let label = Line { text: trim(label), ..line };
    if !label.is_empty() {
        if !is_title(&label, |_| false) {
            let detail =
                format!("{} stands before the puzzle, but is no title", quoted(label.text));
            return Err(line.fault(detail));
        }
        notes.title(&label);
    }
    Ok(Line { text, ..line })
}

/// Refuses the first of any words that follow a link or an ID.
pub(super) fn nothing_more<'a>(
    mut words: impl Iterator<Item = &'a str>,
    line: &Line,
) -> Result<(), Invalid> {
    let Some(word) = words.next() else { return Ok(()) };
    let advice = "each puzzle needs a line of its own, and a comment starts with #";
    Err(line.fault(format!("{} is left over after the puzzle; {advice}", quoted(word))))
}
