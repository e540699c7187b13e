//! Any text is judged as an answer: a Bimaru drawing, or tile loop moves in each notation.

#![no_main]

use std::time::Duration;

use serde_json::json;
use solvery::{Budget, Reply};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let verify = |game, request| match solvery::call(
        game,
        "verify",
        request,
        &Budget::new(Duration::from_secs(10)),
    ) {
        Ok(Reply { result, .. }) => assert_eq!(result["valid"], result["problems"] == json!([])),
        Err(refusal) => assert_eq!(refusal.code(), "too-large"),
    };
    verify("bimaru", json!({ "puzzle": "3x3f2,1,1:1,1,1,2,0,1,L", "grid": text }));
    for notation in [None, Some("xyz"), Some("sign")] {
        verify("tile-loop", json!({ "puzzle": "BACD", "output": text, "notation": notation }));
    }
});
