//! Applying the rules that need no trial, simplest first.

use super::difficulty::Difficulty;
use super::reason::Flaw;
use super::sheet::{Deduction, Sheet};
use super::{fleet_rules, local_rules};
use crate::games::bimaru::rules::Puzzle;
use crate::search::{Budget, Stopped};

/// All that follows without a trial, in a puzzle that has a solution.
pub(crate) fn worked<'a>(
    puzzle: &'a Puzzle,
    level: Difficulty,
    budget: &Budget,
) -> Result<Sheet<'a>, Stopped> {
    let mut sheet = Sheet::new(puzzle);
    while let Ok(Some(deduction)) = direct_deduction(&sheet, level) {
        budget.check()?;
        sheet.mark(&deduction.marks);
    }
    Ok(sheet)
}

pub(crate) fn direct_deduction(
    sheet: &Sheet,
    level: Difficulty,
) -> Result<Option<Deduction>, Flaw> {
    sheet.check()?;
    match local_rules::deduce(sheet) {
        None if level > Difficulty::Easy => fleet_rules::deduce(sheet),
        deduction => Ok(deduction),
    }
}
