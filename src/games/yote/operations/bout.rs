//! A game as the arena holds it. This is all that the arena knows of Yote.
//!
//! Each `spent` is how long the current turn has lasted.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::outcome::WireOutcome;
use super::state::{self, Setup};
use super::terms::Terms;
use crate::games::yote::rules::{Colour, TimedGame};
use crate::games::yote::search::{Level, Player, USUAL_MOVE_TIME};
use crate::games::yote::text::{is_same_move, write_record};
use crate::input::{Invalid, StringList};
use crate::search::Budget;

#[derive(Clone, Copy)]
pub(crate) struct Bout {
    terms: Terms,
    timed: TimedGame,
}

/// What changes in the course of a game. Databases hold its JSON, so that must stay readable.
#[derive(Serialize, Deserialize)]
pub(crate) struct BoutState {
    position: Setup,
    plies: usize,
    remaining_micros: [u64; 2],
    outcome: Option<WireOutcome>,
}

/// A move that was made, in its one spelling, and the game after it.
pub(crate) struct Moved {
    pub written: String,
    pub after: Bout,
}

impl Bout {
    /// In the order that they move.
    pub const SIDES: [Colour; 2] = [Colour::O, Colour::X];

    pub fn new(terms: Terms) -> Self {
        Self { terms, timed: terms.start() }
    }

    pub fn restore(terms: Terms, state: BoutState) -> Result<Self, Invalid> {
        let mut timed = terms.start();
        timed.game = state.position.to_game(*timed.game.rules())?;
        timed.plies = state.plies;
        timed.outcome = state.outcome.map(Into::into);
        for (clock, micros) in timed.clocks.iter_mut().zip(state.remaining_micros) {
            clock.remaining = Duration::from_micros(micros);
        }
        Ok(Self { terms, timed })
    }

    pub fn state(&self) -> BoutState {
        BoutState {
            position: self.position(),
            plies: self.plies(),
            remaining_micros: self.timed.clocks.map(|clock| clock.remaining.as_micros() as u64),
            outcome: self.outcome(),
        }
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub fn turn(&self) -> Colour {
        self.timed.game.turn()
    }

    pub fn plies(&self) -> usize {
        self.timed.plies
    }

    pub fn position(&self) -> Setup {
        Setup::of(&self.timed.game)
    }

    pub fn outcome(&self) -> Option<WireOutcome> {
        self.timed.outcome.map(Into::into)
    }

    /// `None` for a draw too.
    pub fn winner(&self) -> Option<Colour> {
        self.timed.outcome?.winner
    }

    /// Each side's time, in the order of [`SIDES`](Self::SIDES).
    pub fn remaining(&self, spent: Duration) -> [Duration; 2] {
        self.timed.charged(spent).clocks.map(|clock| clock.remaining)
    }

    /// The moves of the position, and whether there are more than those.
    pub fn legal_moves(&self) -> (StringList, bool) {
        state::legal_moves(&self.timed.game)
    }

    /// At least the length of those as JSON.
    pub fn legal_moves_bytes(&self) -> usize {
        state::legal_moves_bytes(&self.timed.game)
    }

    /// A text that `position` and `review` read, under a `heading` of one line.
    pub fn record<'a>(&self, heading: &str, moves: impl Iterator<Item = &'a str>) -> String {
        write_record(heading, self.timed.game.rules(), moves, self.timed.outcome)
    }

    /// Whether a player has `written` a move that was `made`, in any spelling.
    pub fn is_same_move(written: &str, made: &str) -> bool {
        is_same_move(written, made)
    }

    /// The flag is not looked at.
    pub fn play(self, written: &str, spent: Duration) -> Result<Moved, Invalid> {
        let played = self.timed.game.read_move(written)?;
        let timed = self.timed.after(played, spent);
        Ok(Moved { written: played.to_string(), after: Self { timed, ..self } })
    }

    /// The end of the game, if the mover has lost it on time.
    pub fn flagged(self, spent: Duration) -> Option<Self> {
        self.timed.flagged(spent).map(|timed| Self { timed, ..self })
    }

    pub fn resigned_by(self, loser: Colour, spent: Duration) -> Self {
        Self { timed: self.timed.resigned_by(loser, spent), ..self }
    }

    /// The move of a house level, which is charged for as long as it thinks. The game must go on.
    pub fn play_house(self, level: Level, seed: u64, budget: &Budget) -> Moved {
        let mut allowance = self.timed.movers_clock().allowance();
        if level == Level::FULL {
            // More time would make it stronger than its rating.
            allowance = allowance.min(USUAL_MOVE_TIME);
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        let player = Player::of_level(level);
        let (analysis, spent) =
            budget.timed(|| player.choose(&self.timed.game, &mut rng, &budget.slice(allowance)));
        let played = analysis.best().played();
        // Any overrun is a busy machine's doing.
        let timed = self.timed.after(played, spent.min(allowance));
        Moved { written: played.to_string(), after: Self { timed, ..self } }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::games::yote::testing::ample;

    fn start(clock: serde_json::Value) -> Bout {
        Bout::new(Terms::new(None, serde_json::from_value(clock).unwrap()).unwrap())
    }

    /// Stored games are read from this text, and paired by it.
    #[test]
    fn a_stored_game_keeps_its_spelling() {
        let terms = concat!(
            r#"{"rules":{"height":5,"width":6,"stones":12,"bonus":"required","#,
            r#""bonus_from_reserve":false,"multi_jump":false,"draw_at":3,"quiet_limit":100,"#,
            r#""quiet_result":"draw","blocked":"most_stones"},"#,
            r#""clock":{"initial_ms":60000,"increment_ms":500}}"#,
        );
        let state = concat!(
            r#"{"position":{"board":["......","......","..O...","......","......"],"#,
            r#""to_move":"X","reserve":{"O":11,"X":12},"quiet":0},"plies":1,"#,
            r#""remaining_micros":[60499000,59999000],"outcome":{"winner":"X","reason":"resignation"}}"#,
        );
        let spent = Duration::from_millis(1);
        let moved = start(json!(null)).play("@C3", spent).unwrap();
        let bout = moved.after.resigned_by(Colour::O, spent);
        assert_eq!(serde_json::to_string(&bout.terms()).unwrap(), terms);
        assert_eq!(serde_json::to_string(&bout.state()).unwrap(), state);

        let terms = serde_json::from_str(terms).unwrap();
        let state = serde_json::from_str(state).unwrap();
        assert_eq!(Bout::restore(terms, state).unwrap().timed, bout.timed);
    }

    #[test]
    fn the_house_has_time_left_after_a_game_on_the_shortest_clock() {
        let mut bout = start(json!({ "initial_ms": 1000, "increment_ms": 0 }));
        while bout.outcome().is_none() {
            bout = bout.play_house(Level::FULL, bout.plies() as u64, &ample()).after;
        }
        assert!(bout.remaining(Duration::ZERO).iter().all(|left| !left.is_zero()));
    }
}
