//! Drawn layouts and beliefs against the weights that brute force gives.

use fastrand::Rng;

use super::traits::{Berth, Meeting};
use super::{Belief, Habit, draw_layout, with_habits};
use crate::games::battleship::rules::{
    Cell, Cells, Direction, History, Rules, Ship, Shot, cells_of, sort_ships,
};
use crate::games::battleship::search::effort::Effort;
use crate::games::battleship::search::odds::Tallied;
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;
use crate::games::battleship::testing::{ample, every_layout, random_game, random_rules, rules};

fn random_habit(rng: &mut Rng) -> Habit {
    let mut habit = Habit::NONE;
    habit.multiply(std::array::from_fn(|_| 0.3 + 2.0 * rng.f64()));
    habit
}

fn weight(habit: &Habit, ships: &[Ship], rules: &Rules) -> f64 {
    habit.log_weight(ships, rules.size()).exp()
}

fn counted(history: &History) -> Tally<f64> {
    let tallied = Tallied::of(history, Effort::FULL, &mut Rng::with_seed(1), &ample());
    tallied.unwrap().chances().unwrap()
}

#[test]
fn ships_are_told_apart_by_where_they_lie_and_how_they_meet() {
    let across = |row, column| Ship::new(Cell::at(row, column), 3, Direction::Across).unwrap();
    let down = |row, column| Ship { direction: Direction::Down, ..across(row, column) };
    let ships = [across(4, 4), across(4, 7), down(3, 8), across(9, 3), down(7, 0)];
    let berths = [Berth::Open, Berth::EndOn, Berth::NearEdge, Berth::AlongEdge, Berth::InCorner];
    assert_eq!(ships.map(|ship| Berth::of(ship, Rules::default().size())), berths);

    for (other, meeting) in [
        (across(4, 1), Some(Meeting::EndToEnd)),
        (across(5, 6), Some(Meeting::SideBySide)),
        (Ship::dot(Cell::at(3, 4)), Some(Meeting::SideBySide)),
        (down(5, 4), Some(Meeting::Elbow)),
        (down(1, 5), Some(Meeting::Tee)),
        (down(3, 7), Some(Meeting::Tee)),
        (down(5, 7), Some(Meeting::Diagonal)),
        (across(2, 3), Some(Meeting::OneApart)),
        (across(6, 7), None),
    ] {
        assert_eq!(Meeting::of(across(4, 4), other), meeting, "{other:?}");
        assert_eq!(Meeting::of(other, across(4, 4)), meeting, "{other:?}");
    }
}

#[test]
fn layouts_are_drawn_by_their_weights_even_where_no_ship_can_move() {
    const DRAWS: usize = 600;
    let rng = &mut Rng::with_seed(1);
    let packed = rules(2, 3, &[2, 2, 2]);
    for rules in [packed, rules(2, 4, &[3, 2]), Rules { touching: false, ..rules(3, 4, &[2, 2]) }] {
        let habit = random_habit(rng);
        let empty = Position::new(&History::new(rules.clone()));
        let mut draw = |_| draw_layout(&empty, &habit, rng, &ample()).unwrap().unwrap();
        let drawn: Vec<_> = (0..DRAWS).map(&mut draw).collect();
        let layouts = every_layout(&rules);
        let total: f64 = layouts.iter().map(|ships| weight(&habit, ships, &rules)).sum();
        let mut legal = 0;
        for mut ships in layouts {
            sort_ships(&mut ships);
            let expected = DRAWS as f64 * weight(&habit, &ships, &rules) / total;
            let seen = drawn.iter().filter(|&drawn| *drawn == ships).count();
            assert!((seen as f64 - expected).abs() < 4.0 * expected.sqrt() + 1.0, "{ships:?}");
            legal += seen;
        }
        assert_eq!(legal, DRAWS);
    }
}

#[test]
fn a_belief_is_exact_with_one_ship_left_to_find() {
    let rng = &mut Rng::with_seed(2);
    let mut tried = 0;
    while tried < 200 {
        let rules = random_rules(rng, 20, 3);
        let (history, layouts) = random_game(rng, rules.clone());
        let habit = random_habit(rng);
        let belief = Belief::of(&history, &habit).unwrap();
        let (_, hidden) = belief.chances.split_by(history.hits);
        // An explanation that leaves two would be among the belief's, even if the two cannot fit.
        if can_cover(&Position::new(&history), rules.fleet.len() - 1) {
            continue;
        }
        tried += usize::from(!hidden.ships.is_empty());
        let total: f64 = layouts.iter().map(|ships| weight(&habit, ships, &rules)).sum();
        assert!((belief.evidence - total.ln()).abs() < 1e-6, "{history:?}");
        for cell in Cells::board(rules.size()).iter() {
            let on_cell = layouts.iter().filter(|ships| cells_of(ships).contains(cell));
            let chance = on_cell.map(|ships| weight(&habit, ships, &rules)).sum::<f64>() / total;
            assert!((belief.chances.covering(cell) - chance).abs() < 1e-6, "{history:?}");
        }
    }
}

/// Whether fewer than so many ships can cover the hits.
fn can_cover(position: &Position, ships: usize) -> bool {
    ships > 0
        && (position.hits.is_empty()
            || position.branches().any(|(_, rest)| can_cover(&rest, ships - 1)))
}

#[test]
fn a_belief_is_within_a_point_of_the_count_of_a_classic_game() {
    for shots in ["", "E5 hit", "E5 hit\nE6 hit\nE7 miss\nA1 miss\nH2 hit\nH3 sunk 2"] {
        let history = History::from_text(Rules::default(), shots).unwrap();
        let believed = Belief::of(&history, &Habit::NONE).unwrap().chances.cover();
        for (believed, counted) in believed.into_iter().zip(counted(&history).cover()) {
            assert!((believed - counted).abs() < 0.01, "{believed} against {counted}");
        }
    }
}

#[test]
fn misses_in_the_middle_and_ships_on_the_edge_bring_a_habit_to_light() {
    let on_the_edge = |history: &History| {
        let chances = with_habits(&counted(history), history, &ample()).unwrap();
        let (_, hidden) = chances.split_by(history.hits);
        let size = history.rules.size();
        let is_on_edge = |ship| matches!(Berth::of(ship, size), Berth::AlongEdge | Berth::InCorner);
        let on_edge: f64 = hidden.ships.iter().filter(|it| is_on_edge(it.0)).map(|it| it.1).sum();
        on_edge / hidden.ships_by_length().iter().sum::<f64>()
    };
    assert!(on_the_edge(&History::new(Rules::default())) < 0.5);
    let shots = "A2 hit\nA3 sunk 2\nD1 hit\nE1 hit\nF1 sunk 3\nJ5 hit\nJ6 hit\nJ7 sunk 3";
    let mut history = History::from_text(Rules::default(), shots).unwrap();
    (2..8).for_each(|index| history.record(Shot::miss(Cell::at(index, index))).unwrap());
    assert!(on_the_edge(&history) > 0.7);
}
