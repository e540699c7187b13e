//! Shots as lines of text, and odds as a heat map.

use serde_json::{Value, json};

use super::rules::{Cell, History};
use crate::input::Invalid;
use crate::input::text::{Line, lines, quoted};
use crate::operation::Fields;

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

/// One shot a line, such as `4 5 miss` or `4 6 sunk 2`, after any title.
pub(super) fn read_shots(text: &str) -> Result<Fields, Invalid> {
    let mut lines = lines(text).peekable();
    let title = lines.next_if(|line| !line.text.starts_with(|c: char| c.is_ascii_digit()));
    let only_title = title.filter(|_| lines.peek().is_none());
    let shots = only_title.into_iter().chain(lines).map(|line| {
        read_shot(line).ok_or_else(|| {
            let found = quoted(line.text);
            Invalid::text(
                line.number,
                format!("{found} is not like 4 5 miss, 4 5 hit or 4 5 sunk 2"),
            )
        })
    });
    Ok(Fields::from_iter([("shots".to_owned(), shots.collect::<Result<_, _>>()?)]))
}

fn read_shot(line: Line) -> Option<Value> {
    let mut words = line.words();
    let (row, column): (i32, i32) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let result = words.next()?.to_lowercase();
    let length: Option<u8> = match result.as_str() {
        "miss" | "hit" => None,
        "sunk" => Some(words.next()?.parse().ok()?),
        _ => return None,
    };
    let shot = json!({ "row": row, "column": column, "result": result, "length": length });
    words.next().is_none().then_some(shot)
}

/// Percentages, each shaded by how it compares with the best cell that is left.
pub(super) fn heat_map(history: &History, probability: &[Vec<f64>]) -> String {
    let chance = |cell: Cell| probability[cell.row()][cell.column()];
    let best = history.unstruck().iter().map(chance).fold(f64::MIN_POSITIVE, f64::max);
    let draw = |cell| match chance(cell) {
        _ if history.hits.contains(cell) => "  x  ".to_owned(),
        _ if history.misses.contains(cell) => "  o  ".to_owned(),
        0.0 => "  .  ".to_owned(),
        chance => {
            let shade = SHADES[(chance / best * (SHADES.len() - 1) as f64).round() as usize];
            format!("{:>3.0}{shade}{shade}", chance * 100.0)
        }
    };
    let columns = || 0..history.rules.width;
    let heading: String = columns().map(|column| format!("{column:>3}  ")).collect();
    (0..history.rules.height).fold(format!("   {}\n", heading.trim_end()), |text, row| {
        let cells: String = columns().map(|column| draw(Cell::new(row, column))).collect();
        text + format!("{row:>2} {cells}").trim_end() + "\n"
    })
}
