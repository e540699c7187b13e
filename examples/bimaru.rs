//! Makes a Bimaru puzzle, solves it, and explains the first step.
//!
//! `cargo run --example bimaru`

use std::error::Error;
use std::time::Duration;

use solvery::Budget;
use solvery::bimaru::{self, Difficulty, Position, Recipe};

fn main() -> Result<(), Box<dyn Error>> {
    // A budget's clock starts when it is made, so each search gets its own.
    let budget = || Budget::new(Duration::from_secs(10));

    let recipe = Recipe::default().with_difficulty(Difficulty::Hard);
    let generated = bimaru::generate(&recipe, 1, &budget())??;
    let puzzle = generated.puzzle();
    println!("{puzzle}\n");

    let solutions = bimaru::solve(puzzle, &budget());
    for solution in solutions.found() {
        println!("{solution}\n");
    }
    println!("Proved unique: {}", solutions.is_unique() == Some(true));

    let unmarked = Position::new(puzzle.clone(), &[])?;
    println!("First step: {}", bimaru::advise(&unmarked, &budget())?);
    Ok(())
}
