//! The file that puzz.link saves: a heading, the fleet, the board, and then the player's marks.

use super::pieces::{Game, read_count, read_piece, read_preset, read_shape};
use super::values::{clue, clues_for, needed, number, side};
use crate::games::bimaru::rules::{Hint, Setup, Shape};
use crate::input::text::{Line, Lines, quoted, words};
use crate::input::{Invalid, Notes, Size, counted};

pub(super) fn starts(first: &Line, _: &Lines) -> bool {
    const FORMAT: &str = "pzprv3";
    let word = first.only_word().and_then(|word| word.get(..FORMAT.len()));
    word.is_some_and(|word| word.eq_ignore_ascii_case(FORMAT))
}

pub(super) fn read(lines: &mut Lines, _: &mut Notes) -> Result<Setup, Invalid> {
    let first = lines.next().expect("it was recognised");
    let mut file = File { lines: lines.clone(), last: first.number };
    let read = file.read();
    match read {
        Ok(_) => *lines = file.lines,
        // Where it went wrong, its counts no longer say where it ends.
        Err(_) => _ = lines.block(|line| !starts(line, &file.lines)),
    }
    read
}

struct File<'a> {
    lines: Lines<'a>,
    /// The number of the line that was taken last.
    last: usize,
}

impl<'a> File<'a> {
    fn read(&mut self) -> Result<Setup, Invalid> {
        let name = self.word("the name of its game")?;
        let game = Game::named(name, "file").map_err(|detail| self.fault(detail))?;
        let height = side(self.word("its height")?, self.last)?;
        let width = side(self.word("its width")?, self.last)?;
        let fleet = self.read_fleet()?;
        let size = Size { height, width };

        let mut setup = Setup::blank(size, &fleet);
        if game.has_clues() {
            let line = self.line("its column clues")?;
            let clues = line.words().skip(1).map(respelled);
            setup.columns = clues_for((width, "column"), clues, line.number)?;
        }
        for row in 0..height {
            let line = self.line("its last row")?;
            if game.has_clues() {
                setup.rows[row] = clue(respelled(line.first_word()), line.number)?;
            }
            setup.hints.extend(read_row(&line, game, row, width)?);
        }
        let setup = game.interpret(setup).map_err(|detail| self.fault(detail))?;
        self.skip_marks(size, fleet.len());
        Ok(setup)
    }

    fn read_fleet(&mut self) -> Result<Vec<usize>, Invalid> {
        let word = self.word("its fleet")?;
        if word.starts_with(char::is_alphabetic) {
            return read_preset(word).map_err(|detail| self.fault(detail));
        }
        let count = read_count(word).map_err(|detail| self.fault(detail))?;
        let piece =
            |_| read_piece(self.word("its last piece")?).map_err(|detail| self.fault(detail));
        (0..count).map(piece).collect()
    }

    /// The marks on the cells, those on the fleet, and any `info:` or `history:` of the editor's.
    fn skip_marks(&mut self, size: Size, ships: usize) {
        let mut skip = |count: usize, marks: &[&str]| {
            let mut ahead = self.lines.clone();
            // A `#` is a shaded cell.
            let Some(found) = ahead.next_raw().map(|line| words(line.raw)) else { return };
            if found.clone().count() == count && found.clone().all(|word| marks.contains(&word)) {
                self.lines = ahead;
            }
        };
        (0..size.height).for_each(|_| skip(size.width, &[".", "#", "+", "x"]));
        skip(ships, &["0", "1"]);

        let mut depth = 0;
        self.lines.block(|line| {
            let belongs =
                depth > 0 || ["info:", "history:"].iter().any(|key| line.text.starts_with(key));
            depth = (depth + line.raw.matches('{').count())
                .saturating_sub(line.raw.matches('}').count());
            belongs
        });
    }

    fn line(&mut self, what: &str) -> Result<Line<'a>, Invalid> {
        let line = needed(self.lines.next(), what, self.last)?;
        self.last = line.number;
        Ok(line)
    }

    fn word(&mut self, what: &str) -> Result<&'a str, Invalid> {
        let line = self.line(what)?;
        let wrong = || line.fault(format!("expected {what}, not {}", quoted(line.text)));
        line.only_word().ok_or_else(wrong)
    }

    fn fault(&self, detail: String) -> Invalid {
        Invalid::text(self.last, detail)
    }
}

/// A `c` says that the player has ticked the clue off.
fn unticked(word: &str) -> &str {
    word.strip_prefix(['c', 'C']).unwrap_or(word)
}

/// A clue as other formats spell it.
fn respelled(word: &str) -> &str {
    match unticked(word) {
        "." => "-",
        clue => clue,
    }
}

fn read_row(line: &Line, game: Game, row: usize, width: usize) -> Result<Vec<Hint>, Invalid> {
    let cells = line.words().skip(usize::from(game.has_clues())).map(unticked);
    let found = cells.clone().count();
    if found != width {
        let after = if game.has_clues() { "after its clue, " } else { "" };
        let found = counted(found, "cell");
        return Err(line.fault(format!("{after}this row has {found}, not {width}")));
    }
    let mut hints = Vec::new();
    for (column, cell) in cells.enumerate() {
        let shape = match cell {
            "." => continue,
            "-" => Shape::Ship,
            code => read_shape(number(code, line.number)?).map_err(|detail| line.fault(detail))?,
        };
        hints.push(Hint { row, column, shape });
    }
    Ok(hints)
}
