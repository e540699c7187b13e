//! The verdicts on an attempt's answers, each of which counts once.

use std::collections::BTreeSet;

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::attempts::{AttemptRow, Score};
use super::error::Result;
use super::handle::Store;
use super::retry::retrying;
use super::session::Session;
use super::sql::{Insert, Sql, params, sql};
use super::standings::choose_best;
use super::values::{Flag, Json, Micros};

const INSERT_ANSWERS: Insert = Insert {
    head: "INSERT INTO answers (attempt, number, elapsed_micros, problems)",
    on_conflict: "ON CONFLICT (attempt, number) DO NOTHING RETURNING number",
};

/// A puzzle that is being answered.
#[derive(FromRow)]
pub(crate) struct Question {
    pub number: i64,
    pub puzzle: Json,
    pub is_solvable: Flag,
    pub is_answered: Flag,
    /// Those of its earlier answer, if that was wrong.
    pub problems: Option<Json>,
}

pub(crate) struct NewAnswer {
    pub number: i64,
    /// `None` if it is valid.
    pub problems: Option<Json>,
    pub moves: i64,
}

pub(crate) struct Counted {
    pub score: Score,
    /// The number and the problems of each answer that another request got in first.
    pub overtaken: Vec<(i64, Option<Json>)>,
}

impl Store {
    /// The puzzles with these `numbers`, of which there is at least one.
    pub async fn questions(
        &self,
        attempt: &AttemptRow,
        numbers: &[i64],
        reader: &Visibility,
    ) -> Result<Vec<Question>> {
        let select = sql!(
            "SELECT asked.number, puzzle, is_solvable, problems, \
             CAST(CASE WHEN attempt IS NULL THEN 0 ELSE 1 END AS BIGINT) AS is_answered \
             FROM set_puzzles AS asked \
             LEFT JOIN answers ON attempt = ? AND answers.number = asked.number \
             WHERE set_id = ? AND asked.number IN",
            attempt.id,
            attempt.set.id
        );
        let select = select.any_of(numbers);
        // An entrant's clock is running, so one puzzle does not wait for a turn.
        if numbers.len() == 1 {
            return self.database.read(select).await;
        }
        let bytes = numbers.len() as i64 * attempt.set.most_bytes;
        self.database.read_sized(select, reader, bytes).await
    }

    /// Stores answers to different puzzles, which all arrived after `elapsed`. `None` if the set
    /// has been deleted.
    pub async fn count_answers(
        &self,
        attempt: &AttemptRow,
        answers: &[NewAnswer],
        elapsed: Micros,
    ) -> Result<Option<Counted>> {
        retrying(|| async {
            let mut session = self.database.begin().await?;
            let inserted = insert(&mut session, attempt, answers, elapsed).await?;
            let (new, late): (Vec<_>, Vec<_>) =
                answers.iter().partition(|answer| inserted.contains(&answer.number));

            let Some(score) = session.query(add_to_score(attempt, &new, elapsed)).await?.pop()
            else {
                return session.roll_back().await.map(|()| None);
            };
            session.execute(choose_best(&attempt.set.id, &attempt.submitter)).await?;
            let overtaken = earlier_verdicts(&mut session, attempt, &late).await?;
            session.commit().await.map(|()| Some(Counted { score, overtaken }))
        })
        .await
    }
}

/// Gives the numbers of the puzzles that had no answer yet.
async fn insert(
    session: &mut Session,
    attempt: &AttemptRow,
    answers: &[NewAnswer],
    elapsed: Micros,
) -> Result<BTreeSet<i64>> {
    let row = |answer: &NewAnswer| params![attempt.id, answer.number, elapsed, answer.problems];
    // In the order of their keys, so that requests that overlap cannot deadlock.
    let mut answers: Vec<&NewAnswer> = answers.iter().collect();
    answers.sort_by_key(|answer| answer.number);
    let mut inserted = BTreeSet::new();
    for statement in INSERT_ANSWERS.statements(answers.into_iter().map(row).collect()) {
        inserted.extend(session.query::<(i64,)>(statement).await?.iter().map(|(number,)| number));
    }
    Ok(inserted)
}

/// It also locks the entrant, and returns no row if that has been cleared away. Without the lock,
/// two attempts that change at once could each be compared with the other as it was.
fn add_to_score(attempt: &AttemptRow, answers: &[&NewAnswer], elapsed: Micros) -> Sql {
    let valid = || answers.iter().filter(|answer| answer.problems.is_none());
    let solved = valid().count() as i64;
    let wrong = answers.len() as i64 - solved;
    let moves: i64 = valid().map(|answer| answer.moves).sum();
    let ranked_moves = attempt.set.terms.ranked_moves(moves);
    let last_valid = if solved > 0 { elapsed } else { Micros(0) };
    // Of two requests that race, the one that arrived last may be counted first.
    let update = sql!(
        "UPDATE attempts SET unsolved = unsolved - ?, wrong = wrong + ?, moves = moves + ?, \
         ranked_moves = ranked_moves + ?, \
         elapsed_micros = CASE WHEN elapsed_micros > ? THEN elapsed_micros ELSE ? END \
         WHERE id = ? AND EXISTS (SELECT 1 FROM entrants WHERE set_id = ? AND submitter = ?",
        solved,
        wrong,
        moves,
        ranked_moves,
        last_valid,
        last_valid,
        attempt.id,
        attempt.set.id,
        attempt.submitter
    );
    update.locking("FOR UPDATE").then(") RETURNING").then(Score::COLUMNS)
}

async fn earlier_verdicts(
    session: &mut Session,
    attempt: &AttemptRow,
    answers: &[&NewAnswer],
) -> Result<Vec<(i64, Option<Json>)>> {
    if answers.is_empty() {
        return Ok(Vec::new());
    }
    let numbers: Vec<i64> = answers.iter().map(|answer| answer.number).collect();
    let select =
        sql!("SELECT number, problems FROM answers WHERE attempt = ? AND number IN", attempt.id);
    session.query(select.any_of(&numbers)).await
}
