//! Any text is refused at a column or is a claim, which the checker settles in the same way as its
//! denial.

#![no_main]

use std::time::Duration;

use solvery::Budget;
use solvery::penguins::{self, Claim, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = Rules::default().with_penguins(2).unwrap();
    let always = match Claim::always(&rules, text) {
        Ok(claim) => claim,
        Err(fault) => return assert!(fault.to_string().starts_with("column ")),
    };
    // Checking takes a thousand times as long as reading, so it is kept for a few of the claims.
    if !text.bytes().fold(0u8, u8::wrapping_add).is_multiple_of(32) {
        return;
    }
    let Ok(denial) = Claim::reachable(&rules, &format!("({text}) == false")) else { return };
    let [always, denial] = [always, denial]
        .map(|claim| penguins::check_claim(&claim, &Budget::new(Duration::from_secs(1))));
    if always.stopped().is_none() && denial.stopped().is_none() {
        assert_ne!(always.holds(), denial.holds());
        assert_eq!(always.safe_turns(), denial.safe_turns());
    }
});
