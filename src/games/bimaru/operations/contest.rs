//! Sets and `judge`: a puzzle is answered with a grid, or with the claim that it has none.

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::generate::read_order;
use super::puzzle::{WirePuzzle, text_of};
use super::race::BimaruRace;
use super::solve::Solve;
use super::verify::problems;
use crate::games::bimaru::rules::Puzzle;
use crate::games::bimaru::search::{find_one, generate};
use crate::games::bimaru::text::{claims_unsolvable, rows_of};
use crate::input::{Fault, Invalid, StringList, deserialize};
use crate::operation::{
    Checked, Contest, ContestPuzzle, Entry, Generator, NoPuzzle, Race, RankBy, Solvability, Starter,
};
use crate::search::{Budget, Stopped};

pub(crate) const CONTEST: Contest = Contest {
    solve: &Entry::of::<Solve>(),
    counts_moves: false,
    answer_field: BimaruRace::ANSWER_FIELD,
    starters: &[
        Starter {
            name: "bimaru-10x10",
            rank_by: RankBy::Time,
            generate: r#"{"count": 100, "height": 10, "difficulty": "hard", "seed": 1}"#,
        },
        Starter {
            name: "bimaru-large",
            rank_by: RankBy::Time,
            generate: r#"{"count": 20, "height": 20, "difficulty": "medium", "seed": 1,
                "fleet": [6, 5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1]}"#,
        },
    ],
    read,
    generator,
};

fn read(puzzle: &Value) -> Result<Box<dyn ContestPuzzle>, Invalid> {
    Ok(Box::new(deserialize::<WirePuzzle>(puzzle)?.validate()?))
}

fn generator(request: &Value) -> Result<Generator, Invalid> {
    let order = read_order(request)?;
    Ok(Box::new(move |seed, budget| {
        let made = generate(&order.recipe, seed.get(), budget)?
            .map_err(|failure| NoPuzzle::because(order.reason(&failure)))?;
        Ok(Box::new(made.puzzle().clone()))
    }))
}

impl ContestPuzzle for Puzzle {
    fn json(&self) -> Box<RawValue> {
        to_raw_value(&WirePuzzle::of(self)).expect("a puzzle is plain data")
    }

    fn text(&self) -> String {
        text_of(self, None, &[])
    }

    fn solve(&self, _: RankBy, budget: &Budget) -> Result<Solvability, Stopped> {
        Ok(match find_one(self, budget)? {
            Some(_) => Solvability::Solvable { moves: 0 },
            None => Solvability::Unsolvable,
        })
    }

    fn check_list(&self, rows: &StringList) -> Result<Checked, Invalid> {
        let rows = rows.iter().map(String::from).collect();
        Ok(Checked::of_solution(problems(self, &rows), 0))
    }

    fn check_output(&self, output: &str) -> Result<Checked, Invalid> {
        if claims_unsolvable(output) {
            return Ok(Checked::ClaimsUnsolvable);
        }
        let rows = rows_of(output);
        if rows.is_empty() {
            let detail = "the output has no grid, and its last line is not `unsolvable`";
            return Ok(Checked::Wrong(vec![Fault::new("no-answer", detail, "")]));
        }
        Ok(Checked::of_solution(problems(self, &rows), 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_output_with_no_grid_claims_that_there_is_none() {
        let puzzle: Puzzle = "3x3f2,1,1:1,1,1,2,0,1,L".parse().unwrap();
        let check = |output| puzzle.check_output(output).unwrap();
        for claim in ["unsolvable\n", "My solver\r\nUNSAT\r\n\r\n", "unsolvable # sure"] {
            assert_eq!(check(claim), Checked::ClaimsUnsolvable, "{claim}");
        }
        for wrong in ["", "unknown", "not unsolvable", "##.\n...\n..#\nunsolvable"] {
            assert!(matches!(check(wrong), Checked::Wrong(_)), "{wrong}");
        }
        assert_eq!(check("Found:\n##.\n...\n..#\n"), Checked::Solves { moves: 0 });
    }

    #[test]
    fn a_puzzle_that_no_text_can_hold_is_given_as_json() {
        let no_ships = Puzzle::new(&[Some(0)], &[Some(0)], &[]).unwrap();
        let request: Value = serde_json::from_str(&no_ships.text()).unwrap();
        assert_eq!(read(&request["puzzle"]).unwrap().text(), no_ships.text());
    }
}
