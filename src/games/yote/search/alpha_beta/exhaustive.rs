//! An exhaustive AND/OR search, which finds how long a forced result takes.
//!
//! It asks only whether a goal can be forced within some plies, so it needs no estimates, and it
//! skips a move only when another has already reached the goal.

use std::cmp::Ordering;

use super::move_ordering::{MAX_PLY, MoveClass};
use super::searcher::{Halt, Searcher};
use super::transposition_table::{self, Bound, Entry};
use crate::games::yote::rules::{BitMove, Grid, Position};
use crate::games::yote::search::endgames::{Forced, Verdict};

/// Keeps this search's keys apart from those of the selective search.
const EXHAUSTIVE_SALT: u32 = 1 << 31;

/// What the player to move wants of the next few plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Win,
    /// Not to lose.
    Survive,
}

impl Goal {
    /// The opponent's goal: exactly one of the two is reached.
    fn opposed(self) -> Self {
        match self {
            Self::Win => Self::Survive,
            Self::Survive => Self::Win,
        }
    }

    fn is_met_by(self, result: Ordering) -> bool {
        if self == Self::Win { result.is_gt() } else { result.is_ge() }
    }

    /// `None` if `plies` lies between the verdict's bounds.
    fn is_met_within(self, plies: u8, verdict: Verdict) -> Option<bool> {
        let result = match verdict {
            Verdict::Forced(Forced { mover_wins, at_least, at_most }) if at_least <= plies => {
                let result = if mover_wins { Ordering::Greater } else { Ordering::Less };
                if plies < at_most && self.is_met_by(result) != self.is_met_by(Ordering::Equal) {
                    return None;
                }
                result
            }
            _ => Ordering::Equal,
        };
        Some(self.is_met_by(result))
    }
}

impl<G: Grid> Searcher<'_, G> {
    /// The index of the first of `moves` that reaches the goal within `plies`.
    pub fn first_to_reach(
        &mut self,
        position: &Position<G::Set>,
        moves: impl IntoIterator<Item = BitMove<G::Set>>,
        goal: Goal,
        plies: u8,
    ) -> Result<Option<usize>, Halt> {
        for (index, played) in moves.into_iter().enumerate() {
            if !self.reaches(&position.after(&played), goal.opposed(), plies - 1)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Best play from `first` on, in a game that is known to last exactly `plies`.
    pub fn proved_line(
        &mut self,
        start: &Position<G::Set>,
        first: BitMove<G::Set>,
        mut winning: bool,
        plies: u8,
    ) -> Result<Vec<BitMove<G::Set>>, Halt> {
        let mut line = vec![first];
        let mut position = start.after(&first);
        for left in (1..plies).rev() {
            if position.ending(self.grid, self.rules).is_some() {
                break;
            }
            winning = !winning;
            let moves = self.list(&position).moves;
            // The winner keeps its win on time, and the loser holds out until the last ply.
            let index = match (winning, left) {
                (true, _) => self.first_to_reach(&position, moves.clone(), Goal::Win, left)?,
                (false, 1) => Some(0),
                _ => self.first_to_reach(&position, moves.clone(), Goal::Survive, left - 1)?,
            };
            let Some(index) = index else { break };
            position = position.after(&moves[index]);
            line.push(moves[index]);
        }
        Ok(line)
    }

    /// Where moves had to be left out, the answer errs towards survival: a win is always real.
    fn reaches(
        &mut self,
        position: &Position<G::Set>,
        goal: Goal,
        plies: u8,
    ) -> Result<bool, Halt> {
        self.tick()?;
        if let Some(ending) = position.ending(self.grid, self.rules) {
            return Ok(goal.is_met_by(ending.result));
        }
        if plies == 0 {
            return Ok(goal == Goal::Survive);
        }
        if let Some(met) = self.look_up(position).and_then(|found| goal.is_met_within(plies, found))
        {
            return Ok(met);
        }
        let quiet_left = self.rules.quiet_plies_left(position.quiet).min(u32::from(plies) + 1);
        let salt = EXHAUSTIVE_SALT | quiet_left << 16 | u32::from(plies) << 8 | goal as u32;
        let key = transposition_table::key(position, salt);
        if let Some(entry) = self.table.get(key) {
            return Ok(entry.bound == Bound::AtLeast);
        }
        let hint = self.table.get(self.key(position)).unwrap_or_default().hint;
        let ply = plies % MAX_PLY;
        let mut frame = self.stack.open(self.moves(position), MoveClass::Exposed, hint, ply);
        let mut reached = goal == Goal::Survive && !frame.complete;
        while !reached && let Some(next) = self.stack.next(&mut frame, self.moves(position)) {
            reached = !self.reaches(&position.after(&next.played), goal.opposed(), plies - 1)?;
            if reached {
                self.stack.record_cutoff(&frame, &next.played, plies.into());
            }
        }
        self.stack.close(&frame);
        let bound = if reached { Bound::AtLeast } else { Bound::AtMost };
        self.table.put(Entry { key, depth: plies, bound, ..Entry::default() });
        Ok(reached)
    }
}
