//! Exact counts and exact endgames.

use std::process::Command;
use std::time::Duration;

use serde_json::json;
use solvery::Budget;

use crate::support::{build_peer, call, compare, median, run, setting};

const AMPLE: Duration = Duration::from_secs(60);

/// The cover of an empty board, beside the peer's bare count. The targets are ratios of 100 for
/// `classic` and 0.5 for `russian`, which must fit in a gigabyte.
pub fn cover() {
    let peer = build_peer("battleship_plain.cpp", &["g++", "-O2", "-march=native"]);
    for (rules, arguments) in
        [("classic", "10 1 5 4 3 3 2"), ("russian", "10 0 4 3 3 2 2 2 1 1 1 1")]
    {
        let race = |_| {
            let (count, theirs) = run(Command::new(&peer).args(arguments.split(' ')), "");
            let budget = Budget::with_megabytes(AMPLE, 950);
            let reply = solvery::call("battleship", "analyze", json!({ "rules": rules }), &budget);
            let reply = reply.expect("the request is right");
            assert_eq!(reply.result["exact"], true);
            assert_eq!(reply.result["layouts"], count.trim());
            (reply.solve_time, theirs)
        };
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..setting("RUNS", 3)).map(race).unzip();
        compare(&format!("the empty {rules} board, median"), median(&ours), median(&theirs));
    }
}

/// Whole games that are small enough to solve, beside their published optimal means.
pub fn endgame() {
    for (side, fleet, published) in [(3, &[2][..], 4.5), (4, &[3], 5.625), (4, &[3, 2], 8.753788)] {
        let request = json!({ "rules": { "height": side, "width": side, "fleet": fleet } });
        let reply = call("battleship", "move", request, AMPLE);
        let mean = reply.result["expected_shots"].as_f64().expect("it is solved");
        let time = reply.solve_time;
        println!("{side}x{side} with {fleet:?}: {mean:.6}, published {published}, in {time:.2?}");
        assert!((mean - published).abs() < 1e-6);
    }
}
