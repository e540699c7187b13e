//! Plain puzzles beside OR-Tools CP-SAT.

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::Budget;

use super::boards::{GRADES, generate, layout, puzzles, staircase, with_clues, without_hints};
use super::peer::{LIMIT, or_limit, race};
use crate::support::{call_within, compare, compare_threads, median, setting};

/// Boards of 13x13 to 15x15, of which the ships and the water round them fill three quarters.
fn crowded_puzzles() -> Vec<Value> {
    let mut rng = Rng::with_seed(setting("SEED", 1));
    puzzles((0..39).map(|index| {
        let side = 13 + index % 3;
        let mut fleet = Vec::new();
        while 4 * fleet.iter().map(|length| 2 * length + 2).sum::<usize>() < 3 * side * (side + 1) {
            fleet.push(rng.usize(1..=6));
        }
        fleet.sort_unstable_by(|a, b| b.cmp(a));
        with_clues(side, &fleet, &layout(side, &fleet, &mut rng))
    }))
}

/// A sixth of the clues are hidden, and an eighth of the cells are shown.
fn partly_hidden(side: usize, longest: usize, rng: &mut Rng) -> Value {
    let fleet = staircase(longest);
    let cells = layout(side, &fleet, rng);
    let mut puzzle = with_clues(side, &fleet, &cells);
    for axis in ["rows", "columns"] {
        for line in (0..side).filter(|_| rng.usize(..6) == 0) {
            puzzle[axis][line] = Value::Null;
        }
    }
    let shown =
        (0..side * side).filter(|_| rng.usize(..8) == 0).map(|cell| (cell / side, cell % side));
    let hint = |(row, column)| {
        let cell = if cells.contains(&(row, column)) { "ship" } else { "water" };
        json!({ "row": row, "column": column, "cell": cell })
    };
    puzzle["hints"] = shown.map(hint).collect();
    puzzle
}

/// Moves some of one line's clue to another, which keeps the totals but may leave no solution.
fn spoiled(mut puzzle: Value, rng: &mut Rng) -> Value {
    for axis in ["rows", "columns"] {
        let mut clues: Vec<usize> =
            serde_json::from_value(puzzle[axis].take()).expect("it has every clue");
        let side = clues.len();
        for _ in 0..side {
            let from = rng.usize(..side);
            let to = rng.usize(..side);
            let moved = clues[from].min(2);
            if clues[from] <= clues[to] && clues[to] + moved <= side * 2 / 3 {
                clues[from] -= moved;
                clues[to] += moved;
            }
        }
        puzzle[axis] = clues.into();
    }
    puzzle
}

/// The target is a ratio of 100.
pub fn unique() {
    let generated = (0..300).map(|seed| generate(GRADES[seed % 3], seed).result["puzzle"].take());
    let [ours, theirs] = race(&puzzles(generated), 2).map(or_limit);
    compare("solved and proved unique, median", median(&ours), median(&theirs));
}

/// Roomy boards with no hints.
pub fn first() {
    let mut rng = Rng::with_seed(1);
    let generated = (0..40).map(|index| without_hints(12 + index % 4, 5, &mut rng));
    let [ours, theirs] = race(&puzzles(generated), 1).map(or_limit);
    compare("first solution, in all", ours.iter().sum(), theirs.iter().sum());
}

/// The target is a ratio of 25.
pub fn crowded() {
    let [ours, theirs] = race(&crowded_puzzles(), 1).map(or_limit);
    compare("first solution, in all", ours.iter().sum(), theirs.iter().sum());
}

/// The targets are a ratio of 40, and to be behind on none.
pub fn hidden() {
    let mut rng = Rng::with_seed(setting("SEED", 1));
    let kinds =
        [(18, 6), (20, 7), (22, 7), (25, 8)].into_iter().cycle().take(setting("BOARDS", 24));
    let generated = kinds.map(|(side, longest)| partly_hidden(side, longest, &mut rng));
    let [ours, theirs] = race(&puzzles(generated), 2).map(or_limit);
    compare("two solutions, in all", ours.iter().sum(), theirs.iter().sum());
    let behind = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours > theirs).count();
    println!("behind on {behind}; our slowest {:.2?}", ours.iter().max().expect("there are some"));
}

pub fn threads() {
    let crowded = crowded_puzzles();
    let [one, two] = [1, 2].map(|threads| {
        let solve = |puzzle| {
            let request = json!({ "puzzle": puzzle, "max_solutions": 1 });
            let budget = Budget::new(LIMIT).with_threads(threads);
            call_within("bimaru", "solve", request, &budget).solve_time
        };
        crowded.iter().map(solve).sum()
    });
    compare_threads("crowded boards, first solution, in all", one, two);
}

/// 20x20 to 30x30 with 28 to 45 ships. We should settle whatever the peer does.
pub fn large() {
    let mut rng = Rng::with_seed(setting("SEED", 1));
    let generated = (0..setting("BOARDS", 24)).map(|index: usize| {
        let (side, longest) = [(20, 7), (25, 8), (30, 9)][index % 3];
        let puzzle = without_hints(side, longest, &mut rng);
        if index.is_multiple_of(2) { puzzle } else { spoiled(puzzle, &mut rng) }
    });
    let [ours, theirs] = race(&puzzles(generated), 2);
    let missed = ours
        .iter()
        .zip(&theirs)
        .filter(|(ours, theirs)| ours.is_none() && theirs.is_some())
        .count();
    let settled = [&ours, &theirs].map(|times| times.iter().flatten().count());
    println!(
        "settled of {}: ours {}, peer {}, only the peer {missed}",
        ours.len(),
        settled[0],
        settled[1]
    );
    compare(
        "in all, with 10 s for a miss",
        or_limit(ours).iter().sum(),
        or_limit(theirs).iter().sum(),
    );
}
