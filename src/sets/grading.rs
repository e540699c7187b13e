//! Checking a request's answers, and counting those that are their puzzles' first.

use std::collections::BTreeMap;

use super::answer::{Answer, Content};
use super::error::Error;
use super::limits::{MOST_PROBLEMS, most_bytes_of};
use crate::contests::ContestGame;
use crate::input::{Fault, Invalid};
use crate::jobs::{Client, Effort, Jobs};
use crate::operation::Checked;
use crate::store::{Arrived, AttemptRow, Json, Micros, NewAnswer, Question};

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
) -> Result<Vec<Verdict>, Error> {
    let Arrived { row: attempt, at } = attempt;
    let numbers: Vec<i64> = answers.iter().map(|answer| answer.number).collect();
    let questions = jobs.store.questions(attempt, &numbers, &client.visibility()).await?;
    let (answered, open): (Vec<_>, Vec<_>) =
        questions.into_iter().partition(|question| question.is_answered.0);
    let mut verdicts: BTreeMap<i64, Option<Json>> =
        answered.into_iter().map(|question| (question.number, question.problems)).collect();

    let firsts = first_answers(answers, open);
    if !firsts.is_empty() {
        if attempt.expires_at < *at {
            let detail = format!("this attempt's time ran out at {}", attempt.expires_at);
            return Err(Invalid::new("attempt-expired", detail).into());
        }
        let game = ContestGame::named(&attempt.set.terms.game)?;
        let effort = Effort::for_bytes(body_bytes + most_bytes_of(&attempt.set, firsts.len()));
        let check_all = move |_: &_| firsts.iter().map(|first| first.check(game)).collect();
        let checked: Result<Vec<_>, _> =
            jobs.offload.run(&client.identity, effort, check_all).await?;
        let checked = checked?;

        let elapsed = Micros((at.0 - attempt.created_at.0).max(1));
        let counted = jobs.store.count_answers(attempt, &checked, elapsed).await?;
        let counted = counted.ok_or(Error::NotFound("attempt"))?;
        attempt.score = counted.score;
        verdicts.extend(checked.into_iter().map(|answer| (answer.number, answer.problems)));
        verdicts.extend(counted.overtaken);
    }

    // A puzzle is missing only if its set has just been deleted.
    let verdict = |number| Some(Verdict { number, problems: verdicts.get(&number)?.clone() });
    numbers.into_iter().map(verdict).collect::<Option<_>>().ok_or(Error::NotFound("attempt"))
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
    fn check(&self, game: ContestGame) -> Result<NewAnswer, Invalid> {
        let puzzle = || game.read_json(self.question.puzzle.raw());
        let (checked, pointer) = match &self.content {
            Content::List(solution) => (puzzle()?.check_list(solution), ""),
            Content::Output(output) => (puzzle()?.check_output(output), "/output"),
            Content::Unsolvable => (Ok(Checked::ClaimsUnsolvable), "/unsolvable"),
        };
        let number = self.question.number;
        let valid = |moves: usize| NewAnswer { number, problems: None, moves: moves as i64 };
        let wrong = |faults: &[Fault]| {
            let kept = &faults[..faults.len().min(MOST_PROBLEMS)];
            NewAnswer { number, problems: Some(Json::of(&kept)), moves: 0 }
        };
        Ok(match checked.map_err(|fault| fault.at(format!("/answers/{}", self.place)))? {
            Checked::Solves { moves } => valid(moves),
            Checked::Wrong(faults) => wrong(&faults),
            Checked::ClaimsUnsolvable if self.question.is_solvable.0 => {
                wrong(&[Fault::new("solvable", Checked::REFUTED, pointer)])
            }
            Checked::ClaimsUnsolvable => valid(0),
        })
    }
}
