use std::time::Duration;

use rustc_hash::FxHashSet;

use super::super::check::successors::successors;
use super::super::rules::Variant::{Original, Repaired};
use super::*;

fn census(rules: &Rules, max_turns: Option<usize>) -> Census {
    explore(rules, max_turns, &Budget::new(Duration::MAX), &|_, _| ())
}

fn finished(mut explorer: Explorer) -> Explorer {
    while !explorer.census.complete {
        explorer.play_turn(&|_, _| ()).unwrap();
    }
    explorer
}

/// The running totals, from a list of every state that the simulator's turn leads to.
fn listed(rules: &Rules, turns: usize) -> Vec<u128> {
    let mut seen = FxHashSet::default();
    let mut frontier = vec![State::start(rules)];
    let play = |turn| {
        for state in std::mem::take(&mut frontier) {
            for (_, mut next) in successors(rules, state, turn == 0) {
                next.penguins.iter_mut().for_each(|penguin| penguin.health = penguin.health.max(0));
                if seen.insert(next) && next.is_playing(rules) {
                    frontier.push(next);
                }
            }
        }
        seen.len() as u128
    };
    (0..turns).map(play).collect()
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
    let Census { mut by_turn, complete } = census(&rules, None);
    by_turn.extend(by_turn.last().copied());
    assert!(complete);
    assert_eq!(by_turn, listed(&rules, by_turn.len()));
}

#[test]
fn the_known_totals_are_reached() {
    assert_eq!(census(&Rules::of(3, 2, Original), None).states(), 583_808);
    assert_eq!(census(&Rules::of(3, 2, Repaired), None).states(), 519_136);
    let three = census(&Rules::of(3, 3, Original), Some(2));
    assert_eq!(three, Census { by_turn: vec![492, 1_228_443], complete: false });
}

#[test]
fn the_highest_scores_count_as_low_ones_do() {
    let from = |points| {
        let limit = points + 2;
        let rules = Rules { points_to_win: limit, tie_limit: limit, ..Rules::of(3, 2, Repaired) };
        let start = State { points: [points; 4], ..State::start(&rules) };
        finished(Explorer::new(&rules, &start, &Budget::new(Duration::MAX)).unwrap()).census
    };
    assert_eq!(from(58), from(0));
}

#[test]
fn collecting_garbage_changes_no_count() {
    let rules = Rules::of(3, 2, Original);
    let budget = Budget::new(Duration::MAX);
    let roomy = Explorer::new(&rules, &State::start(&rules), &budget).unwrap();
    let explorer = finished(Explorer { affordable_bytes: 0, ..roomy });
    assert!(explorer.live_bytes > 0);
    assert_eq!(explorer.census, census(&rules, None));
}

#[test]
fn a_limit_leaves_the_turns_that_were_finished() {
    let rules = Rules::of(3, 4, Original);
    let first_turn = Census { by_turn: vec![6738], complete: false };
    let cramped = Budget::with_megabytes(Duration::MAX, 4);
    assert_eq!(explore(&rules, None, &cramped, &|_, _| ()), first_turn);

    let budget = Budget::new(Duration::MAX);
    let stop_after_one = |_, census: &Census| {
        if !census.by_turn.is_empty() {
            budget.stop();
        }
    };
    assert_eq!(explore(&rules, None, &budget, &stop_after_one), first_turn);
}
