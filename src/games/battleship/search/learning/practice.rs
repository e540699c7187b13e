//! Quick games against a hunter who knows the hider's habit.

use std::fmt::{self, Display};

use fastrand::Rng;

use crate::games::battleship::rules::{Cell, Game, History, Rules, Ship, Shot};
use crate::games::battleship::search::habits::{Belief, Habit, draw_layout, stir};
use crate::games::battleship::search::player::{each_ship_alone, sure_hit};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;
use crate::search::{Budget, Stopped, share_out};

/// The games in one piece of work. They share one draw of a layout, which is then stirred.
const GAMES_IN_A_BOUT: usize = 8;
const SWEEPS_BETWEEN_GAMES: usize = 3;

/// Plays `games` or a few more, in bouts that `play` is given the layouts of. `habit_of` picks each
/// bout's habit. The results are in an order that does not depend on the threads.
pub(super) fn in_bouts<T: Send>(
    rules: &Rules,
    games: usize,
    rng: &mut Rng,
    budget: &Budget,
    habit_of: impl Fn(&mut Rng) -> Habit + Sync,
    play: impl Fn(&Habit, Vec<Vec<Ship>>, &mut Rng) -> T + Sync,
) -> Result<Vec<T>, Stopped> {
    let empty = Position::new(&History::new(rules.clone()));
    let seeds: Vec<u64> = (0..games.div_ceil(GAMES_IN_A_BOUT)).map(|_| rng.u64(..)).collect();
    let mut results = share_out(seeds.len(), budget, |bout| {
        let rng = &mut Rng::with_seed(seeds[bout]);
        let habit = habit_of(rng);
        let mut ships = draw_layout(&empty, &habit, rng, budget)?.expect("a preset's fleet fits");
        let mut layouts = Vec::new();
        for _ in 0..GAMES_IN_A_BOUT {
            layouts.push(ships.clone());
            (0..SWEEPS_BETWEEN_GAMES).for_each(|_| stir(&mut ships, &empty, &habit, rng));
        }
        Ok::<_, Stopped>((bout, play(&habit, layouts, rng)))
    })?;
    results.sort_unstable_by_key(|&(bout, _)| bout);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// The shots that it takes to sink `ships`. Sure hits are taken, and `guess` chooses the rest.
pub(super) fn hunt(
    rules: &Rules,
    habit: &Habit,
    ships: &[Ship],
    rng: &mut Rng,
    mut guess: impl FnMut(&History, &Tally<f64>, &mut Rng) -> Option<Cell>,
) -> usize {
    let mut game = Game::new(rules, ships.to_vec());
    let mut history = History::new(rules.clone());
    while !game.is_over() {
        let belief = Belief::of(&history, habit);
        let chances = belief.map_or_else(|| each_ship_alone(&history), |belief| belief.chances);
        let cell = sure_hit(&history, &chances, rng).or_else(|| guess(&history, &chances, rng));
        let cell = cell.expect("some ship cell is not struck");
        history.push_legal(Shot::heard(cell, game.strike(cell)));
    }
    game.shots.len()
}

/// The mean length of some games. It prints with its 95% interval, which is that of the bouts'
/// means, since the games of one bout may be alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeanShots {
    of_bouts: Vec<f64>,
}

impl MeanShots {
    pub(super) fn add_bout(&mut self, shots: impl ExactSizeIterator<Item = f64>) {
        let games = shots.len() as f64;
        self.of_bouts.push(shots.sum::<f64>() / games);
    }

    pub fn mean(&self) -> f64 {
        self.of_bouts.iter().sum::<f64>() / self.of_bouts.len() as f64
    }
}

impl Display for MeanShots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = self.mean();
        let bouts = self.of_bouts.len() as f64;
        let squares: f64 = self.of_bouts.iter().map(|shots| (shots - mean).powi(2)).sum();
        write!(f, "{mean:.3} ± {:.3}", 1.96 * (squares / (bouts - 1.0).max(1.0) / bouts).sqrt())
    }
}
