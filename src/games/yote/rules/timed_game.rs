//! A game under clocks, which can also be lost on time or resigned.
//!
//! It reads no clock itself: whoever holds it says how long the current turn has lasted.

use std::time::Duration;

use super::clock::Clock;
use super::colour::Colour;
use super::game::{Game, MAX_MOVES};
use super::moves::Move;
use super::outcome::{Outcome, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimedGame {
    pub game: Game,
    /// The moves made so far.
    pub plies: usize,
    /// O's and then X's.
    pub clocks: [Clock; 2],
    pub outcome: Option<Outcome>,
}

impl TimedGame {
    pub fn new(game: Game, clock: Clock) -> Self {
        Self { game, plies: 0, clocks: [clock; 2], outcome: game.outcome() }
    }

    pub fn movers_clock(&self) -> Clock {
        self.clocks[self.game.turn() as usize]
    }

    /// With the mover's clock run down by a turn this long.
    pub fn charged(mut self, spent: Duration) -> Self {
        self.clocks[self.game.turn() as usize] = self.movers_clock().after(spent);
        self
    }

    /// The end of the game, if a turn this long has lost it.
    pub fn flagged(self, spent: Duration) -> Option<Self> {
        let has_lost = self.outcome.is_none() && self.movers_clock().has_run_out(spent);
        has_lost.then(|| self.charged(spent).lost_by(self.game.turn(), Reason::Time))
    }

    /// After a move that is legal, and was made in time.
    pub fn after(self, played: Move, spent: Duration) -> Self {
        let mut clocks = self.clocks;
        clocks[self.game.turn() as usize] = self.movers_clock().after(spent).with_increment_added();
        let game = self.game.after(&played.bits);
        let plies = self.plies + 1;
        let too_long = (plies >= MAX_MOVES).then_some(Outcome::AT_MOVE_LIMIT);
        Self { game, plies, clocks, outcome: game.outcome().or(too_long) }
    }

    /// Either side may resign, whoever is to move.
    pub fn resigned_by(self, loser: Colour, spent: Duration) -> Self {
        self.charged(spent).lost_by(loser, Reason::Resignation)
    }

    fn lost_by(self, loser: Colour, reason: Reason) -> Self {
        Self { outcome: Some(Outcome { winner: Some(loser.other()), reason }), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::rules::Rules;

    fn start() -> TimedGame {
        TimedGame::new(Game::new(Rules::STANDARD), Clock::new(1000, 200).unwrap())
    }

    fn play(timed: TimedGame, written: &str, spent_ms: u64) -> TimedGame {
        timed.after(timed.game.read_move(written).unwrap(), Duration::from_millis(spent_ms))
    }

    fn remaining_ms(timed: TimedGame) -> [u128; 2] {
        timed.clocks.map(|clock| clock.remaining.as_millis())
    }

    #[test]
    fn a_move_is_charged_to_its_mover_and_earns_the_increment() {
        let timed = play(start(), "c3", 400);
        assert_eq!(remaining_ms(timed), [800, 1000]);
        assert_eq!(remaining_ms(play(timed, "a1", 1000)), [800, 200]);
    }

    #[test]
    fn only_the_mover_can_lose_on_time_and_only_once() {
        let timed = play(start(), "c3", 900);
        assert_eq!(timed.flagged(Duration::from_millis(1000)), None);

        let lost = timed.flagged(Duration::from_millis(1001)).unwrap();
        assert_eq!(lost.outcome, Some(Outcome { winner: Some(Colour::O), reason: Reason::Time }));
        assert_eq!(remaining_ms(lost), [300, 0]);
        assert_eq!(lost.flagged(Duration::MAX), None);
    }

    #[test]
    fn the_side_that_waits_may_resign() {
        let resigned = start().resigned_by(Colour::X, Duration::from_millis(100));
        let outcome = Outcome { winner: Some(Colour::O), reason: Reason::Resignation };
        assert_eq!((resigned.outcome, remaining_ms(resigned)), (Some(outcome), [900, 1000]));
    }

    #[test]
    fn a_game_is_drawn_before_it_is_too_long_to_replay() {
        let timed = play(TimedGame { plies: MAX_MOVES - 2, ..start() }, "c3", 0);
        assert_eq!(timed.outcome, None);
        assert_eq!(play(timed, "a1", 0).outcome, Some(Outcome::AT_MOVE_LIMIT));
    }
}
