//! Luby restarts: when to undo every decision and start over, keeping what has been learnt.

const CONFLICTS_BETWEEN_RESTARTS: u64 = 60;

/// Intervals that follow Luby's sequence 1, 1, 2, 1, 1, 2, 4…, by Knuth's reluctant doubling.
#[derive(Default)]
pub(super) struct LubyRestarts {
    round: u64,
    doublings: u32,
    conflicts: u64,
}

impl LubyRestarts {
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
