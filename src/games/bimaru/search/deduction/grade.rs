//! Grading a puzzle, by working through it as a person would.

use std::collections::BTreeMap;

use super::difficulty::Difficulty;
use super::marks::Marks;
use super::rule::Rule;
use super::sheet::Sheet;
use super::solver::direct_deduction;
use super::trial::Trial;
use crate::games::bimaru::rules::{Grid, Puzzle};
use crate::search::{Budget, Stopped};

/// What a trial adds in place of its chain's points, if it takes trials within trials.
const POINTS_OF_A_SEARCH: u32 = 100;

/// How hard a puzzle with one solution is for a person.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    score: u32,
    steps: BTreeMap<Rule, usize>,
}

impl Grade {
    /// That of the hardest rule that it needs.
    pub fn difficulty(&self) -> Difficulty {
        self.steps.keys().map(|rule| rule.difficulty()).max().unwrap_or(Difficulty::Easy)
    }

    /// It rises with a person's effort: the points of all its steps, which
    /// `docs/bimaru-editing.md` lists.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The rules that it needs, simplest first, each with its number of steps.
    pub fn steps(&self) -> impl Iterator<Item = (Rule, usize)> {
        self.steps.iter().map(|(rule, steps)| (*rule, *steps))
    }

    /// Takes the simplest step each time. The puzzle is plain, and has only this solution.
    pub(crate) fn of(puzzle: &Puzzle, solution: &Grid, budget: &Budget) -> Result<Self, Stopped> {
        let mut grade = Self::default();
        let mut sheet = Sheet::new(puzzle);
        while !sheet.is_complete() {
            budget.check()?;
            let marks = match direct_deduction(&sheet, Difficulty::Medium) {
                Ok(Some(step)) => {
                    grade.add(step.reason.rule(), 0);
                    step.marks
                }
                _ => grade.add_trial(&sheet, solution, budget)?,
            };
            sheet.mark(&marks);
        }
        Ok(grade)
    }

    fn add_trial(
        &mut self,
        sheet: &Sheet,
        solution: &Grid,
        budget: &Budget,
    ) -> Result<Marks, Stopped> {
        if let Some(trial) = Trial::find(sheet, solution, budget)? {
            self.add(Rule::Trial, trial.chain.iter().map(|link| link.reason.rule().points()).sum());
            return Ok(trial.marks());
        }
        // There is one solution, so a search would refute anything else.
        self.add(Rule::Trial, POINTS_OF_A_SEARCH);
        Ok(Trial::by_search(sheet.doubts(solution)[0]).marks())
    }

    fn add(&mut self, rule: Rule, further_points: u32) {
        *self.steps.entry(rule).or_default() += 1;
        self.score += rule.points() + further_points;
    }
}
