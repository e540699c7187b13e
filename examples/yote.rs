//! Plays a game of Yote, the engine against the greedy player, and prints it.

use std::time::Duration;

use solvery::yote::{self, Colour, Game, Player, PlayerKind, Rules};
use solvery::{Budget, Invalid};

fn main() -> Result<(), Invalid> {
    let engine = Player::default().with_depth(6)?;
    let greedy = Player::new(PlayerKind::Greedy);

    let mut game = Game::new(Rules::STANDARD);
    let mut seed = 0;
    while game.outcome().is_none() {
        let player = if game.turn() == Colour::O { &engine } else { &greedy };
        let budget = Budget::new(Duration::from_secs(1));
        let analysis = yote::choose_move(&game, player, seed, &budget)?;
        let best = analysis.best();
        println!("{} plays {} ({:+.2})", game.turn(), best.played(), best.score());
        game = game.play(best.played())?;
        seed += 1;
    }
    print!("{game}");
    Ok(())
}
