//! The checker's entry point, and what it finds.

use super::checker::{Checker, Effort, Witness};
use crate::games::penguins::rules::{Game, Property, Rules};
use crate::search::{Budget, Stopped};

/// What a check found: that the property holds, a counterexample, or neither if it was stopped.
#[derive(Clone, Debug)]
pub struct Finding {
    refutation: Result<Option<Counterexample>, Stopped>,
    pub(crate) effort: Effort,
}

/// A game that breaks a property.
#[derive(Clone, Debug)]
pub struct Counterexample {
    game: Game,
    penguin: Option<usize>,
    loop_from: Option<usize>,
}

/// Proves that every game under `rules` has the property, or finds one that does not.
pub fn check(rules: &Rules, property: Property, budget: &Budget) -> Finding {
    check_reporting(rules, property, budget, &|_| ())
}

pub(crate) fn check_reporting(
    rules: &Rules,
    property: Property,
    budget: &Budget,
    report: &dyn Fn(Effort),
) -> Finding {
    let mut checker = Checker::new(rules, budget, report);
    let counterexample = |Witness { turns, loop_from }| {
        let game = Game::from_legal(*rules, turns);
        let penguin = property.invariant().and_then(|claim| claim.culprit(rules, game.state()));
        Counterexample { game, penguin, loop_from }
    };
    let refutation = checker.refute(property).map(|witness| witness.map(counterexample));
    Finding { refutation, effort: checker.effort }
}

impl Finding {
    /// It is proved that every game has the property. False says nothing without a counterexample.
    pub fn holds(&self) -> bool {
        matches!(self.refutation, Ok(None))
    }

    /// A game that breaks the property, if one was found.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.refutation.as_ref().ok()?.as_ref()
    }

    /// Why the property was neither proved nor refuted, if it was not.
    pub fn stopped(&self) -> Option<Stopped> {
        self.refutation.as_ref().err().copied()
    }

    /// It is proved that no counterexample has this many turns or fewer. `None` if there is none
    /// of any length.
    pub fn safe_turns(&self) -> Option<usize> {
        (!self.holds()).then_some(self.effort.safe_turns)
    }
}

impl Counterexample {
    /// The game. For a property of single states, no shorter game breaks it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For a property of single states, a penguin that breaks it at the game's end.
    pub fn penguin(&self) -> Option<usize> {
        self.penguin
    }

    /// For [`Property::GameEnds`]: the game was already in its last state after this many turns, so
    /// the turns since then can be repeated for ever.
    pub fn loop_from(&self) -> Option<usize> {
        self.loop_from
    }
}
