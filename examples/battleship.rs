//! Hides a fleet, and lets the engine hunt it down.
//!
//! `cargo run --example battleship`

use std::error::Error;
use std::time::Duration;

use solvery::Budget;
use solvery::battleship::{self, History, Opponent, Preset, Shot};

const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    // A budget's clock starts when it is made, so each search gets its own.
    let budget = || Budget::new(Duration::from_secs(10));

    let rules = Preset::Small.rules();
    let hidden = battleship::hide(&rules, SEED, &budget())?.ok_or("the fleet does not fit")?;
    let mut history = History::new(rules.clone());
    let mut strikes = Vec::new();

    while let Ok(choice) =
        battleship::choose_shot_against(&history, Opponent::Hides, SEED, &budget())
    {
        // The referee knows the fleet, and fills in the strike's result.
        strikes.push(Shot::at(choice.cell()));
        let verdict = battleship::verify(&rules, &hidden, &strikes);
        let shot = *verdict.shots().last().ok_or("the strike was not legal")?;
        history.record(shot)?;

        let odds = battleship::odds(&history, SEED, &budget())?;
        println!("{shot}, layouts left: {}", odds.layouts());
    }
    println!("The fleet went down in {} shots.", strikes.len());
    Ok(())
}
