//! Sets and `judge`: a board is answered with moves, or with the claim that none will do.

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::attempt::Attempt;
use super::generate::Generate;
use super::race::TileLoopRace;
use super::setup::Setup;
use super::solve::Solve;
use crate::games::tile_loop::rules::Puzzle;
use crate::games::tile_loop::search::{Outcome, find_any, generate, solve};
use crate::games::tile_loop::text::Claim;
use crate::input::{Invalid, StringList, deserialize};
use crate::operation::{
    Checked, Contest, ContestPuzzle, Entry, Generator, NoPuzzle, Operation, Race, RankBy,
    Solvability, Starter,
};
use crate::search::{Budget, Stopped};

pub(crate) const CONTEST: Contest = Contest {
    solve: &Entry::of::<Solve>(),
    counts_moves: true,
    answer_field: TileLoopRace::ANSWER_FIELD,
    starters: &[
        Starter {
            name: "tile-loop-4x4",
            rank_by: RankBy::Moves,
            generate: r#"{"count": 50, "height": 4, "seed": 1}"#,
        },
        Starter {
            name: "tile-loop-10x10",
            rank_by: RankBy::Moves,
            generate: r#"{"count": 10, "height": 10, "seed": 1}"#,
        },
    ],
    read,
    generator,
};

fn read(puzzle: &Value) -> Result<Box<dyn ContestPuzzle>, Invalid> {
    Ok(Box::new(deserialize::<Setup>(puzzle)?.to_puzzle()?))
}

fn generator(request: &Value) -> Result<Generator, Invalid> {
    let recipe = Generate::validate(deserialize(request)?)?.recipe;
    Ok(Box::new(move |seed, budget| {
        let made = generate(&recipe, seed.get(), budget)?.map_err(NoPuzzle::because)?;
        Ok(Box::new(made.puzzle().clone()))
    }))
}

impl ContestPuzzle for Puzzle {
    fn json(&self) -> Box<RawValue> {
        to_raw_value(&Setup::of(self)).expect("a puzzle is plain data")
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn solve(&self, rank_by: RankBy, budget: &Budget) -> Result<Solvability, Stopped> {
        let any = find_any(self, budget);
        let Some(mut moves) = any.moves().map(<[_]>::len) else {
            return match any.outcome() {
                Outcome::Unknown => Err(any.stopped().unwrap_or(Stopped::Time)),
                _ => Ok(Solvability::Unsolvable),
            };
        };
        if rank_by == RankBy::Moves && !any.is_optimal() {
            // Under a limit, the search would end at the first solution that is within it.
            let shortest = solve(&self.clone().with_max_moves(None), budget);
            moves = shortest.moves().map_or(moves, |found| moves.min(found.len()));
        }
        Ok(Solvability::Solvable { moves })
    }

    fn check_list(&self, moves: &StringList) -> Result<Checked, Invalid> {
        Ok(check(&Attempt::of_list(self.clone(), moves, None)?))
    }

    fn check_output(&self, output: &str) -> Result<Checked, Invalid> {
        Ok(check(&Attempt::of_output(self.clone(), output, None)?))
    }
}

fn check(attempt: &Attempt) -> Checked {
    let faults = attempt.faults(&attempt.replay());
    if faults.is_empty() && attempt.submission.claim == Claim::Unsat {
        return Checked::ClaimsUnsolvable;
    }
    Checked::of_solution(faults, attempt.submission.moves.len())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn two_moves_away(max_moves: u32) -> Puzzle {
        "4 2 3\n9 5 6\n1 7 8".parse::<Puzzle>().unwrap().with_max_moves(max_moves)
    }

    #[test]
    fn a_generous_limit_does_not_lengthen_our_own_solution() {
        let budget = Budget::new(Duration::MAX);
        let scrambled: Puzzle = "7 8 2\n9 5 1\n6 4 3".parse().unwrap();
        let moves = solve(&scrambled, &budget).moves().unwrap().len();
        let solved = scrambled.with_max_moves(500).solve(RankBy::Moves, &budget);
        assert_eq!(solved, Ok(Solvability::Solvable { moves }));
        assert_eq!(two_moves_away(1).solve(RankBy::Moves, &budget), Ok(Solvability::Unsolvable));
    }

    #[test]
    fn every_step_of_a_word_counts_as_a_move() {
        let check = |output| two_moves_away(5).check_output(output).unwrap();
        assert_eq!(check("4C0 2l"), Checked::Solves { moves: 5 });
        assert_eq!(check("unsat"), Checked::ClaimsUnsolvable);
        for wrong in ["7C0 2l", "unsat 0d", "unknown", ""] {
            assert!(matches!(check(wrong), Checked::Wrong(_)), "{wrong}");
        }
    }
}
