//! Tournaments: making, listing and closing them, and their standings.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::arena::{self, Standing, TournamentDefinition};
use crate::games::{BoutClock, BoutRules, RulesRequest};
use crate::http::app::App;
use crate::http::cursor;
use crate::http::extract::{Id, Organiser, Query, page_size};
use crate::http::format::{as_csv_file, escaped, negotiated, prefers_text};
use crate::http::problem::Problem;
use crate::http::upload::Upload;
use crate::http::wire::Time;
use crate::spreadsheet::Spreadsheet;
use crate::store::Tally;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({ "name": "cup", "players": ["Ada", "Zoë", "level-3"] }))]
struct NewTournament {
    /// Letters, digits, spaces and `-_.`, starting with a letter or a digit.
    #[schema(max_length = 64)]
    name: String,
    /// Names, which may include the house's `level-1` to `level-8`.
    #[schema(min_items = 2, max_items = 200)]
    players: Vec<String>,
    /// An even number; the default is 2. There may be 50,000 games in all.
    #[schema(minimum = 2, maximum = 50_000)]
    games_per_pair: Option<i64>,
    /// The default is `standard`. Here the `quiet_limit` is 1 to 1,000.
    rules: Option<RulesRequest>,
    /// The default is a minute, and half a second more for each move.
    clock: Option<BoutClock>,
}

/// A tournament without its standings.
#[derive(Serialize, ToSchema)]
struct TournamentSummary {
    name: String,
    games_per_pair: i64,
    rules: BoutRules,
    clock: BoutClock,
    /// The games still to begin.
    games_left: i64,
    games_playing: i64,
    closed: bool,
    /// No game is being played, and none is left to begin.
    finished: bool,
    created_at: Time,
}

impl From<arena::Tournament> for TournamentSummary {
    fn from(arena::Tournament { row, terms }: arena::Tournament) -> Self {
        Self {
            games_per_pair: row.games_per_pair,
            rules: terms.rules(),
            clock: terms.clock(),
            games_left: row.games_left,
            games_playing: row.games_playing,
            closed: row.is_closed.0,
            finished: row.is_finished(),
            created_at: Time(row.created_at),
            name: row.name,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct TournamentStanding {
    /// Equal points share a rank.
    rank: usize,
    player: String,
    /// A draw is half a point.
    points: f64,
    /// Those that have finished.
    games: i64,
    wins: i64,
    draws: i64,
    losses: i64,
}

impl From<Standing> for TournamentStanding {
    fn from(Standing { rank, player, points, tally }: Standing) -> Self {
        let Tally { wins, draws, losses } = tally;
        Self { rank, player, points, games: tally.games(), wins, draws, losses }
    }
}

#[derive(Serialize, ToSchema)]
struct Tournament {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// The most points first.
    standings: Vec<TournamentStanding>,
}

async fn read(app: &App, name: &str) -> Result<Tournament, Problem> {
    let tournament = app.arena.tournament(name).await?;
    let standings = app.arena.standings(&tournament).await?;
    let standings = standings.into_iter().map(TournamentStanding::from).collect();
    Ok(Tournament { summary: tournament.into(), standings })
}

/// In the form that the request accepts.
fn show(tournament: Tournament, headers: &HeaderMap) -> Response {
    if !prefers_text(headers, "text/csv") {
        return negotiated(Json(tournament).into_response());
    }
    let mut sheet = Spreadsheet::new(&["rank", "player", "points", "wins", "draws", "losses"]);
    for TournamentStanding { rank, player, points, wins, draws, losses, .. } in tournament.standings
    {
        let [wins, draws, losses] = [wins, draws, losses].map(|count| count.to_string());
        sheet.add_row(&[&rank.to_string(), &player, &points.to_string(), &wins, &draws, &losses]);
    }
    negotiated(as_csv_file(&tournament.summary.name, sheet))
}

/// Make a round robin, which is open at once
#[utoipa::path(post, path = "/v1/arena/tournaments", tag = "arena", request_body = NewTournament,
    security(("key" = [])),
    responses((status = 201, description = "The tournament", body = Tournament),
        (status = 409, description = "The name is taken, or the server has as many tournaments as it takes")))]
pub(super) async fn create_tournament(
    State(app): State<App>,
    Organiser(client): Organiser,
    upload: Upload,
) -> Result<Response, Problem> {
    let NewTournament { name, players, games_per_pair, rules, clock } =
        upload.read_json(&app, &client.identity).await?;
    let new = TournamentDefinition { name, players, games_per_pair, rules, clock }.validate()?;
    app.arena.create_tournament(&new).await?;
    let location = [(header::LOCATION, format!("/v1/arena/tournaments/{}", escaped(&new.name)))];
    Ok((StatusCode::CREATED, location, Json(read(&app, &new.name).await?)).into_response())
}

/// Read a tournament and its standings
#[utoipa::path(get, path = "/v1/arena/tournaments/{name}", tag = "arena", params(("name" = String, Path, example = "cup")),
    responses((status = 200, description = "The tournament",
        content((Tournament = "application/json"), (String = "text/csv")))))]
pub(super) async fn get_tournament(
    State(app): State<App>,
    Id(name): Id,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    Ok(show(read(&app, &name).await?, &headers))
}

/// Close a tournament: the games that have not begun are dropped
#[utoipa::path(post, path = "/v1/arena/tournaments/{name}/close", tag = "arena", params(("name" = String, Path, example = "cup")),
    security(("key" = [])),
    responses((status = 200, description = "The tournament",
        content((Tournament = "application/json"), (String = "text/csv")))))]
pub(super) async fn close_tournament(
    State(app): State<App>,
    _: Organiser,
    Id(name): Id,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    app.arena.close_tournament(&app.arena.tournament(&name).await?).await?;
    Ok(show(read(&app, &name).await?, &headers))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct TournamentsQuery {
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct TournamentPage {
    /// Newest first.
    tournaments: Vec<TournamentSummary>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

/// List the tournaments, newest first
#[utoipa::path(get, path = "/v1/arena/tournaments", tag = "arena", params(TournamentsQuery),
    responses((status = 200, description = "A page of tournaments", body = TournamentPage)))]
pub(super) async fn list_tournaments(
    State(app): State<App>,
    Query(TournamentsQuery { limit, cursor }): Query<TournamentsQuery>,
) -> Result<Json<TournamentPage>, Problem> {
    let limit = page_size(limit)?;
    let before: Option<String> = cursor.as_deref().map(cursor::read).transpose()?;
    let mut rows = app.jobs.store.tournaments(before.as_deref(), limit + 1).await?;
    let next = cursor::end_page(&mut rows, limit, |last| last.id.clone());
    let tournaments = rows.into_iter().map(|row| arena::Tournament::try_from(row).map(Into::into));
    Ok(Json(TournamentPage { tournaments: tournaments.collect::<Result<_, _>>()?, next }))
}
