use std::sync::Arc;
use std::time::Duration;

use super::explorer::count_by_turn;
use super::{Census, Extent, explore, explore_reporting, explore_total};
use crate::games::penguins::rules::Variant::{Original, Repaired};
use crate::games::penguins::rules::{Rulebook, Rules, State};
use crate::games::penguins::search::symbolic::Space;
use crate::games::penguins::search::testing::{ample, listed_layers};
use crate::search::{Budget, Stopped};

fn census(rules: &Rules, max_turns: Option<usize>) -> Census {
    explore(rules, max_turns, &ample())
}

/// The running totals, from a list of every state that the simulator's turn leads to.
fn listed(rules: &Rules, turns: usize) -> Vec<u128> {
    let add = |total: &mut u128, layer: Vec<State>| {
        *total += layer.len() as u128;
        Some(*total)
    };
    listed_layers(rules, turns).into_iter().scan(0, add).collect()
}

#[test]
fn the_counts_match_a_plain_listing() {
    let cases = [(3, 2, 3), (5, 2, 2), (3, 3, 1), (3, 4, 1), (5, 4, 1), (7, 3, 1), (9, 2, 1)];
    for (board, penguins, turns) in cases {
        for variant in [Original, Repaired] {
            let rules = Rules::of(board, penguins, variant);
            assert_eq!(census(&rules, Some(turns)).by_turn, listed(&rules, turns), "{rules:?}");
        }
    }
}

#[test]
fn a_whole_short_game_matches_a_plain_listing() {
    let rules = Rules { points_to_win: 1, tie_limit: 0, ..Rules::of(3, 2, Original) };
    let Census { by_turn, complete, .. } = census(&rules, None);
    assert!(complete);
    assert_eq!(by_turn, listed(&rules, usize::MAX));
}

#[test]
fn the_known_totals_are_reached() {
    assert_eq!(census(&Rules::of(3, 2, Original), None).states(), 583_808);
    assert_eq!(census(&Rules::of(3, 2, Repaired), None).states(), 519_136);
    let three = Rules::of(3, 3, Original);
    let by_turn = vec![492, 1_228_443];
    assert_eq!(census(&three, Some(2)), Census { by_turn, states: 1_228_443, ..Census::EMPTY });
    assert_eq!(explore_total(&three, &ample()).states(), 1_799_210_848);
}

#[test]
fn saturation_finds_the_states_that_breadth_first_search_does() {
    for (board, points_to_win, tie_limit) in [(3, 3, 5), (3, 1, 0), (3, 7, 2), (5, 2, 2)] {
        for variant in [Original, Repaired] {
            let rules = Rules { points_to_win, tie_limit, ..Rules::of(board, 2, variant) };
            let expected = Census { by_turn: Vec::new(), ..census(&rules, None) };
            assert_eq!(explore_total(&rules, &ample()), expected, "{rules:?}");
        }
    }
}

#[test]
fn threads_change_no_count() {
    for (board, penguins, turns, threads) in [(3, 2, 99, 2), (3, 3, 2, 3), (5, 2, 4, 64)] {
        let rules = Rules::of(board, penguins, Repaired);
        let budget = ample().with_threads(threads);
        assert_eq!(explore(&rules, Some(turns), &budget), census(&rules, Some(turns)));
    }
    let total = explore_total(&Rules::of(3, 2, Repaired), &ample().with_threads(3));
    assert_eq!(total.states(), 519_136);
}

#[test]
fn the_highest_scores_count_as_low_ones_do() {
    let from = |points| {
        let limit = points + 2;
        let rules = Rules { points_to_win: limit, tie_limit: limit, ..Rules::of(3, 2, Repaired) };
        let start = State { points: [points; 4], ..State::start(&rules) };
        let book: Arc<dyn Rulebook> = Arc::new(rules);
        let mut space = Space::new(&book, &ample()).unwrap();
        let mut census = Census::EMPTY;
        count_by_turn(&mut space, &start, None, &mut census, &|_, _| ()).unwrap();
        census
    };
    assert_eq!(from(58), from(0));
}

#[test]
fn a_limit_leaves_the_turns_that_were_finished() {
    let rules = Rules::of(3, 4, Original);
    let first_turn =
        |why| Census { by_turn: vec![6738], states: 6738, complete: false, stopped: Some(why) };
    let cramped = || Budget::with_megabytes(Duration::MAX, 4);
    assert_eq!(explore(&rules, None, &cramped()), first_turn(Stopped::Memory));

    let budget = ample();
    let stop_after_one = |_, census: &Census| {
        if !census.by_turn.is_empty() {
            budget.stop();
        }
    };
    let all = Extent::ByTurn { max_turns: None };
    let cancelled = explore_reporting(&rules, all, &budget, &stop_after_one);
    assert_eq!(cancelled, first_turn(Stopped::Cancelled));

    let total = explore_total(&rules, &cramped());
    assert_eq!((total.complete, total.stopped), (false, Some(Stopped::Memory)));
}
