//! An answer in a request, with faults that point into that request. `verify` and races share it.

use crate::games::tile_loop::rules::{Board, Move, Puzzle};
use crate::games::tile_loop::text::{Claim, Notation, Submission};
use crate::input::{Fault, Invalid, StringList};

const LIST: &str = "/moves";
const OUTPUT: &str = "/output";

pub(super) struct Attempt {
    pub puzzle: Puzzle,
    pub submission: Submission,
    /// The field that holds the answer.
    pointer: &'static str,
}

impl Attempt {
    pub fn of_list(
        puzzle: Puzzle,
        moves: &StringList,
        notation: Option<Notation>,
    ) -> Result<Self, Invalid> {
        let read = Submission::of_list(moves, notation, puzzle.shape());
        Ok(Self { puzzle, submission: read.map_err(|fault| fault.at(LIST))?, pointer: LIST })
    }

    pub fn of_output(
        puzzle: Puzzle,
        output: &str,
        notation: Option<Notation>,
    ) -> Result<Self, Invalid> {
        let read = Submission::of_output(output, notation, puzzle.shape());
        Ok(Self { puzzle, submission: read.map_err(|fault| fault.at(OUTPUT))?, pointer: OUTPUT })
    }

    /// The board that the moves reach.
    pub fn replay(&self) -> Board {
        let shape = self.puzzle.shape();
        let mut board = self.puzzle.start.clone();
        for run in self.submission.moves.chunk_by(Move::eq) {
            // One short word can stand for a hundred moves, whose whole turns change nothing.
            let steps = run.len() % shape.length(run[0].axis);
            run[..steps].iter().for_each(|&step| board.play(step));
        }
        board
    }

    /// What is wrong, as far as a replay can tell.
    pub fn faults(&self, reached: &Board) -> Vec<Fault> {
        if let Some(word) = &self.submission.unreadable {
            let fault = if self.pointer == LIST {
                Fault::new("illegal-move", &word.detail, format!("{LIST}/{}", word.place))
            } else {
                self.fault("illegal-move", format!("line {}: {}", word.place, word.detail))
            };
            return vec![fault];
        }
        match self.submission.claim {
            Claim::Sat => {
                let violations = self.puzzle.check_end(reached, self.submission.moves.len());
                violations
                    .iter()
                    .map(|violation| self.fault(violation.code(), violation.to_string()))
                    .collect()
            }
            Claim::Unsat => Vec::new(),
            Claim::Unknown => vec![self.fault("no-answer", "the output gives no answer")],
        }
    }

    pub fn fault(&self, code: &str, detail: impl Into<String>) -> Fault {
        Fault::new(code, detail, self.pointer)
    }
}
