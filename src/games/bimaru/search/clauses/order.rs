//! Which variable to decide next, and when to start over.

use super::Literal;

const GROUP: usize = 32;
const DECAY: f32 = 0.95;
const CONFLICTS_BETWEEN_RESTARTS: u64 = 60;

/// Prefers the variables most involved in recent conflicts.
///
/// Most variables come and go with every decision, so a heap would be forever rebuilt. Instead each
/// group of them has a ceiling on its open members' activity, tightened when it is consulted.
#[derive(Default)]
pub(super) struct Order {
    /// Positive floats as bits, which keep their order and compare faster.
    activity: Vec<i32>,
    ceilings: Vec<i32>,
    /// True for a variable that has ever been true, since a ship decides far more than water does.
    phase: Vec<Literal>,
    increment: f32,
}

impl Order {
    pub fn add(&mut self, priority: f32, guess: Literal) {
        self.activity.push((priority.to_bits() as i32).max(1));
        self.phase.push(guess);
        self.ceilings.resize(self.phase.len().div_ceil(GROUP), i32::MAX);
        self.increment = 1.0;
    }

    /// `holds` is by literal.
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

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > 1e20 {
            for activity in self.activity.iter_mut() {
                *activity = ((f32::from_bits(*activity as u32) * 1e-20).to_bits() as i32).max(1);
            }
            self.ceilings.fill(i32::MAX);
            self.increment *= 1e-20;
        }
    }
}

/// Intervals that follow Luby's sequence 1, 1, 2, 1, 1, 2, 4…, by Knuth's reluctant doubling.
#[derive(Default)]
pub(super) struct Restarts {
    round: u64,
    doublings: u32,
    conflicts: u64,
}

impl Restarts {
    /// Counts a conflict.
    pub fn is_due(&mut self) -> bool {
        self.conflicts += 1;
        let due = self.conflicts >= CONFLICTS_BETWEEN_RESTARTS << self.doublings;
        if due && self.doublings == self.round.trailing_ones() {
            *self = Self { round: self.round + 1, doublings: 0, conflicts: 0 };
        } else if due {
            *self = Self { doublings: self.doublings + 1, conflicts: 0, ..*self };
        }
        due
    }
}
