//! The words and signs of Prolog and MiniZinc, which share their comments: `%` and `/* */`.

use crate::input::Invalid;
use crate::input::text::{self, Line, Lines, is_blank, quoted};

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub line: Line<'a>,
}

/// A place in some code. Commas, bars and quotes count as blanks. A clone looks ahead.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    /// The line of the last token.
    line: Line<'a>,
    /// What is left of that line.
    rest: &'a str,
    later: Lines<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(first: Line<'a>, later: Lines<'a>) -> Self {
        Self { line: first, rest: first.text, later }
    }

    pub fn of_line(line: Line<'a>) -> Self {
        Self::new(line, text::lines(""))
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// The next token, if it is on the same line as the last.
    pub fn peek_in_line(&self) -> Option<Token<'a>> {
        Self { later: text::lines(""), ..*self }.next()
    }

    /// Takes the next token if it is this one.
    pub fn take_if(&mut self, wanted: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.text.eq_ignore_ascii_case(wanted));
        is_next && self.next().is_some()
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), Invalid> {
        if self.take_if(wanted) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    /// The next token, which `what` describes.
    pub fn needed(&mut self, what: &str) -> Result<Token<'a>, Invalid> {
        self.next().ok_or_else(|| self.unexpected(what))
    }

    pub fn unexpected(&self, wanted: &str) -> Invalid {
        match self.peek() {
            Some(Token { text, line }) => {
                line.fault(format!("expected {wanted}, not {}", quoted(text)))
            }
            None => self.line.fault(format!("expected {wanted}, but the puzzle ends")),
        }
    }

    /// Passes over what is left of the last token's line.
    pub fn skip_line(&mut self) {
        self.rest = "";
    }

    /// The lines after that of the last token.
    pub fn later_lines(&self) -> Lines<'a> {
        self.later.clone()
    }

    fn next_line(&mut self) -> Option<()> {
        self.line = self.later.next()?;
        self.rest = self.line.text;
        Some(())
    }

    fn skip_to_token(&mut self) -> Option<()> {
        loop {
            self.rest = self.rest.trim_start_matches(|c| is_blank(c) || ",|\"".contains(c));
            if self.rest.is_empty() || self.rest.starts_with('%') {
                self.next_line()?;
            } else if self.rest.starts_with("/*") {
                while !self.rest.contains("*/") {
                    self.next_line()?;
                }
                self.rest = self.rest.split_once("*/")?.1;
            } else {
                return Some(());
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_to_token()?;
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        let word = self.rest.find(|c| !is_in_word(c)).unwrap_or(self.rest.len());
        let sign = self.rest.chars().next()?.len_utf8();
        let (text, rest) = self.rest.split_at(word.max(sign));
        self.rest = rest;
        Some(Token { text, line: self.line })
    }
}
