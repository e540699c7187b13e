//! Applying the rules, simplest first, and falling back on trials.

use super::difficulty::Difficulty;
use super::marks::Marks;
use super::reason::{Flaw, Reason};
use super::sheet::{Deduction, Sheet};
use super::{fleet_rules, local_rules};
use crate::games::bimaru::rules::{Hint, Puzzle, Shape};
use crate::search::{Budget, Stopped};

/// The grade of a puzzle that has one solution.
pub(crate) fn grade(puzzle: &Puzzle, budget: &Budget) -> Result<Difficulty, Stopped> {
    for level in [Difficulty::Easy, Difficulty::Medium] {
        if worked(puzzle, level, budget)?.is_complete() {
            return Ok(level);
        }
    }
    Ok(Difficulty::Hard)
}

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

/// The simplest step on a sheet that has a solution, short of a search.
pub(crate) fn simplest_deduction(
    sheet: &Sheet,
    budget: &Budget,
) -> Result<Option<Deduction>, Stopped> {
    /// Short trials come first, since a player has to follow them.
    const TRIAL_STEPS: [usize; 3] = [3, 10, 40];
    if let Ok(Some(deduction)) = direct_deduction(sheet, Difficulty::Medium) {
        return Ok(Some(deduction));
    }
    for steps in TRIAL_STEPS {
        for (row, column) in sheet.unknown().cells() {
            for shape in [Shape::Ship, Shape::Water] {
                budget.check()?;
                let supposed = Hint { row, column, shape };
                if let Some(flaw) = trial(sheet.clone(), supposed, steps) {
                    return Ok(Some(refuting(supposed, flaw)));
                }
            }
        }
    }
    Ok(None)
}

/// The step that follows once supposing a cell has led to a flaw.
pub(crate) fn refuting(supposed: Hint, flaw: Flaw) -> Deduction {
    let cell = [supposed.cell()];
    let marks =
        if supposed.shape == Shape::Water { Marks::ships(cell) } else { Marks::water(cell) };
    Deduction { reason: Reason::Trial(supposed, flaw), marks }
}

fn trial(mut sheet: Sheet, supposed: Hint, steps: usize) -> Option<Flaw> {
    sheet.mark(&Marks::of(supposed));
    for _ in 0..=steps {
        match direct_deduction(&sheet, Difficulty::Medium) {
            Ok(deduction) => sheet.mark(&deduction?.marks),
            Err(flaw) => return Some(flaw),
        }
    }
    None
}

fn direct_deduction(sheet: &Sheet, level: Difficulty) -> Result<Option<Deduction>, Flaw> {
    sheet.check()?;
    match local_rules::deduce(sheet) {
        None if level > Difficulty::Easy => fleet_rules::deduce(sheet),
        deduction => Ok(deduction),
    }
}
