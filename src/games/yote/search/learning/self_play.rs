//! Games of the engine against itself, as examples to learn from.
//!
//! An example's target is not the bare result but a TD(λ) return, which mixes in the scores of the
//! later searches and is less noisy.

use fastrand::Rng;

use super::odds::expected_share;
use crate::games::yote::rules::{Bits, Game, Position, Rules};
use crate::games::yote::search::alpha_beta::{Settings, analyse};
use crate::games::yote::search::random::random_move;
use crate::games::yote::search::score::{STONE, Score, distance};
use crate::search::Budget;

/// How much of a position's target comes from later in its game, and not from its own search.
const LAMBDA: f64 = 0.85;
/// The same before a step. A lead that no shuffling can use shows only at the quiet limit, so the
/// result must reach back that far.
const QUIET_LAMBDA: f64 = 0.97;
/// Later plies of a long shuffle would repeat the earlier ones.
const MAX_SAMPLED_QUIET: u32 = 24;
/// A game is called drawn after this many quiet plies, unless one side is clearly ahead.
const LEVEL_QUIET_LIMIT: u32 = 36;
const CLEAR_LEAD: Score = STONE;
/// The percentage of moves that are random, so that the games cover more than the engine's style.
const EXPLORATION: u8 = 4;
/// Deep in a shuffle, a random move would break a defence that holds.
const MAX_EXPLORED_QUIET: u32 = 12;
/// How many random moves are drawn in search of one that leaves no jump.
const RANDOM_DRAWS: usize = 4;

/// A position in which the mover has no jump, and the share of the point that the mover can expect.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub position: Position<u32>,
    pub target: f32,
}

struct Turn {
    game: Game,
    score: Score,
    /// If not, what followed says nothing about this position.
    played_the_best: bool,
}

/// Plays one game under the standard rules.
pub(super) fn examples(settings: &Settings, rng: &mut Rng, budget: &Budget) -> Vec<Example> {
    let (turns, mut target) = play(settings, rng, budget);
    let mut examples = Vec::new();
    let mut lambda = LAMBDA;
    for Turn { game, score, played_the_best } in turns.into_iter().rev() {
        let own = expected_share(score.into());
        // The later target was the opponent's.
        let later = if played_the_best { 1.0 - target } else { own };
        target = lambda * later + (1.0 - lambda) * own;
        lambda = if game.quiet_plies() > 0 { QUIET_LAMBDA } else { LAMBDA };
        if !has_jump(&game) && game.quiet_plies() <= MAX_SAMPLED_QUIET {
            examples.push(Example { position: game.position().cast(), target: target as f32 });
        }
    }
    examples
}

/// Also gives the share of the point of the player who would move next.
fn play(settings: &Settings, rng: &mut Rng, budget: &Budget) -> (Vec<Turn>, f64) {
    let mut game = opening(rng);
    let mut turns = Vec::new();
    loop {
        if let Some(outcome) = game.outcome() {
            return (turns, outcome.winner.map_or(0.5, |winner| f64::from(winner == game.turn())));
        }
        let best = *analyse(&game, settings, rng, budget).best();
        if game.quiet_plies() >= LEVEL_QUIET_LIMIT && best.score.abs() < CLEAR_LEAD {
            return (turns, 0.5);
        }
        let may_explore = game.quiet_plies() <= MAX_EXPLORED_QUIET
            && !has_jump(&game)
            && distance(best.score).is_none();
        let explores = may_explore && rng.u8(..100) < EXPLORATION;
        turns.push(Turn { game, score: best.score, played_the_best: !explores });
        game =
            if explores { after_a_random_move(&game, rng) } else { game.after(&best.played.bits) };
    }
}

/// Random play of any length.
fn opening(rng: &mut Rng) -> Game {
    let mut game = Game::new(Rules::STANDARD);
    let longest = rng.u8(2..40);
    for _ in 0..rng.u8(2..=longest) {
        if game.outcome().is_none() {
            game = after_a_random_move(&game, rng);
        }
    }
    game
}

fn after_a_random_move(game: &Game, rng: &mut Rng) -> Game {
    let mut choices = (0..RANDOM_DRAWS).map(|_| game.after(&random_move(game, rng))).peekable();
    let first = *choices.peek().expect("there are several");
    choices.find(|next| !has_jump(next)).unwrap_or(first)
}

fn has_jump(game: &Game) -> bool {
    game.position().prey(game.grid()).any()
}
