//! Perft: counting the leaves of the game tree, to check and to time the move generator.

use multiversion::multiversion;

use crate::games::yote::rules::{
    Bits, Direction, GO_ON, Game, Grid, MoveGenerator, Position, Rules, STOP,
};
use crate::search::{Budget, Meter, Stopped};

/// The number of ways to play `depth` more plies, for checking another move generator against.
///
/// # Errors
///
/// If the budget ends first.
pub fn perft(game: &Game, depth: u8, budget: &Budget) -> Result<u64, Stopped> {
    let rules = game.rules();
    let meter = &mut budget.meter();
    match game.grid().standard() {
        Some(grid) => leaves(grid, rules, &game.position().cast(), depth, meter),
        None => leaves(game.grid(), rules, game.position(), depth, meter),
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn leaves<G: Grid>(
    grid: G,
    rules: &Rules,
    position: &Position<G::Set>,
    depth: u8,
    meter: &mut Meter,
) -> Result<u64, Stopped> {
    meter.tick()?;
    if depth == 0 || position.ending(grid, rules).is_some() {
        return Ok((depth == 0).into());
    }
    let mut total = 0;
    let mut stopped = None;
    let _ = MoveGenerator { grid, rules, position }.all(
        #[inline(always)]
        |played| {
            let next = position.after(&played);
            if depth == 2 && !rules.multi_jump {
                total += count_single_moves(MoveGenerator { grid, rules, position: &next });
                return GO_ON;
            }
            match leaves(grid, rules, &next, depth - 1, meter) {
                Ok(below) => {
                    total += below;
                    GO_ON
                }
                Err(why) => {
                    stopped = Some(why);
                    STOP
                }
            }
        },
    );
    stopped.map_or(Ok(total), Err)
}

/// Bulk counting: the last ply is counted without making its moves. With no chains, every jump has
/// the same choice of bonuses.
#[inline(always)]
fn count_single_moves<G: Grid>(moves: MoveGenerator<G>) -> u64 {
    let MoveGenerator { grid, rules, position } = moves;
    if position.ending(grid, rules).is_some() {
        return 0;
    }
    let vacant = position.vacant(grid);
    let mut plain = if position.mover.reserve > 0 { vacant.count() } else { 0 };
    let mut jumps = 0;
    for direction in Direction::ALL {
        plain += (grid.shift(position.mover.board, direction) & vacant).count();
        jumps += moves.jumpers(direction).count();
    }
    let counts = moves.bonus_counts(1);
    let targets =
        position.waiter.board.count().saturating_sub(1) + u32::from(moves.removable_reserve() > 0);
    let choices = u32::from(counts.contains(&0)) + u32::from(counts.contains(&1)) * targets;
    (plain + jumps * choices).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::testing::{ample, legal, random_games};

    #[test]
    fn the_start_has_the_known_numbers_of_leaves() {
        let count = |rules, depth| perft(&Game::new(rules), depth, &ample()).unwrap();
        let standard = [1, 2, 3, 4, 5].map(|depth| count(Rules::STANDARD, depth));
        assert_eq!(standard, [30, 870, 27_180, 823_848, 26_429_448]);
        assert_eq!(count(Rules::EXTENDED, 4), 828_208);
    }

    #[test]
    fn counting_moves_agrees_with_listing_them() {
        for game in random_games(1, 40).step_by(5) {
            let replies = |played| legal(&game.after(played)).len() as u64;
            let listed = legal(&game).iter().map(replies).sum();
            assert_eq!(perft(&game, 2, &ample()), Ok(listed), "{:?}\n{game}", game.rules());
        }
    }
}
