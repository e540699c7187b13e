//! VSIDS (variable state independent decaying sum), which picks the variable to decide next.
//!
//! Each variable has an activity, which is bumped when it takes part in a conflict and decays with
//! every conflict after. Deciding the most active one keeps the search where the trouble is.

use super::literal::Literal;

const GROUP: usize = 32;
const DECAY: f32 = 0.95;
/// Past this, all activities are scaled down together, before a float can overflow.
const RESCALE_ABOVE: f32 = 1e20;
const RESCALE_BY: f32 = 1e-20;

/// The variables' activities and saved phases.
///
/// Most variables come and go with every decision, so a heap would be forever rebuilt. Instead each
/// group of them has a ceiling on its open members' activity, tightened when it is consulted.
#[derive(Default)]
pub(super) struct Vsids {
    /// Positive floats as bits, which keep their order and compare faster.
    activity: Vec<i32>,
    ceilings: Vec<i32>,
    /// Phase saving, but one-sided: a variable that has ever been true is tried true, since a ship
    /// decides far more than water does.
    phase: Vec<Literal>,
    increment: f32,
}

impl Vsids {
    pub fn add(&mut self, priority: f32, guess: Literal) {
        self.activity.push((priority.to_bits() as i32).max(1));
        self.phase.push(guess);
        self.ceilings.resize(self.phase.len().div_ceil(GROUP), i32::MAX);
        self.increment = 1.0;
    }

    /// The most active open variable, in its saved phase. `holds` is by literal.
    pub fn next(&mut self, holds: &[bool]) -> Option<Literal> {
        loop {
            let ceiling = self.ceilings.iter().copied().max().filter(|ceiling| *ceiling > 0)?;
            let group = self.ceilings.iter().position(|other| *other == ceiling)?;
            let members = self.activity[group * GROUP..]
                .iter()
                .zip(holds[2 * group * GROUP..].as_chunks().0)
                .take(GROUP);
            let mut open =
                members.map(|(activity, [yes, no])| if yes | no { 0 } else { *activity });
            self.ceilings[group] = open.clone().fold(0, i32::max);
            if self.ceilings[group] == ceiling {
                return open
                    .position(|activity| activity == ceiling)
                    .map(|member| self.phase[group * GROUP + member]);
            }
        }
    }

    /// Notes that a literal no longer holds.
    #[inline(always)]
    pub fn release(&mut self, literal: Literal) {
        let variable = literal.variable();
        self.phase[variable] = self.phase[variable].min(literal);
        self.ceilings[variable / GROUP] =
            self.ceilings[variable / GROUP].max(self.activity[variable]);
    }

    /// Only for a variable that is set.
    pub fn bump(&mut self, variable: usize) {
        let activity = &mut self.activity[variable];
        *activity = (f32::from_bits(*activity as u32) + self.increment).to_bits() as i32;
    }

    /// Makes later bumps larger, which is the same as making every activity smaller.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            for activity in self.activity.iter_mut() {
                *activity =
                    ((f32::from_bits(*activity as u32) * RESCALE_BY).to_bits() as i32).max(1);
            }
            self.ceilings.fill(i32::MAX);
            self.increment *= RESCALE_BY;
        }
    }
}
