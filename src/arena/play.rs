//! Reading games, moving and resigning.
//!
//! Each change is optimistic: the game is read, the change is worked out, and it is stored only if
//! the game is still the same. If it is not, all three steps are repeated.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::game::{Game, Transition};
use super::handle::Arena;
use crate::games::{Bout, Side};
use crate::rejection::Rejection;
use crate::store::{GameFilter, GameStatus, Sighting, Topic};

pub(crate) struct MoveRequest {
    pub seat: String,
    /// The moves made before this one.
    pub ply: usize,
    pub written: String,
    pub arrived: Instant,
}

impl Arena {
    pub async fn game(&self, id: &str) -> Result<Game, Rejection> {
        found(self.store().game(id).await?)
    }

    /// The game once it has begun and has so many moves, or is over, or as it stands after `wait`.
    pub async fn wait_for_ply(
        &self,
        id: &str,
        ply: usize,
        wait: Duration,
    ) -> Result<Game, Rejection> {
        let is_there = |Sighting { row, .. }: &Sighting| match row.status {
            GameStatus::Playing => row.moves().count() >= ply,
            status => status.is_over(),
        };
        let look = || self.store().game(id);
        let game = found(self.jobs.wait_for(Topic::Game(id), wait, look, is_there).await?)?;
        self.recent.remember(&game);
        Ok(game)
    }

    /// A page, and the filter's `before` for the next if there is one.
    pub async fn games(
        &self,
        filter: &GameFilter,
    ) -> Result<(Vec<Game>, Option<String>), Rejection> {
        let (found, next) = self.store().games(filter).await?;
        Ok((found.into_iter().map(Game::try_from).collect::<Result<_, _>>()?, next))
    }

    pub async fn make_move(
        self: &Arc<Self>,
        id: &str,
        request: &MoveRequest,
    ) -> Result<Game, Rejection> {
        let _in_hand = self.moves_in_hand.read().await;
        // Whatever else an earlier read might say of the move is left to a fresh one.
        if let Some(game) = self.recent.take(id)
            && let Ok(Ruling::Move(transition)) = rule_on(&game, request)
            && let Some(after) = self.commit(transition).await?
        {
            return Ok(after);
        }
        loop {
            let game = self.game(id).await?;
            match rule_on(&game, request)? {
                Ruling::Repeat => return Ok(game),
                // The next round finds the game over, and says so.
                Ruling::Flag(transition) => _ = self.commit(transition).await?,
                Ruling::Move(transition) => {
                    if let Some(after) = self.commit(transition).await? {
                        return Ok(after);
                    }
                }
            }
        }
    }

    /// A game that is still waiting is aborted.
    pub async fn resign(
        self: &Arc<Self>,
        id: &str,
        seat: &str,
        arrived: Instant,
    ) -> Result<Game, Rejection> {
        loop {
            let game = self.game(id).await?;
            let side = game.side_of(seat)?;
            let spent = game.spent_by(arrived);
            let transition = match game.row.status {
                GameStatus::Waiting => game.aborted(),
                GameStatus::Playing => {
                    // A flag that has fallen unseen came first, unless a move may be on its way.
                    let is_settled = side == game.bout.turn() || game.is_overdue();
                    let flagged = game.bout.flagged(spent).filter(|_| is_settled);
                    game.ended(flagged.unwrap_or(game.bout.resigned_by(side, spent)))
                }
                GameStatus::Finished | GameStatus::Aborted => return Err(game_over(&game)),
            };
            if let Some(after) = self.commit(transition).await? {
                return Ok(after);
            }
        }
    }

    /// `None` if the game has changed meanwhile.
    pub(super) async fn commit(
        self: &Arc<Self>,
        Transition { change, after }: Transition,
    ) -> Result<Option<Game>, Rejection> {
        if !self.store().change_game(change).await? {
            return Ok(None);
        }
        let game = after.committed();
        self.prompt_house(&game);
        Ok(Some(game))
    }
}

pub(super) fn found(game: Option<Sighting>) -> Result<Game, Rejection> {
    game.ok_or(Rejection::NotFound("game"))?.try_into()
}

enum Ruling {
    Repeat,
    Flag(Transition),
    Move(Transition),
}

fn rule_on(game: &Game, request: &MoveRequest) -> Result<Ruling, Rejection> {
    let side = game.side_of(&request.seat)?;
    if is_repeat(game, side, request) {
        return Ok(Ruling::Repeat);
    }
    check_turn(game, side, request.ply)?;
    let spent = game.spent_by(request.arrived);
    if let Some(lost) = game.bout.flagged(spent) {
        return Ok(Ruling::Flag(game.ended(lost)));
    }
    let moved = game.bout.play(&request.written, spent).map_err(|fault| fault.at("/move"))?;
    Ok(Ruling::Move(game.moved(moved)))
}

/// Its first reply may have been lost.
fn is_repeat(game: &Game, side: Side, request: &MoveRequest) -> bool {
    let was_own_turn = Bout::SIDES[request.ply % 2] == side;
    let made = game.row.moves().nth(request.ply).filter(|_| was_own_turn);
    made.is_some_and(|made| Bout::is_same_move(&request.written, made))
}

fn check_turn(game: &Game, side: Side, ply: usize) -> Result<(), Rejection> {
    let plies = game.bout.plies();
    let turn = game.bout.turn();
    Err(match game.row.status {
        GameStatus::Finished | GameStatus::Aborted => game_over(game),
        GameStatus::Waiting => {
            Rejection::conflict("game-not-begun", "the game is still waiting for an opponent")
        }
        GameStatus::Playing if turn != side => {
            Rejection::conflict("out-of-turn", format!("you have {side}, and {turn} is to move"))
        }
        GameStatus::Playing if ply != plies => {
            let detail = format!("ply counts the moves made so far, so it is {plies}, not {ply}");
            Rejection::conflict("wrong-ply", detail)
        }
        GameStatus::Playing => return Ok(()),
    })
}

fn game_over(game: &Game) -> Rejection {
    let detail = match game.bout.outcome() {
        Some(outcome) => format!("the game is over; {outcome}"),
        None => "the game was aborted".to_owned(),
    };
    Rejection::conflict("game-over", detail)
}
