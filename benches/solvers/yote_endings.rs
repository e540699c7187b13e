//! Yote's endgame tables beside a plain retrograde analysis, and its search on two threads.

use std::process::Command;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::Budget;

use crate::Section;
use crate::support::{build_peer, call, call_within, compare_threads, run, setting, tables};

pub const SECTIONS: &[Section] = &[("yote/endings", endings), ("yote/threads", threads)];

const QUIET_LIMIT: u64 = 100;

/// Four stones of O against some of X, as 30 cells.
fn random_board(defenders: usize, rng: &mut Rng) -> String {
    let mut cells =
        ["O".repeat(4), "X".repeat(defenders), ".".repeat(26 - defenders)].concat().into_bytes();
    rng.shuffle(&mut cells);
    String::from_utf8(cells).expect("it is ASCII")
}

fn position(board: &str) -> Value {
    let rows: Vec<_> = (0..5).map(|row| &board[6 * row..][..6]).collect();
    json!({ "board": rows, "to_move": "O", "reserve": { "O": 0, "X": 0 } })
}

/// Of the random endings that the peer finds won within the quiet limit, those whose length we
/// give exactly in 100 ms. The target is all, with the tables.
fn endings() {
    let on_disk = [tables("yote-4v2"), tables("yote-4v3")];
    let program = build_peer("yote_endgame.cpp", &["g++", "-O2", "-std=c++20"]);
    let mut rng = Rng::with_seed(1);
    let count = setting("BOARDS", 200);
    let boards: Vec<_> = [2, 3]
        .into_iter()
        .flat_map(|stones| vec![stones; count])
        .map(|stones| random_board(stones, &mut rng))
        .collect();
    let questions: String = boards.iter().map(|board| format!("{board} O\n")).collect();
    let (answers, _) = run(&mut Command::new(program), &questions);
    let lengths = answers.lines().map(|plies| plies.parse::<u64>().ok());
    let known: Vec<_> = boards.iter().zip(lengths).collect();

    for ((defenders, known), on_disk) in (2..).zip(known.chunks(count)).zip(&on_disk) {
        let win_in = |board: &str, has_tables: bool| {
            let budget = Budget::new(Duration::from_millis(100));
            let budget = if has_tables { budget.with_tables(on_disk) } else { budget };
            let request = json!({ "position": position(board) });
            call_within("yote", "move", request, &budget).result["win_in"].as_u64()
        };
        for (board, _) in known.iter().filter(|(_, plies)| plies.is_none()) {
            assert_eq!(win_in(board, true), None, "{board}");
        }
        let won =
            || known.iter().filter(|(_, plies)| plies.is_some_and(|plies| plies <= QUIET_LIMIT));
        let [without, with] = [false, true].map(|has_tables| {
            won().filter(|(board, plies)| win_in(board, has_tables) == *plies).count()
        });
        let won = won().count();
        println!(
            "4 against {defenders}: of {won} wins, {without} are exact without the tables, and {with} with"
        );
    }
}

/// The time to reach one depth, from random openings.
fn threads() {
    let mut times = [Duration::ZERO; 2];
    for seed in 0..setting("BOARDS", 20) {
        let mut position = Value::Null;
        for ply in 0..6 {
            let request = json!({ "position": position, "level": 4, "seed": 6 * seed + ply });
            position = call("yote", "move", request, Duration::MAX).result["position"].take();
        }
        for (time, threads) in times.iter_mut().zip(1..) {
            let budget = Budget::new(Duration::from_secs(60)).with_threads(threads);
            let request = json!({ "position": position, "depth": 20, "seed": 1 });
            *time += call_within("yote", "move", request, &budget).solve_time;
        }
    }
    compare_threads("to depth 20, in all", times[0], times[1]);
}
