//! Bimaru beside OR-Tools CP-SAT.

use std::process::Command;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::{Budget, Reply};

use crate::Section;
use crate::support::{
    call, call_within, compare, compare_threads, median, peer_source, run, setting,
};

pub const SECTIONS: &[Section] = &[
    ("bimaru/unique", unique),
    ("bimaru/first", first),
    ("bimaru/crowded", crowded),
    ("bimaru/hidden", hidden),
    ("bimaru/large", large),
    ("bimaru/threads", threads),
    ("bimaru/setter", setter),
];

const LIMIT: Duration = Duration::from_secs(10);
const GRADES: [&str; 3] = ["easy", "medium", "hard"];

fn generate(difficulty: &str, seed: usize) -> Reply {
    call("bimaru", "generate", json!({ "difficulty": difficulty, "seed": seed }), LIMIT)
}

/// The `puzzle` of each line of the JSON Lines file that `PUZZLES` names, or else the default.
fn puzzles(default: impl Iterator<Item = Value>) -> Vec<Value> {
    let Ok(path) = std::env::var("PUZZLES") else { return default.collect() };
    let text = std::fs::read_to_string(path).expect("PUZZLES names a file");
    text.lines()
        .map(|line| serde_json::from_str::<Value>(line).expect("a line is JSON")["puzzle"].take())
        .collect()
}

/// Ships of each length up to `longest`, one more of each shorter length.
fn staircase(longest: usize) -> Vec<usize> {
    (1..=longest).rev().flat_map(|length| [length].repeat(longest + 1 - length)).collect()
}

/// The cells of a fleet that is placed at random.
fn layout(side: usize, fleet: &[usize], rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut cells: Vec<(usize, usize)> = Vec::new();
    for &length in fleet {
        let random_ship = |_| {
            let line = rng.usize(..side);
            let start = rng.usize(..=side - length);
            let across = rng.bool();
            (start..start + length)
                .map(|place| if across { (line, place) } else { (place, line) })
                .collect::<Vec<_>>()
        };
        let is_clear = |cell: &(usize, usize)| {
            cells.iter().all(|other| other.0.abs_diff(cell.0) > 1 || other.1.abs_diff(cell.1) > 1)
        };
        match (0..10_000).map(random_ship).find(|ship| ship.iter().all(is_clear)) {
            Some(ship) => cells.extend(ship),
            None => return layout(side, fleet, rng),
        }
    }
    cells
}

fn with_clues(side: usize, fleet: &[usize], cells: &[(usize, usize)]) -> Value {
    let clues = |line_of: fn(&(usize, usize)) -> usize| {
        (0..side)
            .map(|line| cells.iter().filter(|cell| line_of(cell) == line).count())
            .collect::<Vec<_>>()
    };
    json!({ "rows": clues(|cell| cell.0), "columns": clues(|cell| cell.1), "fleet": fleet, "hints": [] })
}

/// The clues of a random layout of a [`staircase`].
pub fn without_hints(side: usize, longest: usize, rng: &mut Rng) -> Value {
    let fleet = staircase(longest);
    with_clues(side, &fleet, &layout(side, &fleet, rng))
}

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

/// Our time and the peer's for each puzzle; `None` where the limit came first.
fn race(puzzles: &[Value], solutions: usize) -> [Vec<Option<Duration>>; 2] {
    let lines: String = puzzles
        .iter()
        .map(|puzzle| format!("{}\n", json!({ "name": "", "puzzle": puzzle })))
        .collect();
    let mut peer = Command::new("python3");
    let (report, _) = run(
        peer.arg(peer_source("cpsat_bimaru.py")).args(["-", "--count", &solutions.to_string()]),
        &lines,
    );
    let times = puzzles.iter().zip(report.lines()).map(|(puzzle, line)| {
        let theirs: Value = serde_json::from_str(line).expect("the peer writes JSON");
        let ours =
            call("bimaru", "solve", json!({ "puzzle": puzzle, "max_solutions": solutions }), LIMIT);
        let peer_time =
            Duration::from_secs_f64(theirs["solve_ms"].as_f64().expect("it is timed") / 1000.0);
        if ours.answered && theirs["timed_out"] == false {
            assert_eq!(
                theirs["found"],
                ours.result["solutions"].as_array().map_or(0, Vec::len),
                "{puzzle}"
            );
        }
        (
            ours.answered.then_some(ours.solve_time),
            (theirs["timed_out"] == false).then_some(peer_time),
        )
    });
    <(Vec<_>, Vec<_>)>::from_iter(times).into()
}

fn or_limit(times: Vec<Option<Duration>>) -> Vec<Duration> {
    times.into_iter().map(|time| time.unwrap_or(LIMIT)).collect()
}

/// The target is a ratio of 100.
fn unique() {
    let generated = (0..300).map(|seed| generate(GRADES[seed % 3], seed).result["puzzle"].take());
    let [ours, theirs] = race(&puzzles(generated), 2).map(or_limit);
    compare("solved and proved unique, median", median(&ours), median(&theirs));
}

/// Roomy boards with no hints.
fn first() {
    let mut rng = Rng::with_seed(1);
    let generated = (0..40).map(|index| without_hints(12 + index % 4, 5, &mut rng));
    let [ours, theirs] = race(&puzzles(generated), 1).map(or_limit);
    compare("first solution, in all", ours.iter().sum(), theirs.iter().sum());
}

/// The target is a ratio of 25.
fn crowded() {
    let [ours, theirs] = race(&crowded_puzzles(), 1).map(or_limit);
    compare("first solution, in all", ours.iter().sum(), theirs.iter().sum());
}

/// The targets are a ratio of 40, and to be behind on none.
fn hidden() {
    let mut rng = Rng::with_seed(setting("SEED", 1));
    let kinds =
        [(18, 6), (20, 7), (22, 7), (25, 8)].into_iter().cycle().take(setting("BOARDS", 24));
    let generated = kinds.map(|(side, longest)| partly_hidden(side, longest, &mut rng));
    let [ours, theirs] = race(&puzzles(generated), 2).map(or_limit);
    compare("two solutions, in all", ours.iter().sum(), theirs.iter().sum());
    let behind = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours > theirs).count();
    println!("behind on {behind}; our slowest {:.2?}", ours.iter().max().expect("there are some"));
}

fn threads() {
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
fn large() {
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

/// The targets are medians of 50 ms for a puzzle and 5 ms for a hint.
fn setter() {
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
