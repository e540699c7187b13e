//! Answering an attempt's puzzles.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::app::App;
use super::attempts::AttemptProgress;
use super::extract::{Caller, Id};
use super::problem::Problem;
use super::set_schema::{self, SetAnswer};
use super::upload::Upload;
use super::wire::Verbatim;
use crate::contests::ContestGame;
use crate::input::Fault;
use crate::sets::{self, Verdict};
use crate::store;

#[derive(ToSchema)]
#[schema(example = set_schema::example_answers)]
#[expect(dead_code, reason = "it only describes the request")]
struct SetAnswers {
    #[schema(min_items = 1, max_items = 1000)]
    answers: Vec<SetAnswer>,
}

#[derive(Serialize, ToSchema)]
struct AnswerVerdict {
    index: i64,
    valid: bool,
    /// The first ten, with pointers into the answer.
    #[schema(value_type = Vec<Fault>)]
    problems: Verbatim,
}

impl From<Verdict> for AnswerVerdict {
    fn from(Verdict { number, problems }: Verdict) -> Self {
        let valid = problems.is_none();
        let problems = problems.unwrap_or_else(|| store::Json::of(&Vec::<Fault>::new()));
        Self { index: number, valid, problems: Verbatim(problems) }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct GradedAttempt {
    #[serde(flatten)]
    progress: AttemptProgress,
    /// One for each answer, in their order.
    verdicts: Vec<AnswerVerdict>,
}

/// Answer some of an attempt's puzzles; a second answer to one gets the first's verdict again
#[utoipa::path(post, path = "/v1/attempts/{id}/answers", tag = "sets",
    params(("id" = String, Path)), request_body = SetAnswers, security(("key" = [])),
    responses((status = 200, description = "The attempt and the verdicts", body = GradedAttempt)))]
pub(super) async fn answer_attempt(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
    mut upload: Upload,
) -> Result<Json<GradedAttempt>, Problem> {
    let mut attempt = sets::find_attempt(&app.jobs.store, &id, &client, upload.arrived).await?;
    let terms = &attempt.row.set.terms;
    let solution_field = ContestGame::named(&terms.game)?.contest.answer_field;
    let count = terms.count;

    let body_bytes = upload.bytes.len();
    // Kept, since the answers take the body's place in memory.
    let _room_for_answers = upload.room.take();
    let read =
        move |upload: &Upload| Ok(sets::read_answers(upload.json()?, solution_field, count)?);
    let answers = upload.read(&app, &client.identity, read).await?;

    let bytes = sets::grading_bytes(&attempt.row.set, answers.len());
    let _room = app.buffers.plan_read_and_reply(&client.identity, bytes).await?;
    let verdicts = sets::grade(&app.jobs, &client, &mut attempt, answers, body_bytes).await?;
    let verdicts = verdicts.into_iter().map(AnswerVerdict::from).collect();
    Ok(Json(GradedAttempt { progress: attempt.into(), verdicts }))
}
