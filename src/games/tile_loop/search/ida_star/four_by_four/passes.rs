//! Trying each length in turn.

use super::best_first::{Scouted, scout};
use super::depth_first::DepthFirst;
use super::expansion::Expander;
use super::node::Node;
use crate::games::tile_loop::rules::{Board, Move};
use crate::games::tile_loop::search::ida_star::advance::Advance;
use crate::games::tile_loop::search::ida_star::refined_database::RefinedDatabase;
use crate::games::tile_loop::search::ida_star::share::Draw;
use crate::games::tile_loop::search::ida_star::tables::Tables;
use crate::search::{Budget, Stopped, on_each_thread};

/// A shorter pass is over before a process could check the refined database.
const WORTH_REFINING: usize = 11;
/// From this length, a pass reads much of the small database.
const WORTH_PREFETCHING: usize = 13;

#[derive(Default)]
pub(crate) struct Proof {
    /// No solution is shorter.
    pub bound: usize,
    pub nodes: u64,
}

pub(crate) fn fits(board: &Board) -> bool {
    (board.shape().height(), board.shape().width()) == (4, 4)
}

/// A shortest solution, if it has at most `most` moves. `proof.bound` must have its parity.
pub(in super::super) fn shortest(
    tables: &Tables,
    board: &Board,
    most: usize,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<Advance, Stopped> {
    let root = Node::root(tables, board);
    let table = RefinedDatabase::find(budget);
    while proof.bound <= most {
        let table = table.as_ref().filter(|_| proof.bound >= WORTH_REFINING);
        let refined = table.and_then(|table| RefinedDatabase::check(table, budget));
        if proof.bound >= WORTH_PREFETCHING {
            tables.patterns.prefetch();
        }
        if let Some(mut moves) = pass(root, Expander { tables, refined }, proof, budget)? {
            moves.reverse();
            return Ok(Advance::Solved(moves));
        }
        // Every move is an odd permutation, so all solutions have lengths of one parity.
        proof.bound += 2;
    }
    Ok(Advance::NoneWithin)
}

/// Gives a solution of `proof.bound` moves, the last of them first.
fn pass(
    root: Node,
    expander: Expander,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stopped> {
    let bound = proof.bound as u8;
    if expander.refined.is_some() {
        let mut deep = DepthFirst::new(expander, budget.meter());
        let scouted = scout(root, bound, expander, &mut deep);
        proof.nodes += deep.meter.nodes();
        match scouted? {
            Scouted::Solved(moves) => return Ok(Some(moves)),
            Scouted::Exhausted => return Ok(None),
            Scouted::TooLarge => {}
        }
    }

    let draw = Draw::default();
    let race = budget.race();
    let shares = on_each_thread(&race, |_| {
        let mut search = DepthFirst::new(expander, race.meter()).sharing(&draw, bound);
        let found = search.solve(root, bound);
        if let Ok(Some(_)) = found {
            race.end_race();
        }
        (found, search.meter.nodes())
    });
    let mut outcome = Ok(None);
    for (found, nodes) in shares {
        proof.nodes += nodes;
        // A solution outweighs the stop that it caused the other threads.
        if !matches!(outcome, Ok(Some(_))) && found != Ok(None) {
            outcome = found;
        }
    }
    outcome
}
