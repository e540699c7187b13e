//! `ROW …`, `COLUMN …`, the number of hints, then `HINT row column letter`.

use strum::VariantArray;

use super::values::{add_hint, clue, clues, number, on_the_board};
use crate::games::bimaru::rules::{
    Axis, Hint, Puzzle, STANDARD_FLEET, Setup, Shape, standard_fleet,
};
use crate::input::Invalid;
use crate::input::text::{self, Line, quoted};

fn first_word<'a>(line: &Line<'a>) -> &'a str {
    line.words().next().unwrap_or_default().trim_end_matches(':')
}

fn keyword(line: &Line) -> Option<&'static str> {
    let word = first_word(line);
    ["ROW", "COLUMN", "HINT"].into_iter().find(|known| word.eq_ignore_ascii_case(known))
}

pub(super) fn read(text: &str) -> Option<Result<Setup, Invalid>> {
    let has_clues = |line: &Line| {
        matches!(keyword(line), Some("ROW" | "COLUMN"))
            && line.words().skip(1).any(|word| clue(word, 0).is_ok())
    };
    // Whatever comes before the clues is a title.
    let mut lines = text::lines(text).skip_while(|line| !has_clues(line)).peekable();
    let first = lines.peek()?.number;
    Some(read_lines(lines, first))
}

fn read_lines<'a>(lines: impl Iterator<Item = Line<'a>>, first: usize) -> Result<Setup, Invalid> {
    let mut rows = None;
    let mut columns = None;
    let mut promised = None;
    let mut hints = Vec::new();
    for line in lines {
        let read_clues = || clues(line.words().skip(1), line.number);
        match keyword(&line) {
            Some("ROW") if rows.is_none() => rows = Some(read_clues()),
            Some("COLUMN") if columns.is_none() => columns = Some(read_clues()),
            Some("HINT") => add_hint(&mut hints, line.number, read_hint(&line)?)?,
            _ if promised.is_none() && line.words().count() == 1 => {
                promised = Some((line.number, number(first_word(&line), line.number)?));
            }
            _ => {
                let detail = format!("expected a HINT line, not {}", quoted(line.text));
                return Err(Invalid::text(line.number, detail));
            }
        }
    }
    let missing = |name| Invalid::text(first, format!("the puzzle has no {name} line"));
    let rows = rows.ok_or_else(|| missing("ROW"))??;
    let columns = columns.ok_or_else(|| missing("COLUMN"))??;
    if let Some((line, count)) = promised.filter(|(_, count)| *count != hints.len()) {
        let detail = format!("this promises {count} hints, but there are {}", hints.len());
        return Err(Invalid::text(line, detail));
    }
    let hints = on_the_board(hints, rows.len(), columns.len())?;
    Ok(Setup { rows, columns, fleet: standard_fleet(), hints })
}

fn read_hint(line: &Line) -> Result<Hint, Invalid> {
    let words: Vec<&str> = line.words().take(5).collect();
    let [_, row, column, letter] = words[..] else {
        return Err(Invalid::text(line.number, "a hint is HINT, a row, a column and a letter"));
    };
    let is_named = |shape: &Shape| letter.eq_ignore_ascii_case(&shape.letter().to_string());
    let shape = Shape::VARIANTS.iter().copied().find(is_named).ok_or_else(|| {
        let detail = format!("a hint's letter is one of W C T B L R M, not {}", quoted(letter));
        Invalid::text(line.number, detail)
    })?;
    Ok(Hint { row: number(row, line.number)?, column: number(column, line.number)?, shape })
}

pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let hints = puzzle.hints();
    if puzzle.fleet() != STANDARD_FLEET || hints.iter().any(|hint| hint.shape == Shape::Ship) {
        return None;
    }
    let clues = |axis| -> Option<String> {
        puzzle.clues(axis).iter().map(|clue| clue.map(|clue| format!("\t{clue}"))).collect()
    };
    let rows = clues(Axis::Across)?;
    let columns = clues(Axis::Down)?;
    let mut text = format!("ROW{rows}\nCOLUMN{columns}\n{}\n", hints.len());
    for Hint { row, column, shape } in hints {
        text += &format!("HINT\t{row}\t{column}\t{}\n", shape.letter().to_ascii_uppercase());
    }
    Some(text)
}
