//! A game from its start: the turns so far, and the state after each.

use fastrand::Rng;

use super::board::Cell;
use super::choice::{Choice, Turn};
use super::penguin::Penguin;
use super::settings::Rules;
use super::state::{State, Status};
use super::turn::{IllegalChoice, Rulebook};
use crate::input::{Invalid, within};

/// A legal game. It prints as each turn in words, with the board after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    turns: Vec<Turn>,
    /// The start, and the state after each turn.
    states: Vec<State>,
}

/// What a penguin did in the middle of a turn, which the states on either side do not show.
pub(crate) struct Action {
    /// Where it stood after moving, unless it was off the board.
    pub cell: Option<Cell>,
    pub collided: bool,
    /// The cells that its ball passed, in order.
    pub ball: Vec<Cell>,
    /// The seats of those whom its ball hit.
    pub hit: Vec<usize>,
}

impl Game {
    /// A game in which no turn has been played.
    pub fn new(rules: Rules) -> Self {
        Self { rules, turns: Vec::new(), states: vec![State::start(&rules)] }
    }

    /// A game of random turns, as many as `length` unless it ends sooner. A seed repeats a game.
    pub fn random(rules: Rules, length: usize, seed: u64) -> Self {
        let (turns, _) = rules.random_game(length, &mut Rng::with_seed(seed));
        Self::from_legal(rules, turns)
    }

    pub(crate) fn from_legal(rules: Rules, turns: Vec<Turn>) -> Self {
        let mut states = vec![State::start(&rules)];
        states.extend(rules.replay(&turns).expect("the turns are legal"));
        Self { rules, turns, states }
    }

    /// Plays a turn, from one choice for each penguin.
    ///
    /// # Errors
    ///
    /// If the game is over, the number of choices is wrong, or a choice is not legal. The game is
    /// then unchanged.
    pub fn play(&mut self, choices: &[Choice]) -> Result<(), Invalid> {
        if self.status() != Status::Playing {
            let detail = format!("the game was {} before this turn", self.status());
            return Err(Invalid::new("game-over", detail));
        }
        let turn = self.whole_turn(choices)?;
        let next = self.rules.play(self.state(), &turn).map_err(|IllegalChoice { seat }| {
            let detail = format!(
                "penguin {seat} is off the board, where the original rules do not let it play snowshoes"
            );
            Invalid::new("illegal-move", detail).at(format!("/{seat}/card"))
        })?;
        self.turns.push(turn);
        self.states.push(next);
        Ok(())
    }

    /// The choices, with the seats that are not in the game left idle.
    fn whole_turn(&self, choices: &[Choice]) -> Result<Turn, Invalid> {
        let wanted = self.rules.penguins;
        let got = choices.len();
        if got != wanted {
            let detail =
                format!("a turn has one choice for each of the {wanted} penguins, not {got}");
            return Err(Invalid::new("invalid-value", detail));
        }
        let mut turn = Choice::idle_turn();
        for (seat, &choice) in choices.iter().enumerate() {
            within(choice.distance, 0..=Choice::MAX_DISTANCE, &format!("/{seat}/distance"))?;
            turn[seat] = choice;
        }
        Ok(turn)
    }

    /// The turns so far, each with one choice for each penguin.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = &[Choice]> {
        self.turns.iter().map(|turn| &turn[self.rules.seats()])
    }

    /// The penguins as they stand now.
    pub fn penguins(&self) -> &[Penguin] {
        &self.state().penguins[self.rules.seats()]
    }

    /// Each penguin's points.
    pub fn points(&self) -> &[u8] {
        &self.state().points[self.rules.seats()]
    }

    /// Whether the game goes on. If it is won, the winner is the penguin with the most points.
    pub fn status(&self) -> Status {
        self.state().status(&self.rules)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The start, and the state after each turn.
    pub(crate) fn states(&self) -> &[State] {
        &self.states
    }

    pub(crate) fn state(&self) -> &State {
        &self.states[self.turns.len()]
    }

    /// What each penguin did in the turn with this index.
    pub(crate) fn actions(&self, index: usize) -> Vec<Action> {
        let turn = &self.turns[index];
        let walked = self.rules.walk_all(&self.states[index], turn).expect("the turn is legal");
        let melee = self.rules.melee(walked);
        let action = |seat: usize| Action {
            cell: melee.penguins[seat].cell,
            collided: melee.crowd(seat) > 0,
            ball: melee.flight(seat, turn[seat].throw).collect(),
            hit: melee.targets(seat, turn[seat].throw).collect(),
        };
        self.rules.seats().map(action).collect()
    }
}
