//! Scrambles a 5x5 tile loop, finds its shortest solution, and checks that.

use std::error::Error;
use std::time::Duration;

use solvery::Budget;
use solvery::tile_loop::{self, Move, Recipe};

fn main() -> Result<(), Box<dyn Error>> {
    let limit = Duration::from_secs(10);
    let recipe = Recipe::new(5, 5)?.with_max_moves(9);
    let generated = tile_loop::generate(&recipe, 1, &Budget::new(limit))??;

    // With no limit on the moves, the search looks for the shortest solution.
    let puzzle = generated.puzzle().clone().with_max_moves(None);
    print!("{puzzle}");

    let answer = tile_loop::solve(&puzzle, &Budget::new(limit));
    let moves = answer.moves().ok_or("no moves solve it")?;
    assert!(tile_loop::verify(&puzzle, moves).is_empty());

    let written: Vec<String> = moves.iter().map(Move::to_string).collect();
    println!("{} moves: {}", moves.len(), written.join(" "));
    println!("no solution has fewer than {}", answer.lower_bound());
    Ok(())
}
