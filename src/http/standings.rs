//! The ranking of a set, as JSON or for a spreadsheet.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::cursor;
use super::extract::{Id, Query, name_filter, page_size};
use super::format::{as_csv_file, negotiated, prefers_text};
use super::problem::Problem;
use super::set_schema;
use super::wire::Milliseconds;
use crate::sets::{self, Entry, MOST_ENTRANTS, PageEnd, PageRequest, Ranking};
use crate::spreadsheet::Spreadsheet;
use crate::store::{KeyText, Merit, Micros, Place};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct StandingsQuery {
    /// Only this entrant.
    submitter: Option<String>,
    /// The most entrants. The default is 50, and for CSV all of them.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

impl StandingsQuery {
    fn into_request(self, as_csv: bool) -> Result<PageRequest, Problem> {
        let submitter = name_filter(self.submitter, "submitter")?;
        Ok(PageRequest {
            submitter: submitter.map(|name| KeyText(Some(name))),
            after: self.cursor.as_deref().map(read_cursor).transpose()?,
            limit: match self.limit {
                None if as_csv => MOST_ENTRANTS,
                limit => page_size(limit)?,
            },
            with_times: !as_csv,
        })
    }
}

/// It does not name the attempt, whose id lets anyone answer for it on an open server.
fn write_cursor(PageEnd { place, rank, line }: PageEnd) -> String {
    let Merit { unsolved, wrong, ranked_moves, elapsed } = place.merit;
    cursor::write(&([unsolved, wrong, ranked_moves, elapsed.0], place.submitter.0, [rank, line]))
}

fn read_cursor(text: &str) -> Result<PageEnd, Problem> {
    let ([unsolved, wrong, ranked_moves, elapsed], submitter, counts) = cursor::read(text)?;
    let merit = Merit { unsolved, wrong, ranked_moves, elapsed: Micros(elapsed) };
    let place = Place { merit, submitter: KeyText(submitter) };
    // Read as narrow numbers, so that counting on from them cannot overflow.
    let [rank, line] = <[u32; 2]>::map(counts, i64::from);
    Ok(PageEnd { place, rank, line })
}

#[derive(Serialize, ToSchema)]
pub(super) struct SetRanking {
    /// The best first. The first page also has our own solver, beyond its limit.
    entries: Vec<SetEntry>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

/// An entrant's best attempt.
#[derive(Serialize, ToSchema)]
struct SetEntry {
    /// `null` for our own solver. Entrants with the same score share a rank.
    rank: Option<i64>,
    submitter: Option<String>,
    /// This is our own solver, as a yardstick. Its times are those of its searches alone.
    house: bool,
    solved: i64,
    wrong: i64,
    moves: i64,
    elapsed_ms: Milliseconds,
    /// The arrival of each valid answer, rising, for a cactus plot.
    times_ms: Vec<Milliseconds>,
}

impl From<Entry> for SetEntry {
    fn from(Entry { rank, submitter, solved, moves, merit, times }: Entry) -> Self {
        Self {
            rank,
            submitter,
            house: rank.is_none(),
            solved,
            wrong: merit.wrong,
            moves,
            elapsed_ms: Milliseconds(merit.elapsed),
            times_ms: times.into_iter().map(Milliseconds).collect(),
        }
    }
}

/// Rank each entrant's best attempt at a set
#[utoipa::path(get, path = "/v1/sets/{name}/leaderboard", tag = "sets",
    params(("name" = String, Path, example = json!(set_schema::EXAMPLE_NAME)), StandingsQuery),
    responses((status = 200, description = "The ranking",
        content((SetRanking = "application/json"), (String = "text/csv")))))]
pub(super) async fn get_standings(
    State(app): State<App>,
    Id(name): Id,
    Query(query): Query<StandingsQuery>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let as_csv = prefers_text(&headers, "text/csv");
    let request = query.into_request(as_csv)?;
    let set = sets::find(&app.jobs.store, &name).await?;
    let Ranking { entries, end } = sets::ranking(&app.jobs.store, &set, request).await?;
    let entries = entries.into_iter().map(SetEntry::from);
    Ok(negotiated(if as_csv {
        // It may have 100,000 rows. Waiting for a slot would keep them in memory, uncounted.
        tokio::task::block_in_place(|| spreadsheet(&set.terms.name, entries))
    } else {
        Json(SetRanking { entries: entries.collect(), next: end.map(write_cursor) }).into_response()
    }))
}

fn spreadsheet(set_name: &str, entries: impl Iterator<Item = SetEntry>) -> Response {
    let mut sheet =
        Spreadsheet::new(&["rank", "submitter", "house", "solved", "wrong", "moves", "elapsed_ms"]);
    for entry in entries {
        sheet.add_row(&[
            &entry.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            &entry.submitter.unwrap_or_default(),
            &entry.house.to_string(),
            &entry.solved.to_string(),
            &entry.wrong.to_string(),
            &entry.moves.to_string(),
            &entry.elapsed_ms.number().to_string(),
        ]);
    }
    as_csv_file(set_name, sheet)
}
