//! A step as a player is told it.

use std::fmt::{self, Display};

use super::grounds::Grounds;
use super::marks::Marks;
use super::rule::Rule;
use super::sheet::{Deduction, Sheet};
use super::trial::Trial;
use crate::games::bimaru::rules::{Hint, Numbering};

/// Cells that follow from what is known, by one rule. It prints as its explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    rule: Rule,
    explanation: String,
    cells: Vec<Hint>,
    because: Grounds,
    chain: Option<Vec<Step>>,
}

impl Step {
    /// The rule that it uses.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The cells to mark, in reading order: at least one, each a ship cell of unknown shape or
    /// water, and none hinted or marked yet.
    pub fn cells(&self) -> &[Hint] {
        &self.cells
    }

    /// What it reasons from.
    pub fn because(&self) -> &Grounds {
        &self.because
    }

    /// For a trial, the steps that would lead to a contradiction if its cell were otherwise. Their
    /// cells are only supposed. It is `None` for another rule, and for a trial that takes a search.
    pub fn chain(&self) -> Option<&[Step]> {
        self.chain.as_deref()
    }

    /// `sheet` is as it was before the step.
    pub(crate) fn of(deduction: &Deduction, sheet: &Sheet, names: Numbering) -> Self {
        Self {
            rule: deduction.reason.rule(),
            explanation: deduction.reason.sentence(names),
            cells: deduction.marks.hints(),
            because: Grounds::of_step(deduction, sheet),
            chain: None,
        }
    }

    pub(crate) fn of_trial(trial: &Trial, start: &Sheet, names: Numbering) -> Self {
        let mut sheet = start.clone();
        sheet.mark(&Marks::of(trial.supposed));
        let mut because = Grounds::of_cell(trial.supposed.cell());
        let mut chain = Vec::new();
        for deduction in &trial.chain {
            let link = Self::of(deduction, &sheet, names);
            because.add(&link.because);
            chain.push(link);
            sheet.mark(&deduction.marks);
        }
        if let Some(flaw) = trial.flaw {
            because.add_flaw(flaw, start, &sheet);
        }
        let chain = trial.flaw.map(|_| chain);
        let explanation = trial.explanation(names);
        Self { rule: Rule::Trial, explanation, cells: trial.marks().hints(), because, chain }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}
