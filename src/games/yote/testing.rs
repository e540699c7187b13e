//! Positions for the tests.

use std::time::Duration;

use fastrand::Rng;

use super::rules::{BitMove, Blocked, Bonus, Colour, Game, QuietResult, Rules};
use crate::search::Budget;

pub fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

/// O to move, on rows written top first with `/` between them.
pub fn game(rules: Rules, board: &str, reserves: [u32; 2]) -> Game {
    let rows: Vec<_> = board.split('/').collect();
    Game::from_rows(rules, &rows, Colour::O, reserves).unwrap()
}

pub fn legal(game: &Game) -> Vec<BitMove<u128>> {
    game.legal_moves().moves.into_iter().map(|legal| legal.bits).collect()
}

/// One O in a lattice of 60 X stones, with billions of chains to choose from.
pub fn lattice() -> Game {
    let rules = Rules { height: 11, width: 11, stones: 64, ..Rules::EXTENDED };
    let rows = ".X.X.X.X.X./X.X.X.X.X.X/".repeat(5) + "OX.X.X.X.X.";
    game(rules, &rows, [10, 4])
}

fn random_rules(rng: &mut Rng) -> Rules {
    let (height, width) = rng.choice([(5, 6), (5, 6), (2, 3), (3, 3), (4, 3), (8, 16)]).unwrap();
    Rules {
        height,
        width,
        stones: rng.u8(2..=8),
        bonus: rng.choice([Bonus::Required, Bonus::Optional, Bonus::None]).unwrap(),
        bonus_from_reserve: rng.bool(),
        multi_jump: rng.bool(),
        draw_at: rng.u8(..2),
        quiet_limit: rng.choice([0, 3, 6, 100]).unwrap(),
        quiet_result: rng.choice([QuietResult::Draw, QuietResult::MostStones]).unwrap(),
        blocked: rng.choice([Blocked::MostStones, Blocked::Loses]).unwrap(),
    }
}

/// The positions of `count` random games, each under its own random rules.
pub fn random_games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut seeds = Rng::with_seed(seed);
    (0..count).flat_map(move |_| {
        let mut rng = seeds.fork();
        let start = Game::new(random_rules(&mut rng));
        let next = move |game: &Game| Some(game.after(&rng.choice(legal(game))?));
        std::iter::successors(Some(start), next).take(50)
    })
}
