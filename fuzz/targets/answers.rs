//! Any text is judged as an answer: a Bimaru drawing, or tile loop moves in each notation.

#![no_main]

use std::time::Duration;

use serde_json::{Value, json};
use solvery::Budget;

fn verify(game: &str, request: Value) {
    let budget = Budget::new(Duration::from_secs(10));
    match solvery::call(game, "verify", request, &budget) {
        Ok(reply) => {
            // A claim of `unsat` has no problems, yet is not known to be valid.
            let is_invalid = reply.result["valid"] == false;
            assert_eq!(is_invalid, reply.result["problems"] != json!([]));
        }
        Err(refusal) => assert_eq!(refusal.code(), "too-large"),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    verify("bimaru", json!({ "puzzle": "3x3f2,1,1:1,1,1,2,0,1,L", "grid": text }));
    for notation in [None, Some("xyz"), Some("sign")] {
        verify("tile-loop", json!({ "puzzle": "BACD", "output": text, "notation": notation }));
    }
});
