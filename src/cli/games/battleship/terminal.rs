//! The conversation with a player, whichever side the engine is on.

use std::io::{BufRead, Write};

use anyhow::Result;

use crate::cli::typed::{LONGEST_TYPED_LINE, read_line};
use crate::input::text::{Line, words};

/// What comes of a line that the player types.
pub(super) enum Reply {
    /// The game has changed, as these lines tell.
    Changed(Vec<String>),
    /// The game is as it was.
    Remark(String),
}

pub(super) trait Table {
    /// What may be typed.
    fn help(&self) -> String;

    /// The boards and whatever stands under them, every line ending in a newline.
    fn show(&self) -> String;

    fn is_over(&self) -> bool;

    /// `command` is the line's first word in lower case, and `rest` its other words.
    fn heed(&mut self, command: &str, rest: &str, line: &str) -> Reply;
}

/// Goes on until the player leaves. The end of the game is not that, since it can be undone.
pub(super) fn converse(
    table: &mut impl Table,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> Result<()> {
    write!(out, "{}\n\n{}", table.help(), table.show())?;
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let Some(typed) = read_line(input, LONGEST_TYPED_LINE)? else { break };
        let line = Line::new(1, &typed);
        let command = line.first_word().to_lowercase();
        let rest = words(line.text).skip(1).collect::<Vec<_>>().join(" ");
        match command.as_str() {
            "" => {}
            "quit" | "exit" => break,
            "help" | "?" => writeln!(out, "{}", table.help())?,
            _ => match table.heed(&command, &rest, line.text) {
                Reply::Changed(news) => write!(out, "{}\n\n{}", news.join("\n"), table.show())?,
                Reply::Remark(remark) => writeln!(out, "{}", remark.trim_end())?,
            },
        }
    }
    let farewell = if table.is_over() { "" } else { "\nThe game is left unfinished." };
    Ok(writeln!(out, "{farewell}")?)
}
