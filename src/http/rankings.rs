//! Instances, the leaderboard of solve times, and statistics.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Caller, Id, Query, page_size};
use super::{App, Problem};
use crate::store::{InstanceSummary, LeaderboardEntry, LeaderboardFilter, StatsGroup};

#[derive(Serialize, ToSchema)]
pub(super) struct Leaderboard {
    entries: Vec<LeaderboardEntry>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct StatsFilter {
    game: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Stats {
    groups: Vec<StatsGroup>,
}

/// Read a puzzle or position, with its best run
#[utoipa::path(get, path = "/v1/instances/{instance}", tag = "rankings", params(("instance" = String, Path)), security(("key" = [])),
    responses((status = 200, description = "The instance", body = InstanceSummary)))]
pub(super) async fn get_instance(
    State(app): State<App>,
    Caller(client): Caller,
    Id(id): Id,
) -> Result<Json<InstanceSummary>, Problem> {
    let instance = app.jobs.store.instance(&id, &client.viewer).await?;
    instance.map(Json).ok_or_else(|| Problem::not_found("instance"))
}

/// Rank solves, each instance once at its best time
#[utoipa::path(get, path = "/v1/leaderboard", tag = "rankings", params(LeaderboardFilter),
    responses((status = 200, description = "The ranked solves", body = Leaderboard)))]
pub(super) async fn get_leaderboard(
    State(app): State<App>,
    Query(filter): Query<LeaderboardFilter>,
) -> Result<Json<Leaderboard>, Problem> {
    Ok(Json(Leaderboard {
        entries: app.jobs.store.leaderboard(&filter, page_size(filter.limit)?).await?,
    }))
}

/// Sum up solve times, with percentiles that may be off by 2%
#[utoipa::path(get, path = "/v1/stats", tag = "rankings", params(StatsFilter),
    responses((status = 200, description = "A group for each game, operation, size and method", body = Stats)))]
pub(super) async fn get_stats(
    State(app): State<App>,
    Query(filter): Query<StatsFilter>,
) -> Result<Json<Stats>, Problem> {
    Ok(Json(Stats { groups: app.jobs.store.stats(filter.game.as_deref()).await? }))
}
