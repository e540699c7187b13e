//! The three players.

use std::cmp::Reverse;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::engine::{self, Analysis, Candidate, Settings};
use super::game::Game;
use super::grid::Bits;
use super::moves::stop_if;
use super::position::Move;
use crate::search::Budget;

/// Who chooses the move: the engine, one who takes the most stones it can, or chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YotePlayer)]
pub(crate) enum PlayerKind {
    #[default]
    Minimax,
    Greedy,
    Random,
}

impl PlayerKind {
    pub const ALL: [Self; 3] = [Self::Minimax, Self::Greedy, Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Minimax => "minimax",
            Self::Greedy => "greedy",
            Self::Random => "random",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Player {
    pub kind: PlayerKind,
    pub settings: Settings<'static>,
}

impl Player {
    pub fn new(kind: PlayerKind) -> Self {
        Self { kind, settings: Settings::default() }
    }

    /// Chooses a legal move, even if the budget is already spent. The game must not have ended.
    pub fn choose(&self, game: &Game, rng: &mut Rng, budget: &Budget) -> Analysis {
        match self.kind {
            PlayerKind::Minimax => engine::analyse(game, &self.settings, rng, budget),
            PlayerKind::Random => unsearched(game, &[random_move(game, rng)]),
            PlayerKind::Greedy => {
                let mut meter = budget.meter();
                let capture = largest_capture(game, rng, || meter.tick().is_err());
                let chosen = capture.unwrap_or_else(|| random_move(game, rng));
                unsearched(game, &with_runners_up(game, chosen, self.settings.top))
            }
        }
    }
}

/// Scores moves by the lead in stones that they leave.
fn unsearched(game: &Game, ranked: &[Move<u128>]) -> Analysis {
    let score = |played: &Move<u128>| -game.after(played).position().lead() * engine::STONE;
    let candidates =
        ranked.iter().map(|played| Candidate { played: *played, score: score(played) });
    Analysis { candidates: candidates.collect(), line: vec![ranked[0]], depth: 0, nodes: 0 }
}

fn with_runners_up(game: &Game, chosen: Move<u128>, top: usize) -> Vec<Move<u128>> {
    let mut others = if top > 1 { game.legal_moves().0 } else { Vec::new() };
    others.retain(|other| *other != chosen && other.stones_taken() <= chosen.stones_taken());
    others.sort_by_key(|other| Reverse(other.stones_taken()));
    std::iter::once(chosen).chain(others).take(top).collect()
}

/// One of the listed legal moves, each as likely as another.
pub(super) fn random_move(game: &Game, rng: &mut Rng) -> Move<u128> {
    rng.choice(game.legal_moves().0).expect("a game that has not ended has a move")
}

/// A random one of the captures that take the most stones, of those seen before `enough` says so.
pub(super) fn largest_capture(
    game: &Game,
    rng: &mut Rng,
    mut enough: impl FnMut() -> bool,
) -> Option<Move<u128>> {
    let (moves, enemy) = (game.moves(), game.position().waiter);
    let within_reach = enemy.stones - enemy.reserve + moves.removable_reserve();
    let (mut best, mut most, mut ties) = (None, 0, 0);
    let _ = moves.chains(|chain| {
        let stones = chain.jumps + moves.bonus_counts(chain.jumps).end();
        if stones > most {
            (most, ties) = (stones, 0);
        }
        ties += u64::from(stones == most);
        if stones == most && rng.u64(..ties) == 0 {
            best = Some(chain);
        }
        stop_if(most == within_reach || enough())
    });
    let chain = best?;
    let on_board = (enemy.board & !chain.taken).cells().map(Some);
    let in_reserve = std::iter::repeat_n(None, moves.removable_reserve().into());
    let bonuses = rng.choose_multiple(on_board.chain(in_reserve), (most - chain.jumps).into());
    Some(bonuses.into_iter().fold(chain, |partial, bonus| match bonus {
        Some(cell) => partial.removing(cell),
        None => partial.removing_from_reserve(1),
    }))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::testing::{ample, lattice, random_games};
    use super::*;

    #[test]
    fn greedy_takes_as_much_as_any_legal_move() {
        let (greedy, mut rng) = (Player::new(PlayerKind::Greedy), Rng::with_seed(1));
        for game in random_games(5, 60).filter(|game| game.outcome().is_none()) {
            let legal = game.legal_moves().0;
            let chosen = greedy.choose(&game, &mut rng, &ample()).best().played;
            assert!(legal.contains(&chosen));
            assert_eq!(Some(chosen.stones_taken()), legal.iter().map(Move::stones_taken).max());
        }
    }

    #[test]
    fn every_player_moves_legally_on_a_spent_budget() {
        let (spent, mut rng) = (Budget::with_megabytes(Duration::ZERO, 0), Rng::with_seed(1));
        let games = random_games(6, 10).filter(|game| game.outcome().is_none());
        for game in games.chain([lattice()]) {
            for kind in PlayerKind::ALL {
                let chosen = Player::new(kind).choose(&game, &mut rng, &spent).best().played;
                assert_eq!(game.read_move(&game.write_move(&chosen)), Ok(chosen));
            }
        }
    }
}
