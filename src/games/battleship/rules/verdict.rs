//! Checking the record of a game.

use super::game::Game;
use super::raw::{RawShip, RawShot, to_raw};
use super::rule_set::Rules;
use super::ship::Ship;
use super::shot::Shot;
use super::violation::Violation;

/// What a referee makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    violations: Vec<Violation>,
    finished: bool,
    shots: Vec<Shot>,
}

impl Verdict {
    pub(crate) fn on(game: Game, violations: Vec<Violation>) -> Self {
        Self { violations, finished: game.is_over(), shots: game.shots }
    }

    /// All that is wrong: nothing, if the game keeps to the rules.
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// Whether every ship cell is hit. A game that stops short of that may still be valid.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The legal strikes, with their true results.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }
}

/// Checks a layout and the shots at it, and works out the results that the shots leave out. An
/// illegal shot is skipped, and the check goes on.
pub fn verify(rules: &Rules, ships: &[Ship], shots: &[Shot]) -> Verdict {
    verify_raw(rules, &to_raw(ships), &to_raw(shots))
}

pub(crate) fn verify_raw(rules: &Rules, ships: &[RawShip], shots: &[RawShot]) -> Verdict {
    let (mut game, mut violations) = Game::set_up(rules, ships);
    violations.extend(game.play_all(shots));
    Verdict::on(game, violations)
}
