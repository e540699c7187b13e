//! A game as it is sent: the choices, what came of them, and the state after each turn.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::penguins::rules::{
    self, Cards, Cell, Choice, Direction, Game, Penguin, Rules, State, Status,
};
use crate::input::Invalid;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsGame)]
pub(super) struct Record {
    /// The state before the first turn.
    start: Snapshot,
    /// For each turn, one choice for each penguin.
    pub turns: Vec<Vec<Choice>>,
    /// For each turn, what each penguin did.
    actions: Vec<Vec<Action>>,
    /// The state after each turn.
    states: Vec<Snapshot>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsState)]
struct Snapshot {
    penguins: Vec<Player>,
    status: Status,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsPenguin)]
struct Player {
    /// Null while it is off the board.
    cell: Option<Cell>,
    facing: Direction,
    health: i8,
    points: u8,
    stunned: bool,
    cards: Cards,
}

/// The middle of a turn, which the states on either side do not show.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsAction)]
struct Action {
    /// Where it stood after moving; null if it was off the board.
    cell: Option<Cell>,
    /// It shared that cell, and so could not throw.
    collided: bool,
    /// The cells that its ball passed, in order.
    ball: Vec<Cell>,
    /// The penguins that its ball hit.
    hit: Vec<usize>,
}

impl Record {
    pub fn most_json_bytes(game: &Game) -> usize {
        /// A penguin's choice, its action without the ball's cells, and its state.
        const PENGUIN_BYTES: usize = 350;
        const CELL_BYTES: usize = r#"{"row":0,"column":0},"#.len();
        let rules = game.rules();
        let longest_flight = usize::from(rules.board.side) - 1;
        game.states().len() * rules.penguins * (PENGUIN_BYTES + longest_flight * CELL_BYTES)
    }

    pub fn of(game: &Game) -> Self {
        let snapshot = |state| Snapshot::of(game.rules(), state);
        let actions = |index| game.actions(index).into_iter().map(Action::from).collect();
        Self {
            start: snapshot(&game.states()[0]),
            turns: game.turns().map(<[Choice]>::to_vec).collect(),
            actions: (0..game.turns().len()).map(actions).collect(),
            states: game.states()[1..].iter().map(snapshot).collect(),
        }
    }
}

/// The game of these turns. A refusal points into `turns`.
pub(super) fn replay(rules: Rules, turns: &[Vec<Choice>]) -> Result<Game, Invalid> {
    let mut game = Game::new(rules);
    for (index, choices) in turns.iter().enumerate() {
        game.play(choices).map_err(|fault| fault.at(format!("/turns/{index}")))?;
    }
    Ok(game)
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

impl From<rules::Action> for Action {
    fn from(rules::Action { cell, collided, ball, hit }: rules::Action) -> Self {
        Self { cell, collided, ball, hit }
    }
}
