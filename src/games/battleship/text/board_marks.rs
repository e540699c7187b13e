//! The attacker's board, one string a row: `.` not struck, `o` miss, `x` hit and `s` sunk.

use crate::games::battleship::rules::{Cell, Rules, Snapshot, by_rows};
use crate::input::text::is_blank;
use crate::input::{Invalid, Size, counted};

/// The mark as it is drawn, for any way to write it.
pub(super) fn plain_mark(written: char) -> Option<char> {
    match written.to_ascii_lowercase() {
        '-' => Some('o'),
        mark @ ('.' | 'o' | 'x' | 's') => Some(mark),
        _ => None,
    }
}

pub(super) fn unknown_mark(written: char) -> String {
    let what = match written {
        '#' => "'#' shows a ship that the attacker cannot see".to_owned(),
        _ => format!("{written:?} is no mark of a board"),
    };
    format!(
        "{what}; write . for a cell not struck, o for a miss, x for a hit and s for a sunk ship"
    )
}

/// Faults point into `/board`.
pub(super) fn read_snapshot(rules: &Rules, rows: &[String]) -> Result<Snapshot, Invalid> {
    let mut snapshot = Snapshot::default();
    if rows.len() != rules.height {
        let found = format!("the board has {}", counted(rows.len(), "row"));
        return Err(wrong_size(&found, rules.size()).at("/board"));
    }
    for (row, marks) in rows.iter().enumerate() {
        read_row(rules, row, marks, &mut snapshot)
            .map_err(|fault| fault.at(format!("/board/{row}")))?;
    }
    Ok(snapshot)
}

fn read_row(rules: &Rules, row: usize, text: &str, board: &mut Snapshot) -> Result<(), Invalid> {
    let refuse = |detail: String| Invalid::new("malformed-board", detail);
    let marks = || text.chars().filter(|&c| !is_blank(c));
    if let Some(unknown) = marks().find(|&c| plain_mark(c).is_none()) {
        return Err(refuse(unknown_mark(unknown)));
    }
    if marks().count() != rules.width {
        let found = format!("this row has {}", counted(marks().count(), "cell"));
        return Err(wrong_size(&found, rules.size()));
    }
    for (column, mark) in marks().filter_map(plain_mark).enumerate() {
        let cell = Cell::at(row, column);
        match mark {
            'o' => board.misses.insert(cell),
            'x' => board.hits.insert(cell),
            's' if rules.announce_sunk => {
                board.hits.insert(cell);
                board.sunk.insert(cell);
            }
            's' => return Err(refuse("these rules do not announce sinkings, so s is x".into())),
            _ => {}
        }
    }
    Ok(())
}

fn wrong_size(found: &str, size: Size) -> Invalid {
    let detail =
        format!("{found}, but the rules are for {size}; preset, height and width set that");
    Invalid::new("malformed-board", detail)
}

pub(crate) fn mark_at(snapshot: &Snapshot, cell: Cell) -> char {
    let marks = [(snapshot.sunk, 's'), (snapshot.hits, 'x'), (snapshot.misses, 'o')];
    marks.into_iter().find(|(cells, _)| cells.contains(cell)).map_or('.', |(_, mark)| mark)
}

pub(crate) fn draw_snapshot(snapshot: &Snapshot, size: Size) -> Vec<String> {
    by_rows(size, |cell| mark_at(snapshot, cell))
}
