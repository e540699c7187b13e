//! The editor's tools, which have no peer.

use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::Reply;

use super::boards::{GRADES, generate, without_hints};
use super::peer::LIMIT;
use crate::support::{call, median, setting};

/// The targets are medians of 50 ms for a puzzle and 5 ms for a hint.
pub fn setter() {
    for grade in GRADES {
        let made: Vec<Reply> = (0..101).map(|seed| generate(grade, seed)).collect();
        let hints: Vec<Duration> =
            made.iter().flat_map(|reply| hint_times(&reply.result["puzzle"])).collect();
        let puzzle_time = median(&made.iter().map(|reply| reply.solve_time).collect::<Vec<_>>());
        let hint_time = median(&hints);
        let slowest = hints.iter().max().expect("there are hints");
        println!(
            "{grade} 10x10: a puzzle {puzzle_time:.2?}, a hint {hint_time:.2?}, the slowest hint {slowest:.2?}"
        );
    }
}

fn hint_times(puzzle: &Value) -> Vec<Duration> {
    let mut marks = Vec::<Value>::new();
    let mut times = Vec::new();
    loop {
        let reply = call("bimaru", "hint", json!({ "puzzle": puzzle, "marks": marks }), LIMIT);
        times.push(reply.solve_time);
        match reply.result["step"]["cells"].as_array() {
            Some(cells) => marks.extend(cells.iter().cloned()),
            None => return times,
        }
    }
}

/// The targets are 2 s for the empty 10x10 board, and the limit for a board with a few clues.
pub fn count() {
    let mut rng = Rng::with_seed(setting("SEED", 1));
    for (rows, columns) in [(0, 0), (10, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7)]
    {
        let count_one = |_| {
            let mut puzzle = without_hints(10, 4, &mut rng);
            for (axis, kept) in [("rows", rows), ("columns", columns)] {
                for line in rng.choose_multiple(0..10, 10 - kept) {
                    puzzle[axis][line] = Value::Null;
                }
            }
            call("bimaru", "count", json!({ "puzzle": puzzle }), LIMIT)
        };
        let replies: Vec<Reply> = (0..setting("BOARDS", 9)).map(count_one).collect();
        let exact = replies.iter().filter(|reply| reply.answered).count();
        println!("{rows} row and {columns} column clues: {exact} exact, {}", spread(&replies));
    }
}

/// The target is a second, for a 10x10 with thousands of solutions.
pub fn repair() {
    let mut rng = Rng::with_seed(setting("SEED", 1));
    let has_thousands = |request: &Value| {
        let reply = call("bimaru", "count", request.clone(), LIMIT);
        reply.result["count"].as_str().is_some_and(|count| count.len() >= "1000".len())
    };
    let requests = std::iter::repeat_with(|| json!({ "puzzle": without_hints(10, 4, &mut rng) }));
    let repair_one = |mut request: Value| {
        let solved = call("bimaru", "solve", request.clone(), LIMIT);
        request["grid"] = solved.result["solutions"][0]["grid"].clone();
        call("bimaru", "repair", request, LIMIT)
    };
    let ambiguous = requests.filter(has_thousands).take(setting("BOARDS", 100));
    let replies: Vec<Reply> = ambiguous.map(repair_one).collect();
    let minimal = replies.iter().filter(|reply| reply.result["minimal"] == true).count();
    println!("{minimal} proved minimal, {}", spread(&replies));
}

fn spread(replies: &[Reply]) -> String {
    let times: Vec<Duration> = replies.iter().map(|reply| reply.solve_time).collect();
    let slowest = times.iter().max().expect("there are some");
    format!("of {}; median {:.2?}, slowest {slowest:.2?}", times.len(), median(&times))
}
