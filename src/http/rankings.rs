//! Instances, our own solver's records, and statistics.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::app::App;
use super::extract::{Caller, Id, Query, page_size};
use super::problem::Problem;
use super::wire::{Milliseconds, Verbatim};
use crate::store::{InstanceRow, LeaderboardFilter, RankedRun, TimingGroup};

#[derive(Serialize, ToSchema)]
pub(super) struct InstanceSummary {
    instance: String,
    game: String,
    size: String,
    #[schema(value_type = BTreeMap<String, Value>)]
    puzzle: Verbatim,
    /// The jobs that were submitted for it.
    runs: i64,
    /// The fastest ranked run, or else the caller's fastest job that succeeded.
    best: Option<BestRun>,
}

#[derive(Serialize, ToSchema)]
struct BestRun {
    #[schema(value_type = BTreeMap<String, Value>)]
    result: Verbatim,
    solve_ms: Milliseconds,
}

impl From<InstanceRow> for InstanceSummary {
    fn from(InstanceRow { id, game, size, puzzle, runs, best }: InstanceRow) -> Self {
        let best = best.map(|best| BestRun {
            result: Verbatim(best.result),
            solve_ms: Milliseconds(best.solve_time),
        });
        Self { instance: id, game, size, puzzle: Verbatim(puzzle), runs, best }
    }
}

/// Read a puzzle or position, with its best run
#[utoipa::path(get, path = "/v1/instances/{instance}", tag = "rankings",
    params(("instance" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The instance", body = InstanceSummary)))]
pub(super) async fn get_instance(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Json<InstanceSummary>, Problem> {
    let instance = app.jobs.store.instance(&id, &client.visibility()).await?;
    Ok(Json(instance.ok_or_else(|| Problem::not_found("instance"))?.into()))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum FirstPlace {
    Fastest,
    Slowest,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct LeaderboardQuery {
    game: Option<String>,
    /// Such as `10x10`, height first.
    size: Option<String>,
    method: Option<String>,
    /// Lists every ranked run of this instance.
    instance: Option<String>,
    #[param(inline)]
    order: Option<FirstPlace>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Leaderboard {
    entries: Vec<LeaderboardEntry>,
}

#[derive(Serialize, ToSchema)]
struct LeaderboardEntry {
    rank: usize,
    /// `null` once the job has expired.
    job: Option<String>,
    instance: String,
    game: String,
    size: String,
    method: String,
    submitter: Option<String>,
    solve_ms: Milliseconds,
}

impl LeaderboardEntry {
    fn new(rank: usize, run: RankedRun) -> Self {
        let RankedRun { job, instance, game, size, method, submitter, solve_time } = run;
        let solve_ms = Milliseconds(solve_time);
        Self { rank, job, instance, game, size, method, submitter, solve_ms }
    }
}

/// List our own solver's record on each puzzle
#[utoipa::path(get, path = "/v1/leaderboard", tag = "rankings", params(LeaderboardQuery),
    responses((status = 200, description = "The ranked solves", body = Leaderboard)))]
pub(super) async fn get_leaderboard(
    State(app): State<App>,
    Query(query): Query<LeaderboardQuery>,
) -> Result<Json<Leaderboard>, Problem> {
    let filter = LeaderboardFilter {
        game: query.game,
        size: query.size,
        method: query.method,
        instance: query.instance,
        slowest_first: query.order == Some(FirstPlace::Slowest),
        limit: page_size(query.limit)?,
    };
    let runs = app.jobs.store.leaderboard(&filter).await?;
    let entries = (1..).zip(runs).map(|(rank, run)| LeaderboardEntry::new(rank, run));
    Ok(Json(Leaderboard { entries: entries.collect() }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct StatsQuery {
    game: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Stats {
    groups: Vec<StatsGroup>,
}

/// The jobs that succeeded, of one kind.
#[derive(Serialize, ToSchema)]
struct StatsGroup {
    game: String,
    operation: String,
    size: String,
    method: Option<String>,
    count: i64,
    mean_ms: Milliseconds,
    min_ms: Milliseconds,
    p25_ms: Milliseconds,
    p50_ms: Milliseconds,
    p75_ms: Milliseconds,
    p95_ms: Milliseconds,
    p99_ms: Milliseconds,
    max_ms: Milliseconds,
}

impl From<TimingGroup> for StatsGroup {
    fn from(TimingGroup { kind, times }: TimingGroup) -> Self {
        let percentile = |percent| Milliseconds(times.percentile(percent));
        Self {
            game: kind.game,
            operation: kind.operation,
            size: kind.size,
            method: kind.method.0,
            count: times.count(),
            mean_ms: Milliseconds(times.mean()),
            min_ms: percentile(0),
            p25_ms: percentile(25),
            p50_ms: percentile(50),
            p75_ms: percentile(75),
            p95_ms: percentile(95),
            p99_ms: percentile(99),
            max_ms: percentile(100),
        }
    }
}

/// Sum up solve times, with percentiles that may be off by 2%
#[utoipa::path(get, path = "/v1/stats", tag = "rankings", params(StatsQuery),
    responses((status = 200, description = "A group for each game, operation, size and method", body = Stats)))]
pub(super) async fn get_stats(
    State(app): State<App>,
    Query(query): Query<StatsQuery>,
) -> Result<Json<Stats>, Problem> {
    let groups = app.jobs.store.stats(query.game.as_deref()).await?;
    Ok(Json(Stats { groups: groups.into_iter().map(StatsGroup::from).collect() }))
}
