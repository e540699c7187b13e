//! Where a grid starts and ends. Nothing states its size, so a line too few would go unnoticed.

use super::fleet::is_fleet;
use super::line::{Part, Row, items, letters};
use super::slips::is_row_like_a_comment;
use crate::games::bimaru::rules::MAX_SIDE;
use crate::input::text::{Line, Lines};

/// The lines of one grid.
#[derive(Default)]
pub(super) struct Extent<'a> {
    pub fleet: Option<Line<'a>>,
    /// With the text that holds them.
    pub clues: Option<(Line<'a>, &'a str)>,
    /// One more than a board can have, at most.
    pub rows: Vec<(Line<'a>, Row<'a>)>,
    /// The first line inside it that is no part of a grid.
    pub wrong: Option<Line<'a>>,
    /// The first comment inside it that may be a mistyped row.
    pub doubtful: Option<Line<'a>>,
    /// The numbers of the blank lines that stand between two rows.
    gaps: Vec<usize>,
}

/// The next few lines, less comments and frame. It is asked for at every line outside a puzzle.
fn parts_nearby<'a>(lines: &Lines<'a>) -> impl Iterator<Item = Part<'a>> + use<'a> {
    const NEARBY: usize = 12;
    let parts = lines.clone().raw().take(NEARBY).map(|line| Part::of(&line));
    parts.filter(|part| !matches!(part, Part::Nothing))
}

/// It claims some grids that start wrongly, so that their slip is named where it stands.
pub(in crate::games::bimaru::text) fn starts(first: &Line, rest: &Lines) -> bool {
    let starts_wrongly = if is_row_like_a_comment(first) {
        let mut below = rest.clone().raw().take(2).map(|line| Part::of(&line));
        below.any(|part| matches!(part, Part::Row(row) if row.has_clue_on_the_right()))
    } else {
        is_fleet(first) && parts_nearby(rest).take(3).any(|part| matches!(part, Part::Row(_)))
    };
    starts_wrongly || starts_rightly(first, rest)
}

pub(super) fn starts_rightly(first: &Line, rest: &Lines) -> bool {
    let first = match Part::of(first) {
        Part::Other => return false,
        Part::Nothing if first.is_empty() => return false,
        part => part,
    };
    let parts = [first].into_iter().chain(parts_nearby(rest));
    let mut parts = parts.skip_while(|part| matches!(part, Part::Nothing | Part::Fleet));
    match (parts.next(), parts.next()) {
        (Some(Part::Row(row)), _) if row.is_unmistakable() => true,
        (Some(Part::Row(row)), Some(Part::Row(next))) => are_alike(&row, &next),
        (Some(Part::Clues(clues)), Some(Part::Row(row))) => {
            // A puzzle's number may be the title of a grid whose clues are below.
            fits(&row, clues) || (row.is_unmistakable() && letters(clues).count() > 4)
        }
        // A board of one row, unless that is the title of the grid that these clues head.
        (Some(Part::Row(row)), Some(Part::Clues(clues))) => {
            fits(&row, clues) && !matches!(parts.next(), Some(Part::Row(_)))
        }
        _ => false,
    }
}

fn are_alike(row: &Row, other: &Row) -> bool {
    row.written() == other.written() || (row.is_in_fields() && other.is_in_fields())
}

/// Whether a row may have a cell for each of these column clues.
fn fits(row: &Row, clues: &str) -> bool {
    let widths = [items(clues).count(), letters(clues).count()];
    widths.contains(&row.written()) || (widths[0] > 1 && row.is_in_fields())
}

impl<'a> Extent<'a> {
    /// Takes a grid's lines, with a fleet above it but not one below.
    pub fn take(lines: &mut Lines<'a>) -> Self {
        let mut extent = Self::default();
        let mut rest = lines.clone();
        while let Some(line) = rest.next_raw()
            && extent.add(line, &rest)
        {
            let is_row = extent.rows.last().is_some_and(|(last, _)| *last == line);
            if is_row && extent.rows.len() > 1 && line.number > lines.next_number() {
                extent.gaps.push(lines.next_number());
            }
            *lines = rest.clone();
        }
        extent
    }

    /// An empty line among a spreadsheet's rows. It may be a row with no hints and a blank clue,
    /// unless the whole text is double-spaced.
    pub fn empty_row(&self) -> Option<usize> {
        let (_, row) = self.rows.first()?;
        let is_double_spaced = self.gaps.len() > 1 && self.gaps.len() + 1 == self.rows.len();
        self.gaps.first().copied().filter(|_| row.is_in_fields() && !is_double_spaced)
    }

    pub fn has_clues_below(&self) -> bool {
        let last_row = self.rows.last().map(|(line, _)| line.number);
        self.clues.zip(last_row).is_some_and(|((clues, _), row)| clues.number > row)
    }

    /// Whether the line belongs to the grid.
    fn add(&mut self, line: Line<'a>, rest: &Lines<'a>) -> bool {
        let is_closed = self.has_clues_below();
        let part = match Part::of(&line) {
            // A comment such as `# 2`.
            Part::Row(row) if line.is_empty() && !self.has_room_for(&row) => Part::Nothing,
            part => part,
        };
        match part {
            Part::Nothing if !is_closed && is_row_like_a_comment(&line) => {
                self.doubtful.get_or_insert(line);
            }
            Part::Nothing => {}
            _ if is_closed => return false,
            Part::Fleet
                if self.fleet.is_none() && (self.rows.is_empty() || self.clues.is_none()) =>
            {
                self.fleet = Some(line);
            }
            Part::Clues(text) if self.clues.is_none() => self.clues = Some((line, text)),
            Part::Row(row) if self.has_room_for(&row) => {
                if self.rows.len() <= MAX_SIDE {
                    self.rows.push((line, row));
                }
            }
            // These start the next grid.
            Part::Fleet if !self.rows.is_empty() => return false,
            Part::Clues(text) if self.may_head_next_grid(text) => return false,
            _ if self.rows.is_empty() || self.goes_on_in(rest) => {
                _ = self.wrong.get_or_insert(line)
            }
            _ => return false,
        }
        true
    }

    fn has_room_for(&self, row: &Row) -> bool {
        let is_like_last = self.rows.last().is_some_and(|(_, last)| are_alike(row, last));
        match self.clues {
            Some((_, clues)) => row.is_unmistakable() || fits(row, clues),
            None => row.is_unmistakable() || is_like_last || self.rows.is_empty(),
        }
    }

    /// Unless the rows are as short, a lone number is rather a row that has lost its cells.
    fn may_head_next_grid(&self, clues: &str) -> bool {
        let is_lone_number = letters(clues).count() <= 2 && items(clues).count() == 1;
        let is_short = |row: &Row| row.written() <= 2 && !row.is_in_fields();
        self.rows.first().is_some_and(|(_, row)| !is_lone_number || is_short(row))
    }

    /// Whether more of the grid follows a line that is no part of it.
    fn goes_on_in(&self, rest: &Lines) -> bool {
        match parts_nearby(rest).next() {
            Some(Part::Row(row)) => self.has_room_for(&row),
            Some(Part::Clues(_)) => self.clues.is_none(),
            _ => false,
        }
    }
}
