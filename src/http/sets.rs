//! Puzzle sets: making, reading, listing and deleting them.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::cursor;
use super::extract::{Id, Organiser, Query, Wait, page_size};
use super::problem::Problem;
use super::set_schema;
use super::upload::Upload;
use crate::input::{Invalid, deserialize};
use crate::operation::{Fields, RankBy};
use crate::sets::{self, SetDefinition};
use crate::store::{self, SetFilter, SetRow};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = set_schema::example)]
struct NewSet {
    #[schema(pattern = "^[a-z0-9-]{1,64}$")]
    name: String,
    #[schema(schema_with = set_schema::game)]
    game: String,
    #[schema(schema_with = set_schema::puzzles)]
    puzzles: Option<Vec<Value>>,
    /// Instead of `puzzles`: `count`, and the fields of the game's `generate`.
    #[schema(value_type = Option<Object>)]
    generate: Option<Fields>,
    /// The default is `time`. `moves` needs a game that has them.
    rank_by: Option<RankBy>,
    /// For a whole attempt. The default is an hour, and the most is 30 days.
    #[schema(minimum = 1)]
    time_limit_ms: Option<i64>,
    /// For each entrant. The default is no limit.
    #[schema(minimum = 1, maximum = 10_000)]
    max_attempts: Option<i64>,
}

fn read_definition(upload: &Upload) -> Result<SetDefinition, Problem> {
    let mut request = Value::from(upload.json()?);
    // Taken out first, since deserializing would copy them.
    let listed = request.get_mut("puzzles").and_then(Value::as_array_mut).map(std::mem::take);
    let NewSet { name, game, puzzles, generate, rank_by, time_limit_ms, max_attempts } =
        deserialize(&request)?;
    let puzzles = listed.or(puzzles);
    Ok(SetDefinition { name, game, puzzles, generate, rank_by, time_limit_ms, max_attempts })
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SetStatus {
    Preparing,
    Open,
    Failed,
}

impl From<store::SetStatus> for SetStatus {
    fn from(status: store::SetStatus) -> Self {
        match status {
            store::SetStatus::Preparing => Self::Preparing,
            store::SetStatus::Open => Self::Open,
            store::SetStatus::Failed => Self::Failed,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct PuzzleSet {
    name: String,
    game: String,
    /// The number of puzzles.
    count: i64,
    rank_by: RankBy,
    time_limit_ms: i64,
    max_attempts: Option<i64>,
    status: SetStatus,
    /// If it has failed, a problem document that names the puzzle.
    error: Option<Problem>,
    /// Only when it is made: the lines of its puzzles' texts that were skipped, if any were.
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Vec<String>>,
}

impl From<SetRow> for PuzzleSet {
    fn from(SetRow { terms, status, failed_puzzle, error, .. }: SetRow) -> Self {
        let error = failed_puzzle.zip(error).map(|(number, detail)| {
            Invalid::new("set-failed", detail).at(format!("/puzzles/{number}")).into()
        });
        Self {
            name: terms.name,
            game: terms.game,
            count: terms.count,
            rank_by: terms.rank_by,
            time_limit_ms: terms.time_limit_ms,
            max_attempts: terms.max_attempts,
            status: status.into(),
            error,
            notes: None,
        }
    }
}

/// Make a set of puzzles for others to solve; it opens once our own solver has settled each
#[utoipa::path(post, path = "/v1/sets", tag = "sets", request_body = NewSet, security(("key" = [])),
    responses((status = 201, description = "The set", body = PuzzleSet),
        (status = 409, description = "The name is taken, or the server has as many sets as it takes")))]
pub(super) async fn create_set(
    State(app): State<App>,
    Organiser(client): Organiser,
    upload: Upload,
) -> Result<Response, Problem> {
    let read = |upload: &Upload| Ok(read_definition(upload)?.validate()?);
    let (new, notes) = upload.read(&app, &client.identity, read).await?;
    let bytes = new.puzzles.iter().map(|puzzle| puzzle.get().len()).sum();
    let _room = app.buffers.hold(&client.identity, bytes)?;

    let set = sets::create(&app.jobs.store, &new).await?;
    let location = [(header::LOCATION, format!("/v1/sets/{}", set.terms.name))];
    let set = PuzzleSet { notes: Some(notes).filter(|notes| !notes.is_empty()), ..set.into() };
    Ok((StatusCode::CREATED, location, Json(set)).into_response())
}

/// Read a set; asking for a starter set begins its preparation
#[utoipa::path(get, path = "/v1/sets/{name}", tag = "sets", params(("name" = String, Path, example = json!(set_schema::EXAMPLE_NAME)), Wait),
    responses((status = 200, description = "The set", body = PuzzleSet)))]
pub(super) async fn get_set(
    State(app): State<App>,
    Id(name): Id,
    Query(wait): Query<Wait>,
    headers: HeaderMap,
) -> Result<Json<PuzzleSet>, Problem> {
    let wait = wait.or_preferred(&headers)?.unwrap_or_default();
    let set = sets::find(&app.jobs.store, &name).await?;
    Ok(Json(sets::wait_until_prepared(&app.jobs, set, wait).await?.into()))
}

/// Delete a set, with its attempts and its ranking
#[utoipa::path(delete, path = "/v1/sets/{name}", tag = "sets", params(("name" = String, Path, example = json!(set_schema::EXAMPLE_NAME))),
    security(("key" = [])), responses((status = 204, description = "It is deleted"),
        (status = 409, description = "It is a starter set")))]
pub(super) async fn delete_set(
    State(app): State<App>,
    _: Organiser,
    Id(name): Id,
) -> Result<StatusCode, Problem> {
    sets::delete(&app.jobs.store, &name).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct SetQuery {
    game: Option<String>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct SetPage {
    /// In the order of their names.
    sets: Vec<PuzzleSet>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

/// List the sets
#[utoipa::path(get, path = "/v1/sets", tag = "sets", params(SetQuery),
    responses((status = 200, description = "A page of sets", body = SetPage)))]
pub(super) async fn list_sets(
    State(app): State<App>,
    Query(SetQuery { game, limit, cursor }): Query<SetQuery>,
) -> Result<Json<SetPage>, Problem> {
    let limit = page_size(limit)?;
    let after = cursor.as_deref().map(cursor::read).transpose()?;
    let filter = SetFilter { game, after, limit: limit + 1 };
    let mut found = sets::list(&app.jobs.store, &filter).await?;
    let next = cursor::end_page(&mut found, limit, |last| last.terms.name.clone());
    let sets = found.into_iter().map(PuzzleSet::from).collect();
    Ok(Json(SetPage { sets, next }))
}
