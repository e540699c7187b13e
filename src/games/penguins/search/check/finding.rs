//! The checker's entry point, and what it finds.

use std::sync::Arc;

use super::checker::{Checker, Effort};
use crate::games::penguins::rules::{
    Claim, Expression, Game, Mode, Penguin, Property, Quantifier, Rules, State,
};
use crate::games::penguins::search::formula::Terms;
use crate::search::{Budget, Stopped};

/// What a check found: that the claim holds, that it does not, or neither if it was stopped.
#[derive(Clone, Debug)]
pub struct Finding {
    mode: Mode,
    /// The game that settles the claim, or `None` if it is proved that there is none.
    outcome: Result<Option<Counterexample>, Stopped>,
    pub(crate) effort: Effort,
    /// After a proof by induction, each seat's closed set of states.
    pub(crate) invariant: Option<Vec<Vec<Penguin>>>,
}

/// A game that breaks a claim.
#[derive(Clone, Debug)]
pub struct Counterexample {
    game: Game,
    penguin: Option<usize>,
    loop_from: Option<usize>,
}

/// Anything that can be checked.
pub(crate) enum Question {
    Claim(Claim),
    GameEnds(Rules),
}

impl Question {
    pub fn of_property(rules: &Rules, property: Property) -> Self {
        Claim::of_property(rules, property).map_or(Self::GameEnds(*rules), Self::Claim)
    }

    pub fn rules(&self) -> &Rules {
        match self {
            Self::Claim(claim) => &claim.rules,
            Self::GameEnds(rules) => rules,
        }
    }
}

/// Proves that every game under `rules` has the property, or finds one that does not.
pub fn check(rules: &Rules, property: Property, budget: &Budget) -> Finding {
    check_reporting(&Question::of_property(rules, property), budget, &|_| ())
}

/// Proves or refutes a claim of your own, with a shortest game if one game can settle it.
pub fn check_claim(claim: &Claim, budget: &Budget) -> Finding {
    check_reporting(&Question::Claim(claim.clone()), budget, &|_| ())
}

pub(crate) fn check_reporting(
    question: &Question,
    budget: &Budget,
    report: &dyn Fn(Effort),
) -> Finding {
    let rules = *question.rules();
    let mut checker = Checker::new(Arc::new(rules), budget, report);
    let (mode, outcome) = match question {
        Question::Claim(claim) => (claim.mode, settle(claim, &mut checker, budget)),
        Question::GameEnds(_) => {
            let endless = |(turns, loop_from)| Counterexample {
                game: Game::from_legal(rules, turns),
                penguin: None,
                loop_from: Some(loop_from),
            };
            (Mode::Always, checker.find_endless_game().map(|found| found.map(endless)))
        }
    };
    Finding { mode, outcome, effort: checker.effort, invariant: checker.invariant }
}

fn settle(
    claim: &Claim,
    checker: &mut Checker,
    budget: &Budget,
) -> Result<Option<Counterexample>, Stopped> {
    let Some(turns) = checker.reach(&claim.goal())? else { return Ok(None) };
    let game = Game::from_legal(claim.rules, turns);
    let penguin = culprit(claim, game.state(), budget)?;
    Ok(Some(Counterexample { game, penguin, loop_from: None }))
}

/// For a statement of the form `all(p: …)`, the first seat that it is false of.
fn culprit(claim: &Claim, state: &State, budget: &Budget) -> Result<Option<usize>, Stopped> {
    let Expression::Quantified(each) = &claim.statement else { return Ok(None) };
    if each.quantifier != Quantifier::All || each.names != 1 {
        return Ok(None);
    }
    let mut terms = Terms::new(&claim.rules, budget);
    for seat in claim.rules.seats() {
        let instance = terms.ground(&each.body, &[seat])?;
        if !terms.is_true_of(instance, state) {
            return Ok(Some(seat));
        }
    }
    Ok(None)
}

impl Finding {
    /// It is proved that the claim is true. False says nothing if the check was
    /// [`stopped`](Self::stopped).
    pub fn holds(&self) -> bool {
        let needs_a_game = self.mode == Mode::Reachable;
        self.outcome.as_ref().is_ok_and(|game| game.is_some() == needs_a_game)
    }

    /// A game that breaks a property or a [`Claim::always`], if one was found.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.game_for(Mode::Always)
    }

    /// A shortest game that bears out a [`Claim::reachable`], if one was found.
    pub fn witness(&self) -> Option<&Game> {
        self.game_for(Mode::Reachable).map(Counterexample::game)
    }

    /// Why the claim was neither proved nor refuted, if it was not.
    pub fn stopped(&self) -> Option<Stopped> {
        self.outcome.as_ref().err().copied()
    }

    /// It is proved that no counterexample or witness has this many turns or fewer. `None` if there
    /// is none of any length.
    pub fn safe_turns(&self) -> Option<usize> {
        (!matches!(self.outcome, Ok(None))).then_some(self.effort.safe_turns)
    }

    fn game_for(&self, mode: Mode) -> Option<&Counterexample> {
        self.outcome.as_ref().ok()?.as_ref().filter(|_| self.mode == mode)
    }
}

impl Counterexample {
    /// The game. For a claim about single states, no shorter game breaks it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For a claim that says one thing of every penguin, one that breaks it at the game's end.
    pub fn penguin(&self) -> Option<usize> {
        self.penguin
    }

    /// For [`Property::GameEnds`]: the game was already in its last state after this many turns, so
    /// the turns since then can be repeated for ever.
    pub fn loop_from(&self) -> Option<usize> {
        self.loop_from
    }
}
