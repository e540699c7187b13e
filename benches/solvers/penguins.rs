//! Power Penguins beside its peer.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use solvery::{Budget, Reply};

use crate::Section;
use crate::support::{
    self, build_peer, compare, compare_threads, median, peak_megabytes, run, setting,
};

pub const SECTIONS: &[Section] = &[
    ("penguins/claims", claims),
    ("penguins/own-two", own_claims_about_two),
    ("penguins/own-three", own_claims_about_three),
    ("penguins/own-four", own_claims_about_four),
    ("penguins/totals", totals),
    ("penguins/two", two_penguins),
    ("penguins/three", three_penguins),
    ("penguins/threads", threads),
    ("penguins/long", long_run),
];

const PROPERTIES: [&str; 4] =
    ["on_board_xor_stunned", "stunned_iff_no_health", "cards_held_xor_used", "game_ends"];

fn call_within(operation: &str, request: Value, seconds: u64, megabytes: usize) -> Reply {
    let budget = Budget::with_megabytes(Duration::from_secs(seconds), megabytes);
    support::call_within("penguins", operation, request, &budget)
}

/// Runs `work`, and prints the most memory that this process held meanwhile, if Linux says.
fn with_peak_memory<T>(work: impl FnOnce() -> T) -> T {
    let reset = std::fs::write("/proc/self/clear_refs", "5");
    let result = work();
    let peak = reset.ok().and_then(|()| peak_megabytes(std::process::id()));
    println!("our peak memory: {:.0} MB", peak.unwrap_or(f64::NAN));
    result
}

/// The target is the default limit and 256 MB, and the aim a second.
fn claims() {
    with_peak_memory(|| {
        for (board, variant) in [(3, "original"), (3, "repaired"), (7, "original"), (7, "repaired")]
        {
            for property in PROPERTIES {
                let rules = json!({ "board": board, "variant": variant });
                let request = json!({ "rules": rules, "property": property });
                let Reply { result, solve_time, .. } = call_within("check", request, 10, 256);
                let verdict = &result["verdict"];
                println!("{board}x{board} {variant} {property}: {verdict} in {solve_time:.2?}");
            }
        }
    });
}

/// Checks each statement as a `reachable`, and gives the longest time. Each comes with the turns
/// of its shortest game, or `None` if it has none.
fn slowest_of(penguins: usize, statements: &[(&str, Option<usize>)]) -> Duration {
    let time = |&(statement, turns): &(&str, Option<usize>)| {
        let request = json!({ "rules": { "penguins": penguins }, "reachable": statement });
        let Reply { result, solve_time, answered, .. } = call_within("check", request, 600, 2048);
        assert!(answered, "{statement}");
        assert_eq!(result["witness"]["turns"].as_array().map(Vec::len), turns, "{statement}");
        println!("{statement}: {} by {} in {solve_time:.2?}", result["verdict"], result["method"]);
        solve_time
    };
    statements.iter().map(time).max().expect("there are statements")
}

/// The target is 0.3 s for any claim.
fn own_claims_about_two() {
    let tangle = "count(p, q: p.health + p.row - p.points > q.points + q.column - q.health) == 1";
    let tangled_tie = format!("{tangle} && status == tied && p0.slingshot != p1.snowshoes");
    let statements = [
        ("all(p: p.points == 5 && p.health == 4 && p.slingshot == armed)", None),
        ("all(p: p.points == 5 && p.slingshot == armed && p.snowshoes == held)", Some(8)),
        ("p0.points == 5 && p1.points < 4", None),
        ("status == playing && all(p: p.points == 5 && p.health == 3)", Some(8)),
        (&tangled_tie, None),
    ];
    println!("the slowest: {:.2?}", slowest_of(2, &statements));
}

