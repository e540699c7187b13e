//! A board drawn for people, with labelled edges.

use crate::games::battleship::rules::Notation;

/// The lines of a board that has one string a row. They are all of one length, so that two boards
/// can stand side by side.
pub(crate) fn labelled(rows: &[String], notation: Notation) -> Vec<String> {
    let width = rows.first().map_or(0, String::len);
    let heading: String =
        (0..width).map(|column| format!("{:>3}", notation.column_label(column))).collect();
    let mut lines = vec![format!("  {heading}")];
    for (row, marks) in rows.iter().enumerate() {
        let cells: String = marks.chars().map(|mark| format!("{mark:>3}")).collect();
        lines.push(format!("{:>2}{cells}", notation.row_label(row)));
    }
    lines
}
