//! Each method of counting against brute force, and against the others.

use std::time::Duration;

use fastrand::Rng;

use super::Tallied;
use crate::games::battleship::rules::{Cells, Game, History, Preset, Rules, Ship, Shot};
use crate::games::battleship::search::backtracking::{Anything, find};
use crate::games::battleship::search::effort::Effort;
use crate::games::battleship::search::exact::{Method, count};
use crate::games::battleship::search::importance_sampling::{Estimate, estimate};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;
use crate::games::battleship::search::{enumeration, sweep};
use crate::games::battleship::testing::{
    ample, every_layout, random_game, random_rules, random_shots, rules,
};
use crate::search::Budget;

fn empty(rules: Rules) -> Position {
    Position::new(&History::new(rules))
}

fn both_ways(position: &Position) -> Tally<u128> {
    let enumerated = enumeration::count(position, &ample()).unwrap();
    let swept = sweep::count(position, usize::MAX, &ample()).unwrap();
    assert_eq!((enumerated.layouts, &enumerated.ships), (swept.layouts, &swept.ships));
    swept
}

#[test]
fn both_exact_methods_match_brute_force_for_every_placement() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..250 {
        let rules = random_rules(rng, 20, 5);
        let (history, layouts) = random_game(rng, rules);
        let tally = both_ways(&Position::new(&history));
        assert_eq!(tally.layouts, layouts.len() as u128, "{history:?}");
        for (ship, count) in &tally.ships {
            let with_it = layouts.iter().filter(|layout| layout.contains(ship));
            assert_eq!(*count, with_it.count() as u128, "{ship:?} in {history:?}");
        }
        let Ok(Tallied::Exact(settled, _)) = Tallied::of(&history, Effort::FULL, rng, &ample())
        else {
            panic!("{history:?} is small");
        };
        assert_eq!(settled.cover(), tally.cover());
    }
}

#[test]
fn the_exact_methods_agree_on_large_boards_and_long_ships() {
    let rng = &mut Rng::with_seed(2);
    for (height, width, fleet) in [
        (16, 16, &[16, 15, 2][..]),
        (16, 16, &[8, 6]),
        (7, 16, &[9, 3, 3]),
        (16, 7, &[4, 4, 4]),
        (10, 10, &[10, 3, 2, 1]),
    ] {
        for touching in [true, false] {
            let rules = Rules { touching, ..rules(height, width, fleet) };
            let start = empty(rules.clone());
            assert!(both_ways(&start).layouts > 0);
            let ships = find(&start, &Anything, rng, &ample()).unwrap().unwrap();
            let history =
                History::from_shots(rules.clone(), &random_shots(rng, &rules, &ships)).unwrap();
            assert!(both_ways(&Position::new(&history)).layouts > 0);
        }
    }
}

#[test]
fn empty_boards_have_their_published_counts() {
    let apart = Rules { touching: false, ..Preset::Classic.rules() };
    for (rules, layouts) in [
        (Preset::Small.rules(), 26_172),
        (Preset::Classic.rules(), 15_046_987_768),
        (apart, 1_925_751_392),
        (Preset::Russian.rules(), 1_855_545_978_831_780),
    ] {
        let (tally, _) = count(&empty(rules.clone()), Effort::FULL, &ample()).unwrap();
        assert_eq!(tally.layouts, layouts);
        assert_eq!(tally.cover().iter().sum::<u128>(), layouts * rules.ship_cells() as u128);
    }
}

#[test]
fn counts_past_64_bits_are_exact_and_past_128_are_sampled() {
    let choose = |n: u128, k: u128| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
    let (tally, _) = count(&empty(rules(16, 16, &[1; 20])), Effort::FULL, &ample()).unwrap();
    assert_eq!((tally.layouts, tally.cover()[17]), (choose(256, 20), choose(255, 19)));

    let history = History::new(rules(16, 16, &[1; 128]));
    let effort = Effort { samples: 64, ..Effort::FULL };
    let odds = Tallied::of(&history, effort, &mut Rng::with_seed(3), &ample());
    let Ok(Tallied::Sampled { tally, .. }) = odds else { panic!("{odds:?} is not an estimate") };
    assert!((tally.layouts / 5.768658823e75 - 1.0).abs() < 1e-6);
}

#[test]
fn samples_land_within_their_stated_errors() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..60 {
        let rules = random_rules(rng, 20, 4);
        let position = Position::new(&random_game(rng, rules).0);
        let truth = both_ways(&position).map(|count| count as f64);
        let Estimate { tally: guess, error, .. } =
            estimate(&position, 4000, rng, &ample()).unwrap();
        assert!((guess.layouts / truth.layouts - 1.0).abs() <= 5.0 * error.layouts + 1e-6);
        for (guessed, known) in guess.cover().into_iter().zip(truth.cover()) {
            let off = (guessed / guess.layouts - known / truth.layouts).abs();
            assert!(off <= 5.0 * error.probability + 1e-6, "{position:?}");
        }
    }
}

#[test]
fn a_wrong_result_leaves_the_layouts_that_give_it() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..200 {
        let rules = random_rules(rng, 12, 3);
        let cells = rng.choose_multiple(Cells::board(rules.size()).iter(), 3);
        let results = [Shot::miss as fn(_) -> _, Shot::hit];
        let claim = |cell| rng.choice(results).unwrap()(cell);
        let shots: Vec<Shot> = cells.iter().copied().map(claim).collect();
        let fits = |ships: &Vec<Ship>| {
            let mut game = Game::new(&rules, ships.clone());
            shots.iter().all(|shot| shot.agrees_with(game.strike(shot.cell()), None))
        };
        let layouts = every_layout(&rules).into_iter().filter(fits).count();
        let history = History::from_shots(rules.clone(), &shots).unwrap();
        assert_eq!(both_ways(&Position::new(&history)).layouts, layouts as u128);
    }
}

#[test]
fn a_sweep_without_memory_or_time_gives_way_to_sampling() {
    let history = History::new(Preset::Russian.rules());
    let effort = Effort { samples: 1000, ..Effort::FULL };
    for budget in [Budget::with_megabytes(Duration::MAX, 1), Budget::new(Duration::ZERO)] {
        let odds = Tallied::of(&history, effort, &mut Rng::with_seed(6), &budget).unwrap();
        assert_eq!(odds.method(), Method::Sampling);
        assert!(odds.chances().is_some());
    }
}
