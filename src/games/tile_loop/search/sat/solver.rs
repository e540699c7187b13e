//! Running CaDiCaL, a CDCL solver, on a formula.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::formula::Formula;
use crate::games::tile_loop::rules::Move;
use crate::search::sat::Sat;
use crate::search::{Budget, Stopped};

const BETWEEN_CHECKS: Duration = Duration::from_millis(5);

/// Moves that solve the board within the formula's limit, if there are any.
///
/// With a large formula CaDiCaL is slow to stop and to free, so it works on another thread while
/// this one only waits. That thread keeps the reservation until it has tidied up.
pub(crate) fn solve(formula: &Formula, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped> {
    let (sender, answers) = mpsc::channel();
    let formula = formula.clone();
    let its_budget = budget.clone();
    let work = move || {
        let mut sat = Sat::new(&its_budget);
        _ = sender.send(solve_on(&mut sat, &formula, &its_budget));
    };
    // A thread is refused for want of room for its stack.
    std::thread::Builder::new().name("cadical".into()).spawn(work).map_err(|_| Stopped::Memory)?;

    let answer = receive(&answers, budget)?.expect("the SAT solver gives an answer");
    if answer == Ok(None) {
        // A longer formula may follow, which needs the memory that this one is still freeing.
        _ = receive(&answers, budget);
    }
    answer
}

/// Waits within the budget. `None` means that the other thread has ended.
fn receive<T>(receiver: &Receiver<T>, budget: &Budget) -> Result<Option<T>, Stopped> {
    loop {
        match receiver.recv_timeout(BETWEEN_CHECKS) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => budget.check()?,
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
        }
    }
}

fn solve_on(
    sat: &mut Sat,
    formula: &Formula,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stopped> {
    sat.make_room_for(formula.most_clauses())?;
    formula.write(&mut |clause| sat.add_clause(clause), || budget.check())?;
    let satisfiable = sat.solve()?;
    Ok(satisfiable.then(|| formula.moves_in(|variable| sat.holds(variable))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tile_loop::rules::{Board, Shape};
    use crate::games::tile_loop::search::generator::scramble;
    use crate::games::tile_loop::search::ida_star::IdaStar;

    #[test]
    fn the_formula_agrees_with_the_exact_search() {
        let budget = Budget::new(Duration::MAX);
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..80 {
            let shape = Shape::new(rng.usize(2..6), rng.usize(2..6)).unwrap();
            let board = Board::solved(shape).after(&scramble(shape, rng.usize(..6), &mut rng));
            let shortest =
                IdaStar::new(&board).advance(9, u64::MAX, &budget).unwrap().moves().unwrap().len();
            for most in shortest.saturating_sub(2)..=shortest + 1 {
                let found = solve(&Formula::new(&board, most).unwrap(), &budget).unwrap();
                assert_eq!(found.is_some(), most >= shortest, "{board:?} within {most}");
                assert!(
                    found
                        .is_none_or(|moves| moves.len() <= most && board.after(&moves).is_solved())
                );
            }
        }
    }

    #[test]
    fn a_stopped_solver_gives_its_memory_back() {
        let board = Board::random(Shape::new(10, 10).unwrap(), &mut fastrand::Rng::with_seed(13));
        let budget = Budget::new(Duration::from_millis(20));
        let free = budget.free_memory();
        assert_eq!(solve(&Formula::new(&board, 80).unwrap(), &budget), Err(Stopped::Time));
        let mut waits = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(waits.any(|_| budget.free_memory() == free));
    }

    #[test]
    fn a_huge_formula_is_refused() {
        let board = Board::solved(Shape::new(20, 20).unwrap());
        assert!(Formula::new(&board, 10).is_ok());
        assert_eq!(Formula::new(&board, u32::MAX as usize).err().unwrap().code, "too-large");
    }
}
