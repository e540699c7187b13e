//! Checks a claim about Power Penguins, and counts the states of a game for two.
//!
//! `cargo run --example penguins [PROPERTY]`

use std::error::Error;
use std::time::Duration;

use solvery::Budget;
use solvery::penguins::{self, Property, Rules};

const LIMIT: Duration = Duration::from_secs(10);

fn main() -> Result<(), Box<dyn Error>> {
    let property = match std::env::args().nth(1) {
        Some(name) => name.parse()?,
        None => Property::CardsHeldXorUsed,
    };
    let rules = Rules::default().with_penguins(2)?;

    let finding = penguins::check(&rules, property, &Budget::new(LIMIT));
    if let Some(counterexample) = finding.counterexample() {
        println!("This game breaks {property}:\n\n{}", counterexample.game());
    } else if let Some(stopped) = finding.stopped() {
        println!("{property} is not settled: {stopped}.");
    } else {
        println!("{property} holds in every game.");
    }

    let census = penguins::explore(&rules, None, &Budget::new(LIMIT));
    let bound = if census.is_complete() { "exactly" } else { "at least" };
    println!("Games can reach {bound} {} states.", census.states());
    Ok(())
}
