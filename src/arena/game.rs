//! A stored game, and what follows from it. Nothing here reaches the database.

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::limits::{FLAG_GRACE, HOUSE_TAKEOVER, LONGEST_WAIT_FOR_OPPONENT};
use crate::games::{Bout, Level, Moved, Side};
use crate::glicko;
use crate::jobs::Refusal;
use crate::rejection::Rejection;
use crate::store::{
    Change, ClockReading, Contestant, GameResult, GameRow, GameStatus, Json, Micros, Sighting, Time,
};

#[derive(Clone)]
pub(crate) struct Game {
    pub row: Arc<GameRow>,
    pub bout: Bout,
    clock: ClockReading,
}

impl TryFrom<Sighting> for Game {
    type Error = Rejection;

    fn try_from(Sighting { row, clock }: Sighting) -> Result<Self, Rejection> {
        let bout = Bout::restore(read_stored(&row.terms)?, read_stored(&row.state)?);
        Ok(Self { row, bout: bout.map_err(unreadable)?, clock })
    }
}

pub(super) fn read_stored<T: DeserializeOwned>(json: &Json) -> Result<T, Rejection> {
    serde_json::from_str(json.get()).map_err(unreadable)
}

fn unreadable(error: impl ToString) -> Rejection {
    Refusal::Unreadable(error.to_string()).into()
}

/// The level that is to move, if it is the house's turn.
fn house_to_move(row: &GameRow, bout: &Bout) -> Option<Level> {
    let mover = row.players()[bout.turn() as usize].filter(|_| row.status == GameStatus::Playing);
    mover.and_then(Level::named)
}

/// How long from the start of a turn until a server must step in.
pub(super) fn due_in(row: &GameRow, bout: &Bout) -> Duration {
    match row.status {
        GameStatus::Waiting => LONGEST_WAIT_FOR_OPPONENT,
        _ if house_to_move(row, bout).is_some() => HOUSE_TAKEOVER,
        _ => bout.remaining(Duration::ZERO)[bout.turn() as usize] + FLAG_GRACE,
    }
}

impl Game {
    pub fn is_playing(&self) -> bool {
        self.row.status == GameStatus::Playing
    }

    /// Each side's time as of now.
    pub fn remaining(&self) -> [Duration; 2] {
        self.bout.remaining(self.spent_by(Instant::now()))
    }

    /// The game as text that can be reviewed.
    pub fn record(&self) -> String {
        let [first, second] = Bout::SIDES.map(|side| match self.row.players()[side as usize] {
            // Quoted so, no name can end the line.
            Some(name) => format!("{name:?} ({side})"),
            None => "nobody".to_owned(),
        });
        let heading = format!("{first} against {second}, {}", self.row.created_at);
        self.bout.record(&heading, self.row.moves())
    }

    pub(super) fn house_to_move(&self) -> Option<Level> {
        house_to_move(&self.row, &self.bout)
    }

    /// What the mover is charged for the turn up to a moment. The house is charged only for its
    /// thinking, since any other delay is ours.
    pub(super) fn spent_by(&self, moment: Instant) -> Duration {
        if !self.is_playing() || self.house_to_move().is_some() {
            return Duration::ZERO;
        }
        Micros(self.clock.time_of(moment).0 - self.row.turn_began_at.0).into()
    }

    pub(super) fn is_overdue(&self) -> bool {
        !self.row.status.is_over() && self.row.due_at <= self.now()
    }

    fn now(&self) -> Time {
        self.clock.time_of(Instant::now())
    }

    pub(super) fn side_of(&self, seat: &str) -> Result<Side, Rejection> {
        let holds = |side: &Side| self.row.seats()[*side as usize].is_some_and(|own| own.is(seat));
        Bout::SIDES.into_iter().find(holds).ok_or_else(|| {
            let detail = "this is not a seat of this game; send the one that came with the game";
            Rejection::forbidden("wrong-seat", detail)
        })
    }

    pub(super) fn aborted(&self) -> Transition {
        self.transition(GameStatus::Aborted, self.bout, String::new())
    }

    /// To a `bout` that is over, with no move.
    pub(super) fn ended(&self, bout: Bout) -> Transition {
        self.transition(GameStatus::Finished, bout, String::new())
    }

    pub(super) fn moved(&self, Moved { written, after }: Moved) -> Transition {
        let is_over = after.outcome().is_some();
        let status = if is_over { GameStatus::Finished } else { GameStatus::Playing };
        self.transition(status, after, written + " ")
    }

    fn transition(&self, status: GameStatus, bout: Bout, more_moves: String) -> Transition {
        let row = GameRow {
            status,
            version: self.row.version + 1,
            state: Json::of(&bout.state()),
            moves: self.row.moves.clone() + &more_moves,
            ..GameRow::clone(&self.row)
        };
        let change = Change {
            id: row.id.clone(),
            version: self.row.version,
            status,
            state: row.state.clone(),
            more_moves,
            due_in: due_in(&row, &bout).into(),
            result: result_to_count(&row, &bout),
        };
        Transition { change, after: Uncommitted { row, bout, clock: self.clock } }
    }
}

fn result_to_count(row: &GameRow, bout: &Bout) -> Option<GameResult> {
    let counts = row.is_rated.0 || row.tournament.is_some();
    let ([Some(first), Some(second)], GameStatus::Finished, true) =
        (row.players(), row.status, counts)
    else {
        return None;
    };
    let contestant = |name: &str| Contestant {
        name: name.to_owned(),
        fixed_rating: Level::named(name).map(|level| glicko::anchor(level.rating())),
    };
    Some(GameResult {
        players: [first, second].map(contestant),
        result: match bout.winner() {
            None => Ordering::Equal,
            Some(winner) if winner == Bout::SIDES[0] => Ordering::Greater,
            Some(_) => Ordering::Less,
        },
        is_rated: row.is_rated.0,
        tournament: row.tournament.clone(),
    })
}

/// A change to store, and the game as it will then be.
pub(super) struct Transition {
    pub change: Change,
    pub after: Uncommitted,
}

pub(super) struct Uncommitted {
    row: GameRow,
    bout: Bout,
    clock: ClockReading,
}

impl Uncommitted {
    /// Saves reading the game again. Its turn is taken to have begun just now.
    pub fn committed(self) -> Game {
        let Self { mut row, bout, clock } = self;
        row.turn_began_at = clock.time_of(Instant::now());
        Game { row: row.into(), bout, clock }
    }
}
