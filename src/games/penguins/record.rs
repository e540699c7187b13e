//! A game as it is sent: the choices, what came of them, and the state after each turn.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rules::{Cards, Cell, Choice, Direction, Penguin, Rulebook, Rules, State, Status, Turn};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsGame)]
pub(crate) struct Record {
    /// The state before the first turn.
    pub start: Snapshot,
    /// For each turn, one choice for each penguin.
    pub turns: Vec<Vec<Choice>>,
    /// For each turn, what each penguin did.
    pub actions: Vec<Vec<Action>>,
    /// The state after each turn.
    pub states: Vec<Snapshot>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsState)]
pub(crate) struct Snapshot {
    pub penguins: Vec<Player>,
    pub status: Status,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsPenguin)]
pub(crate) struct Player {
    /// Null while it is off the board.
    pub cell: Option<Cell>,
    pub facing: Direction,
    pub health: i8,
    pub points: u8,
    pub stunned: bool,
    pub cards: Cards,
}

/// The middle of a turn, which the states on either side do not show.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsAction)]
pub(crate) struct Action {
    /// Where it stood after moving; null if it was off the board.
    pub cell: Option<Cell>,
    /// It shared that cell, and so could not throw.
    pub collided: bool,
    /// The cells that its ball passed, in order.
    pub ball: Vec<Cell>,
    /// The penguins that its ball hit.
    pub hit: Vec<usize>,
}

impl Record {
    /// `turns` must be a legal game.
    pub fn of(rules: &Rules, turns: &[Turn]) -> Self {
        let start = State::start(rules);
        let states = rules.replay(turns).expect("it is legal");
        let before = [&start].into_iter().chain(&states);
        Self {
            start: Snapshot::of(rules, &start),
            turns: turns.iter().map(|turn| turn[rules.seats()].to_vec()).collect(),
            actions: before.zip(turns).map(|(state, turn)| actions(rules, state, turn)).collect(),
            states: states.iter().map(|state| Snapshot::of(rules, state)).collect(),
        }
    }
}

impl Snapshot {
    fn of(rules: &Rules, state: &State) -> Self {
        let player = |seat: usize| {
            let Penguin { cell, facing, health, stunned, cards } = state.penguins[seat];
            Player { cell, facing, health, points: state.points[seat], stunned, cards }
        };
        Self { penguins: rules.seats().map(player).collect(), status: state.status(rules) }
    }
}

fn actions(rules: &Rules, state: &State, turn: &Turn) -> Vec<Action> {
    let melee = rules.melee(state, turn).expect("it is legal");
    let action = |seat: usize| Action {
        cell: melee.penguins[seat].cell,
        collided: melee.crowd(seat) > 0,
        ball: melee.flight(seat, turn[seat].throw).collect(),
        hit: melee.targets(seat, turn[seat].throw).collect(),
    };
    rules.seats().map(action).collect()
}
