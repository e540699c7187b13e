//! A board that is drawn with a line for each row, whatever its cells hold.

use crate::input::text::{Line, Lines};
use crate::input::{Invalid, counted};

/// Reads `height` rows. `read_row` is told each one's number, and `heading` is the line above them.
pub(super) fn read_rows<T>(
    lines: Lines,
    height: usize,
    heading: usize,
    read_row: impl Fn(&Line, usize) -> Result<T, Invalid>,
) -> Result<Vec<T>, Invalid> {
    let mut rows = Vec::new();
    let mut last = heading;
    for line in lines {
        if rows.len() == height {
            return Err(line.fault(format!("the board has only {}", counted(height, "row"))));
        }
        rows.push(read_row(&line, rows.len())?);
        last = line.number;
    }
    if rows.len() < height {
        let drawn = counted(rows.len(), "row");
        let detail = format!("the drawing has {drawn}, but the board has {height}");
        return Err(Invalid::text(last, detail));
    }
    Ok(rows)
}

pub(super) fn check_width(cells: usize, width: usize, line: &Line) -> Result<(), Invalid> {
    if cells != width {
        let (cells, columns) = (counted(cells, "cell"), counted(width, "column"));
        let detail = format!("this row has {cells}, but the board has {columns}");
        return Err(line.fault(detail));
    }
    Ok(())
}
