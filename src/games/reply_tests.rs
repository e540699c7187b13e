//! Each instant operation's bound on its reply, held against the reply.

use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{endpoints, find};
use crate::operation::{Endpoint, Fields, Kind, Request};
use crate::search::Budget;

/// A bound under this need not be close.
const SMALL: usize = 64 << 10;

/// Gives the bound.
fn check_endpoint(endpoint: Endpoint, request: Value) -> usize {
    let fields: Fields = serde_json::from_value(request).unwrap();
    let task = Request::new(endpoint, fields.into()).unwrap().task;
    let budget = Budget::new(Duration::MAX);
    let mut longest = task.run_to_text(&budget).len();
    if !endpoint.operation.replies_in_text {
        longest = longest.max(task.run(&budget).result.get().len());
    }
    let bound = task.reply_bytes();
    assert!(
        (longest..=SMALL.max(2 * longest)).contains(&bound),
        "{endpoint}: {bound} for {longest}"
    );
    bound
}

fn check(game: &str, operation: &str, request: Value) {
    check_endpoint(find(game, operation).unwrap(), request);
}

fn sorted_grid(height: usize, width: usize) -> Vec<Vec<usize>> {
    (0..height).map(|row| (1..=width).map(|column| row * width + column).collect()).collect()
}

#[test]
fn an_ordinary_request_has_a_small_bound() {
    for endpoint in endpoints().filter(|endpoint| endpoint.operation.kind == Kind::Instant) {
        let example = serde_json::from_str(endpoint.operation.example).unwrap();
        assert!(check_endpoint(endpoint, example) < SMALL, "{endpoint}");
    }
}

#[test]
fn a_battleship_game_with_a_fault_in_everything_is_within_its_bound() {
    let ship = json!({"row": i32::MIN, "column": i32::MIN, "length": 255, "direction": "down"});
    let shot = json!({"row": i32::MIN, "column": i32::MIN});
    check("battleship", "verify", json!({"ships": vec![ship; 1000], "shots": vec![shot; 1000]}));
}

#[test]
fn the_extremes_of_a_formula_are_within_its_bound() {
    for (height, width, max_moves) in [(50, 50, 0), (2, 2, 1000), (2, 50, 3), (25, 25, 1)] {
        let puzzle = json!({"grid": sorted_grid(height, width), "max_moves": max_moves});
        check("tile-loop", "cnf", json!({"puzzle": puzzle}));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn a_formula_is_within_its_bound(height in 2..8usize, width in 2..8usize, max_moves in 0..24) {
        let puzzle = json!({"grid": sorted_grid(height, width), "max_moves": max_moves});
        check("tile-loop", "cnf", json!({"puzzle": puzzle}));
    }

    #[test]
    fn a_trace_is_within_its_bound(height in 2..=50usize, width in 2..=50usize, moves in 0..99usize) {
        let puzzle = json!({"grid": sorted_grid(height, width), "max_moves": 0});
        let request = json!({"puzzle": puzzle, "moves": vec!["1d"; moves], "trace": true});
        check("tile-loop", "verify", request);
    }

    #[test]
    fn a_bimaru_verdict_is_within_its_bound(grid in prop::collection::vec("[.#ctm]{32}", 32)) {
        let puzzle = json!({"rows": vec![1_000_000; 32], "columns": vec![0; 32]});
        check("bimaru", "verify", json!({"puzzle": puzzle, "grid": grid}));
    }

    #[test]
    fn a_bimaru_formula_is_within_its_bound(side in 1..=20usize, clue in 0..9) {
        let puzzle = json!({"rows": vec![clue; side], "columns": vec![clue; side]});
        check("bimaru", "cnf", json!({"puzzle": puzzle}));
    }

    #[test]
    fn a_penguins_game_is_within_its_bound(radius in 1..5, penguins in 2..=4, seed: u32) {
        let rules = json!({"board": 2 * radius + 1, "penguins": penguins, "points_to_win": 60});
        check("penguins", "simulate", json!({"rules": rules, "random_turns": 200, "seed": seed}));
    }

    #[test]
    fn a_list_of_yote_moves_is_within_its_bound(board in prop::collection::vec("(O|X|X|[.]|[.]){10}", 10)) {
        let rules = json!({
            "height": 10, "width": 10, "stones": 64, "multi_jump": true, "bonus": "required",
        });
        let position = json!({"board": board, "to_move": "O", "reserve": {"O": 1, "X": 1}});
        check("yote", "position", json!({"rules": rules, "position": position}));
    }
}