/// The target is a proof in at most twice the time of `explore`, which takes about a minute.
fn own_claims_about_three() {
    let unreachable = [
        ("p0.points >= 6 && p1.points + p2.points < 4", None),
        ("all(p: p.points == 7)", None),
        ("status == tied && all(p: p.slingshot == armed)", None),
        ("status == won && count(p, q: p.health + p.row > q.points + q.column + 6) > 4", None),
    ];
    let slowest = slowest_of(3, &unreachable);
    let request = json!({ "rules": { "penguins": 3 } });
    let census = with_peak_memory(|| call_within("explore", request, 600, 8000));
    assert_eq!(census.result["states"], "1799210848");
    compare("the slowest proof, with explore as its peer", slowest, census.solve_time);
}

/// The target is 10 s for a game of up to 2 turns.
fn own_claims_about_four() {
    let tangle = "count(p, q: p.health + p.row > q.points + q.column) == 1 \
                  && count(p: p.slingshot == used) == 2 && any(p: p.points > 1)";
    let short = [
        ("all(p: p.stunned)", Some(2)),
        ("all(p: p.points == 2 && p.health == 1)", Some(2)),
        ("p0.points + p1.points + p2.points + p3.points > 8", Some(2)),
        ("status == won && all(p: p.on_board && p.points > p1.health)", Some(2)),
        (tangle, Some(2)),
    ];
    println!("the slowest of 2 turns: {:.2?}", with_peak_memory(|| slowest_of(4, &short)));
    for longer in [("status == tied", Some(3)), ("any(p: p.points == 8)", Some(4))] {
        with_peak_memory(|| slowest_of(4, &[longer]));
    }
}

/// The target for 4 penguins is an hour and 20 GB.
fn totals() {
    for (penguins, states) in [(3, "1799210848"), (4, "3752923746176")] {
        let request = json!({ "rules": { "penguins": penguins }, "total_only": true });
        let reply = with_peak_memory(|| call_within("explore", request, 600, 2048));
        assert_eq!(reply.result["states"], states);
        println!("all {states} states of {penguins} penguins: {:.2?}", reply.solve_time);
    }
}

/// The target is a ratio of 10.
fn two_penguins() {
    race("all states of 2 penguins", 2, 1000, 5);
}

/// The target is a ratio of 10, under 2 GB. The peer takes minutes and 4 GB.
fn three_penguins() {
    race("3 penguins within 3 turns", 3, 3, 1);
}

fn race(work: &str, penguins: usize, max_turns: usize, rounds: usize) {
    let request = json!({ "rules": { "penguins": penguins }, "max_turns": max_turns });
    let explore = |_| call_within("explore", request.clone(), 600, 2000);
    let replies: Vec<Reply> = with_peak_memory(|| (0..rounds).map(explore).collect());
    let states = replies[0].result["states"].as_str().expect("it is a string");

    let mut peer = Command::new(build_peer("penguins_plain.cpp", &["g++", "-O2"]));
    peer.args([penguins, max_turns].map(|number| number.to_string()));
    let (outputs, theirs): (Vec<_>, Vec<_>) = (0..rounds).map(|_| run(&mut peer, "")).unzip();
    assert_eq!(outputs[0].split_whitespace().last(), Some(states));

    let ours: Vec<Duration> = replies.iter().map(|reply| reply.solve_time).collect();
    compare(&format!("{work} ({states})"), median(&ours), median(&theirs));
}

fn threads() {
    let request = json!({ "rules": { "penguins": 3 }, "max_turns": 4 });
    let [one, two] = [1, 2].map(|threads| {
        let budget = Budget::new(Duration::MAX).with_threads(threads);
        support::call_within("penguins", "explore", request.clone(), &budget)
    });
    assert_eq!(one.result, two.result);
    compare_threads("3 penguins within 4 turns", one.solve_time, two.solve_time);
}

/// How far one run gets in 10 minutes and 8 GB.
fn long_run() {
    let penguins = setting("LONG_RUN_PENGUINS", 0);
    if penguins == 0 {
        return println!("skipped: LONG_RUN_PENGUINS=3 runs it, for up to 10 minutes");
    }
    let request = json!({ "rules": { "penguins": penguins } });
    let reply = with_peak_memory(|| call_within("explore", request, 600, 8000));
    println!("{penguins} penguins, after {:.2?}: {}", reply.solve_time, reply.result);
}
