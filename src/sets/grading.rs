//! Checking a request's answers, and counting those that are their puzzles' first.

use std::collections::BTreeMap;

use super::answer::{Answer, Content};
use super::limits::{MOST_PROBLEMS, grading_bytes};
use crate::contests::ContestGame;
use crate::input::{Fault, Invalid};
use crate::jobs::{Client, Jobs};
use crate::operation::Checked;
use crate::rejection::Rejection;
use crate::store::{Arrived, AttemptRow, Json, NewAnswer, Question};

pub(crate) struct Verdict {
    pub number: i64,
    /// A list of faults, unless the answer is valid.
    pub problems: Option<Json>,
}

/// An answer to a puzzle that has had none.
struct FirstAnswer {
    /// In the request's list.
    place: usize,
    content: Content,
    question: Question,
}

/// Gives a verdict for each answer, and brings the attempt's score up to date. `body_bytes` is the
/// size of the request. Either all the first answers count, or none.
pub(crate) async fn grade(
    jobs: &Jobs,
    client: &Client,
    attempt: &mut Arrived<AttemptRow>,
    answers: Vec<Answer>,
    body_bytes: usize,
) -> Result<Vec<Verdict>, Rejection> {
    let is_late = attempt.is_late();
    let elapsed = attempt.elapsed();
    let attempt = &mut attempt.row;
    let numbers: Vec<i64> = answers.iter().map(|answer| answer.number).collect();
    let questions = jobs.store.questions(attempt, &numbers, &client.visibility()).await?;
    let (answered, open): (Vec<_>, Vec<_>) =
        questions.into_iter().partition(|question| question.is_answered.0);
    let mut verdicts: BTreeMap<i64, Option<Json>> =
        answered.into_iter().map(|question| (question.number, question.problems)).collect();

    let firsts = first_answers(answers, open);
    if !firsts.is_empty() {
        if is_late {
            let detail = format!("this attempt's time ran out at {}", attempt.expires_at);
            return Err(Invalid::new("attempt-expired", detail).into());
        }
        let game = ContestGame::named(&attempt.set.terms.game)?;
        let bytes = body_bytes + grading_bytes(&attempt.set, firsts.len());
        let grade_all = move || firsts.iter().map(|first| first.grade(game)).collect();
        let checked: Result<Vec<_>, _> =
            jobs.offload.run_unless_tiny(&client.identity, bytes, grade_all).await?;
        let checked = checked?;

        let counted = jobs.store.count_answers(attempt, &checked, elapsed).await?;
        let counted = counted.ok_or(Rejection::NotFound("attempt"))?;
        attempt.score = counted.score;
        verdicts.extend(checked.into_iter().map(|answer| (answer.number, answer.problems)));
        verdicts.extend(counted.overtaken);
    }

    // A puzzle is missing only if its set has just been deleted.
    let verdict = |number| Some(Verdict { number, problems: verdicts.get(&number)?.clone() });
    numbers.into_iter().map(verdict).collect::<Option<_>>().ok_or(Rejection::NotFound("attempt"))
}

/// The request's first answer to each of the `open` questions.
fn first_answers(answers: Vec<Answer>, open: Vec<Question>) -> Vec<FirstAnswer> {
    let mut open: BTreeMap<_, _> =
        open.into_iter().map(|question| (question.number, question)).collect();
    let first = |(place, Answer { number, content })| {
        Some(FirstAnswer { place, content, question: open.remove(&number)? })
    };
    answers.into_iter().enumerate().filter_map(first).collect()
}

impl FirstAnswer {
    fn grade(&self, game: ContestGame) -> Result<NewAnswer, Invalid> {
        let number = self.question.number;
        let in_request = |fault: Invalid| fault.at(format!("/answers/{}", self.place));
        Ok(match self.check(game).map_err(in_request)? {
            Ok(moves) => NewAnswer { number, problems: None, moves: moves as i64 },
            Err(mut faults) => {
                faults.truncate(MOST_PROBLEMS);
                NewAnswer { number, problems: Some(Json::of(&faults)), moves: 0 }
            }
        })
    }

    /// The moves of a valid answer, or the faults of a wrong one.
    fn check(&self, game: ContestGame) -> Result<Result<usize, Vec<Fault>>, Invalid> {
        let puzzle = || game.read_json(self.question.puzzle.raw());
        let (checked, pointer) = match &self.content {
            Content::List(solution) => (puzzle()?.check_list(solution)?, None),
            Content::Text { text, pointer } => {
                let checked = puzzle()?.check_output(text);
                (checked.map_err(|fault| fault.out_of("/output").at(pointer))?, Some(&**pointer))
            }
            Content::Unsolvable => (Checked::ClaimsUnsolvable, Some("/unsolvable")),
        };
        let mut faults = match checked {
            Checked::Solves { moves } => return Ok(Ok(moves)),
            Checked::ClaimsUnsolvable if !self.question.is_solvable.0 => return Ok(Ok(0)),
            Checked::ClaimsUnsolvable => vec![Fault::new("solvable", Checked::REFUTED, "")],
            Checked::Wrong(faults) => faults,
        };
        // Only a list has parts to point at.
        if let Some(pointer) = pointer {
            faults.iter_mut().for_each(|fault| fault.pointer = pointer.into());
        }
        Ok(Err(faults))
    }
}
