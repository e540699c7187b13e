//! Fischer clocks: each side has some time to begin with, and gains more with each move.

use std::time::Duration;

use crate::input::{Invalid, within};

/// A player spreads its time as if the game would always last this many more of its moves.
const MOVES_PLANNED_FOR: u32 = 40;

/// One side's clock, as it stands at the start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
}

impl Clock {
    /// A clock for a new game: from a second to an hour, and up to a minute more for each move.
    pub fn new(initial_ms: u64, increment_ms: u64) -> Result<Self, Invalid> {
        let initial_ms = within(initial_ms, 1000..=3_600_000, "/initial_ms")?;
        let increment_ms = within(increment_ms, 0..=60_000, "/increment_ms")?;
        Ok(Self {
            remaining: Duration::from_millis(initial_ms),
            increment: Duration::from_millis(increment_ms),
        })
    }

    /// Whether a turn this long loses on time. The increment is earned only by moving in time.
    pub fn has_run_out(self, spent: Duration) -> bool {
        spent > self.remaining
    }

    /// What it shows during a turn.
    pub fn after(self, spent: Duration) -> Self {
        Self { remaining: self.remaining.saturating_sub(spent), ..self }
    }

    pub fn with_increment_added(self) -> Self {
        Self { remaining: self.remaining + self.increment, ..self }
    }

    /// How long to think about one move, such that time is always left for the others.
    pub fn allowance(self) -> Duration {
        let share = self.remaining / MOVES_PLANNED_FOR + self.increment * 3 / 4;
        share.min(self.remaining / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_falls_only_once_the_time_is_passed() {
        let clock = Clock::new(1000, 60_000).unwrap();
        assert!(!clock.has_run_out(Duration::from_secs(1)));
        assert!(clock.has_run_out(Duration::from_micros(1_000_001)));
    }

    #[test]
    fn one_who_keeps_to_the_allowance_never_runs_out() {
        for (initial_ms, increment_ms) in [(1000, 0), (1000, 60_000), (3_600_000, 0)] {
            let mut clock = Clock::new(initial_ms, increment_ms).unwrap();
            for _ in 0..10_000 {
                assert!(!clock.has_run_out(2 * clock.allowance()));
                clock = clock.after(clock.allowance()).with_increment_added();
            }
        }
    }
}
