//! Telling the sender of a text what was passed over in it.

use std::fmt::Display;

use super::text::{Line, quoted};

/// Sentences about lines that were skipped or in doubt. Past the first few, they are only counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    kept: Vec<String>,
    more: usize,
}

impl Notes {
    const MOST_KEPT: usize = 10;

    pub fn remark(&mut self, line: usize, sentence: impl Display) {
        self.add(|| format!("line {line}: {sentence}"));
    }

    /// Says that the line's `text` was skipped, and `why`: "as a title", say.
    pub fn skipped(&mut self, line: &Line, why: &str) {
        self.remark(line.number, format_args!("skipped {} {why}", quoted(line.text)));
    }

    pub fn title(&mut self, line: &Line) {
        self.skipped(line, "as a title");
    }

    /// A request that has an answer has two texts, each with its own line numbers.
    pub fn answer_title(&mut self, line: &Line) {
        self.skipped(line, "as the answer's title");
    }

    pub fn append(&mut self, later: Self) {
        later.kept.into_iter().for_each(|note| self.add(|| note));
        self.more += later.more;
    }

    pub fn into_sentences(mut self) -> Vec<String> {
        self.kept.extend((self.more > 0).then(|| format!("skipped {} more", self.more)));
        self.kept
    }

    fn add(&mut self, note: impl FnOnce() -> String) {
        if self.kept.len() < Self::MOST_KEPT {
            self.kept.push(note());
        } else {
            self.more += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_notes_are_counted_but_not_kept() {
        let mut notes = Notes::default();
        (1..=25).for_each(|number| notes.title(&Line::new(number, "A\u{1b}")));
        let sentences = notes.into_sentences();
        assert_eq!(sentences[0], r#"line 1: skipped "A\u{1b}" as a title"#);
        assert_eq!(sentences[10..], ["skipped 15 more"]);
    }
}
