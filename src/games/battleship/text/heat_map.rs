//! Odds as a heat map.

use super::board_marks::mark_at;
use crate::games::battleship::rules::{Cell, History, Notation};

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

/// Percentages, each shaded by how it compares with the best cell that is left.
pub(crate) fn heat_map(
    history: &History,
    chance: impl Fn(Cell) -> f64,
    notation: Notation,
) -> String {
    let best = history.unstruck().iter().map(&chance).fold(f64::MIN_POSITIVE, f64::max);
    let draw = |cell| match chance(cell) {
        _ if history.struck.contains(cell) => format!("  {}  ", mark_at(&history.snapshot(), cell)),
        0.0 => "  .  ".to_owned(),
        chance => {
            let shade = SHADES[(chance / best * (SHADES.len() - 1) as f64).round() as usize];
            format!("{:>3.0}{shade}{shade}", chance * 100.0)
        }
    };
    let columns = || 0..history.rules.width;
    let heading: String =
        columns().map(|column| format!("{:>3}  ", notation.column_label(column))).collect();
    let mut text = format!("   {}\n", heading.trim_end());
    for row in 0..history.rules.height {
        let cells: String = columns().map(|column| draw(Cell::at(row, column))).collect();
        text += format!("{:>2} {cells}", notation.row_label(row)).trim_end();
        text.push('\n');
    }
    text
}
