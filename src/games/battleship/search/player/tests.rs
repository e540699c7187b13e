//! The player against brute force and published results.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::choose::{NoShot, Opponent, choose_shot, choose_shot_against};
use crate::games::battleship::rules::{
    Cell, Cells, Game, Heard, History, Preset, Rules, Ship, cells_of,
};
use crate::games::battleship::search::backtracking::{Anything, find};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::testing::{ample, random_game, random_rules, rules};
use crate::games::battleship::text::draw;
use crate::search::Budget;

/// Tries every cell in every state, with no bound and no shortcut.
struct BruteForce<'a> {
    rules: &'a Rules,
    layouts: &'a [Vec<Ship>],
    known: FxHashMap<(Vec<usize>, Cells), usize>,
}

impl BruteForce<'_> {
    /// The fewest shots to the end, summed over the layouts `left`.
    fn shots(&mut self, left: Vec<usize>, struck: Cells) -> usize {
        let key = (left, struck);
        if (cells_of(&self.layouts[key.0[0]]) - struck).is_empty() {
            return 0;
        }
        if let Some(&shots) = self.known.get(&key) {
            return shots;
        }
        let cells = (Cells::board(self.rules.size()) - struck).iter();
        let shots = cells.map(|cell| self.shots_from(cell, &key.0, struck)).min().unwrap();
        self.known.insert(key, shots);
        shots
    }

    fn shots_from(&mut self, cell: Cell, left: &[usize], mut struck: Cells) -> usize {
        struck.insert(cell);
        let mut outcomes = BTreeMap::<Heard, Vec<usize>>::new();
        for &layout in left {
            let heard = Heard::of(self.rules, &self.layouts[layout], cell, struck);
            outcomes.entry(heard).or_default().push(layout);
        }
        left.len() + outcomes.into_values().map(|left| self.shots(left, struck)).sum::<usize>()
    }
}

#[test]
fn the_endgame_search_matches_brute_force() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let rules = random_rules(rng, 9, 3);
        let (history, layouts) = random_game(rng, rules);
        let choice = match choose_shot(&history, rng.u64(..), &ample()) {
            Ok(choice) => choice,
            Err(reason) => {
                assert_eq!(reason, NoShot::GameOver);
                assert_eq!(history.hits, cells_of(&layouts[0]));
                continue;
            }
        };
        let all: Vec<usize> = (0..layouts.len()).collect();
        let mut brute =
            BruteForce { rules: &history.rules, layouts: &layouts, known: <_>::default() };
        let fewest = brute.shots(all.clone(), history.struck);
        assert_eq!(brute.shots_from(choice.cell(), &all, history.struck), fewest, "{history:?}");
        assert!((choice.expected_shots().unwrap() - fewest as f64 / all.len() as f64).abs() < 1e-9);
    }
}

#[test]
fn the_endgame_search_gives_the_published_optimal_means() {
    for (side, fleet, mean) in [(3, &[2][..], 4.5), (4, &[3], 5.625), (4, &[3, 2], 8.753788)] {
        let history = History::new(rules(side, side, fleet));
        let choice = choose_shot(&history, 1, &ample()).unwrap();
        assert!((choice.expected_shots().unwrap() - mean).abs() < 1e-6, "{choice:?}");
    }
}

#[test]
fn whole_games_are_legal_even_on_a_spent_budget() {
    let rng = &mut Rng::with_seed(2);
    let crowded = Rules { touching: false, ..rules(9, 9, &[1; 25]) };
    for rules in [Preset::Small.rules(), Preset::Classic.rules(), Preset::Russian.rules(), crowded]
    {
        let start = Position::new(&History::new(rules.clone()));
        let ships = find(&start, &Anything, rng, &ample()).unwrap().unwrap();
        let mut game = Game::new(&rules, ships);
        loop {
            let history = History::from_shots(rules.clone(), &game.shots).unwrap();
            let opponent = rng.choice([Opponent::Random, Opponent::Hides]).unwrap();
            match choose_shot_against(&history, opponent, 1, &Budget::new(Duration::ZERO)) {
                Ok(choice) if !game.is_over() => game.strike(choice.cell()),
                end => {
                    break assert_eq!((end.err(), game.is_over()), (Some(NoShot::GameOver), true));
                }
            };
        }
    }
}

#[test]
fn a_lone_ship_of_two_is_hunted_on_one_colour() {
    let rules = rules(8, 8, &[2]);
    let rng = &mut Rng::with_seed(3);
    let mut game = Game::new(&rules, Vec::new());
    for _ in 0..18 {
        let history = History::from_shots(rules.clone(), &game.shots).unwrap();
        game.strike(choose_shot(&history, rng.u64(..), &ample()).unwrap().cell());
    }
    let dark = game.struck.iter().filter(|cell| (cell.row() + cell.column()) % 2 == 0).count();
    assert!(dark == 0 || dark == 18, "{:?}", draw(&game));
}
