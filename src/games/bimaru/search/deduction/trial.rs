//! Trials: supposing a cell, and following the other rules to a contradiction.

use super::difficulty::Difficulty;
use super::marks::Marks;
use super::reason::Flaw;
use super::sheet::{Deduction, Sheet};
use super::solver::direct_deduction;
use crate::games::bimaru::rules::{Grid, Hint, Lines, Shape};
use crate::search::{Budget, Stopped};

/// Short trials come first, since a player has to follow them.
const LENGTHS: [usize; 3] = [3, 10, 40];

/// A supposition that is false.
pub(crate) struct Trial {
    pub supposed: Hint,
    /// The steps from it to the flaw.
    pub chain: Vec<Deduction>,
    /// `None` if no chain shows it, but only a search.
    pub flaw: Option<Flaw>,
}

/// How following a supposition ends.
enum End {
    Refuted(Trial),
    /// No rule applies, once these cells are marked.
    Stuck(Marks),
    TooLong,
}

impl Trial {
    /// For a supposition that a search has refuted.
    pub fn by_search(supposed: Hint) -> Self {
        Self { supposed, chain: Vec::new(), flaw: None }
    }

    /// The first of the shortest kind, on a sheet where no other rule applies.
    pub fn find(sheet: &Sheet, solution: &Grid, budget: &Budget) -> Result<Option<Self>, Stopped> {
        // What follows from a supposition that leads nowhere would lead nowhere itself.
        let mut harmless = Marks::default();
        for length in LENGTHS {
            for cell in sheet.unknown().cells() {
                let supposed = Hint::denying(solution, cell);
                if harmless.has(supposed) {
                    continue;
                }
                budget.check()?;
                match follow(sheet.clone(), supposed, length) {
                    End::Refuted(trial) => return trial.trimmed(sheet, budget).map(Some),
                    End::Stuck(marks) => harmless = harmless.union(marks),
                    End::TooLong => {}
                }
            }
        }
        Ok(None)
    }

    /// What it proves.
    pub fn marks(&self) -> Marks {
        let cell = [self.supposed.cell()];
        if self.supposed.shape == Shape::Water { Marks::ships(cell) } else { Marks::water(cell) }
    }

    /// Drops the steps that the flaw does not need, by following the supposition again without
    /// each one's cells.
    fn trimmed(mut self, sheet: &Sheet, budget: &Budget) -> Result<Self, Stopped> {
        let steps: Vec<Lines> = self.chain.iter().map(|step| step.marks.cells()).collect();
        for dropped in steps.into_iter().rev() {
            budget.check()?;
            let marks = self.chain.iter().map(|step| step.marks);
            let used = marks.fold(Marks::default(), Marks::union).cells();
            let mut sheet = sheet.clone();
            sheet.markable = std::array::from_fn(|row| used[row] & !dropped[row]);
            if let End::Refuted(shorter) = follow(sheet, self.supposed, self.chain.len()) {
                self = shorter;
            }
        }
        Ok(self)
    }
}

fn follow(mut sheet: Sheet, supposed: Hint, most_steps: usize) -> End {
    sheet.mark(&Marks::of(supposed));
    let mut chain = Vec::new();
    while chain.len() <= most_steps {
        match direct_deduction(&sheet, Difficulty::Medium) {
            Ok(Some(step)) => {
                sheet.mark(&step.marks);
                chain.push(step);
            }
            Ok(None) => return End::Stuck(sheet.marks()),
            Err(flaw) => return End::Refuted(Trial { supposed, chain, flaw: Some(flaw) }),
        }
    }
    End::TooLong
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::search::deduction::solver::worked;
    use crate::games::bimaru::testing::{ample, solved_puzzles};

    #[test]
    fn a_supposition_is_false_and_its_chain_alone_shows_the_flaw() {
        let mut trials = 0;
        for (puzzle, solutions) in solved_puzzles(150).into_iter().filter(|it| !it.1.is_empty()) {
            let sheet = worked(&puzzle, Difficulty::Medium, &ample()).unwrap();
            let Some(trial) = Trial::find(&sheet, &solutions[0], &ample()).unwrap() else {
                continue;
            };
            assert!(solutions.iter().all(|grid| !trial.supposed.is_met_by(grid)), "{puzzle:?}");

            let mut replayed = sheet.clone();
            replayed.mark(&Marks::of(trial.supposed));
            trial.chain.iter().for_each(|step| replayed.mark(&step.marks));
            replayed.markable = Lines::default();
            assert!(direct_deduction(&replayed, Difficulty::Medium).is_err(), "{puzzle:?}");
            trials += 1;
        }
        assert!(trials > 20, "{trials}");
    }
}
