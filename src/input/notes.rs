//! What a reader notes about a text's lines, so that its sender can be told.

use std::fmt::Display;

use super::invalid::Invalid;
use super::text::{Line, quoted};

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// Sentences about lines that were skipped or in doubt.
    kept: Vec<String>,
    /// Past the first few, they are only counted.
    more: usize,
    /// A field of the request, and the line that it or its next item came from.
    origins: Vec<(&'static str, usize)>,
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

    /// Records where a field came from or, if it is a list, where its next item did.
    pub fn origin(&mut self, field: &'static str, line: &Line) {
        self.origins.push((field, line.number));
    }

    /// Adds the line to a refusal of something that was read well, such as an illegal move.
    pub fn locate(&self, fault: Invalid) -> Invalid {
        let mut steps = fault.pointer().unwrap_or_default().split('/').skip(1);
        let field = steps.next();
        let mut origins = self.origins.iter().filter(|(name, _)| Some(*name) == field);
        let origin = match steps.next().and_then(|index| index.parse().ok()) {
            Some(index) => origins.nth(index),
            None => origins.next_back(),
        };
        Invalid { line: fault.line.or(origin.map(|(_, line)| *line)), ..fault }
    }

    pub fn append(&mut self, later: Self) {
        later.kept.into_iter().for_each(|note| self.add(|| note));
        self.more += later.more;
    }

    pub fn into_sentences(mut self) -> Vec<String> {
        self.kept.extend((self.more > 0).then(|| format!("skipped {} more", self.more)));
        self.kept
    }

    /// The note is written only if it is kept.
    pub fn add(&mut self, note: impl FnOnce() -> String) {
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
