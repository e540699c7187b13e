//! Ranked runs, each instance's record, and what is known of an instance.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::database::Session;
use super::sql::{Insert, Param, Row, Sql, params, sql};
use super::{Job, Json, Micros, Result, Status, Store, Viewer};
use crate::games;

/// The scope of a record by any method.
const ANY_METHOD: &str = "";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Order {
    #[default]
    Fastest,
    Slowest,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct LeaderboardFilter {
    game: Option<String>,
    /// Such as `10x10`, height first.
    size: Option<String>,
    method: Option<String>,
    /// Lists every ranked run of this instance.
    instance: Option<String>,
    #[param(inline)]
    order: Option<Order>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u32>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct LeaderboardEntry {
    rank: usize,
    /// `null` once the job has expired.
    job: Option<String>,
    instance: String,
    game: String,
    size: String,
    method: String,
    submitter: Option<String>,
    solve_ms: Micros,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct InstanceSummary {
    instance: String,
    game: String,
    size: String,
    #[schema(value_type = Object)]
    puzzle: Json,
    /// The jobs that were submitted for it.
    runs: i64,
    /// The fastest ranked run, or else the caller's fastest job that succeeded.
    best: Option<BestRun>,
}

#[derive(Debug, Serialize, ToSchema)]
struct BestRun {
    #[schema(value_type = Object)]
    result: Json,
    solve_ms: Micros,
}

/// Enters those of the succeeded jobs that are ranked.
pub(super) async fn record(session: &mut Session, jobs: &[&Job]) -> Result<()> {
    const RUNS: Insert = Insert {
        head: "INSERT INTO runs (instance, solve_micros, job, game, size, method, submitter) VALUES",
        row: "(?, ?, ?, ?, ?, ?, ?)",
        tail: "",
    };
    const RECORDS: Insert = Insert {
        head: "INSERT INTO records (instance, solve_micros, job, game, size, method, submitter, scope, result) VALUES",
        row: "(?, ?, ?, ?, ?, ?, ?, ?, ?)",
        tail: "ON CONFLICT (instance, scope) DO UPDATE SET solve_micros = excluded.solve_micros, job = excluded.job, \
               method = excluded.method, submitter = excluded.submitter, result = excluded.result \
               WHERE excluded.solve_micros < records.solve_micros",
    };
    let mut ranked: Vec<&Job> =
        jobs.iter().copied().filter(|job| job.ranked && job.public).collect();
    ranked.sort_by_key(|job| job.timing.solve_ms);
    let mut records = BTreeMap::new();
    for job in &ranked {
        for scope in [ANY_METHOD, job.method.unwrap_or_default()] {
            records.entry((&job.instance, scope)).or_insert_with(|| {
                let result = job.result.as_ref().filter(|_| scope == ANY_METHOD).map(Json::get);
                run_of(job).into_iter().chain(params![scope, result]).collect()
            });
        }
    }
    session.insert(&RUNS, ranked.iter().map(|job| run_of(job)).collect()).await?;
    session.insert(&RECORDS, records.into_values().collect()).await
}

fn run_of(job: &Job) -> Vec<Param> {
    let (micros, method) =
        (job.timing.solve_ms.unwrap_or_default().0, job.method.unwrap_or_default());
    params![&job.instance, micros, &job.id, &job.game, &job.size, method, &job.submitter]
}

impl LeaderboardFilter {
    /// One query a game, so that each reads only the head of an index.
    fn queries(&self) -> Vec<Sql> {
        let select = sql!(
            "SELECT (SELECT id FROM jobs WHERE id = job) AS kept_job, instance, game, size, method, submitter, solve_micros FROM"
        );
        let (game, method) = (self.game.as_deref(), self.method.as_deref());
        if let Some(instance) = &self.instance {
            let runs = select.then("runs WHERE instance = ?", params![instance]);
            return vec![runs.when("AND game = ?", game).when("AND method = ?", method)];
        }
        let games = games::names().filter(|name| game.is_none_or(|game| game == *name));
        let records = |game| {
            select.clone().then(
                "records WHERE scope = ? AND game = ?",
                params![method.unwrap_or(ANY_METHOD), game],
            )
        };
        games.map(records).collect()
    }
}

impl LeaderboardEntry {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            rank: 0,
            job: row.get("kept_job")?,
            instance: row.get("instance")?,
            game: row.get("game")?,
            size: row.get("size")?,
            method: row.get("method")?,
            submitter: row.get("submitter")?,
            solve_ms: Micros(row.get("solve_micros")?),
        })
    }
}

impl Store {
    pub async fn leaderboard(
        &self,
        filter: &LeaderboardFilter,
        limit: u32,
    ) -> Result<Vec<LeaderboardEntry>> {
        let (order, sign) = match filter.order.unwrap_or_default() {
            Order::Fastest => ("ORDER BY solve_micros, job LIMIT ?", 1),
            Order::Slowest => ("ORDER BY solve_micros DESC, job DESC LIMIT ?", -1),
        };
        let mut entries = Vec::new();
        for query in filter.queries() {
            let query = query
                .when("AND size = ?", filter.size.as_deref())
                .then(order, params![i64::from(limit)]);
            for row in self.database.read(query).await? {
                entries.push(LeaderboardEntry::read(&row)?);
            }
        }
        entries.sort_by_key(|entry| sign * entry.solve_ms.0);
        Ok(entries
            .into_iter()
            .zip(1..=limit as usize)
            .map(|(entry, rank)| LeaderboardEntry { rank, ..entry })
            .collect())
    }

    /// `None` also if it is neither ranked nor the viewer's own.
    pub async fn instance(&self, id: &str, viewer: &Viewer) -> Result<Option<InstanceSummary>> {
        let read = async |sql| self.database.read(sql).await.map(|mut rows| rows.pop());
        let Some(row) =
            read(sql!("SELECT game, size, puzzle, runs FROM instances WHERE id = ?", id)).await?
        else {
            return Ok(None);
        };
        let mut best = read(sql!(
            "SELECT result, solve_micros FROM records WHERE instance = ? AND scope = ?",
            id,
            ANY_METHOD
        ))
        .await?;
        if best.is_none() {
            let own = sql!("SELECT result, solve_micros, status FROM jobs WHERE instance = ?", id)
                .seen_by(viewer);
            let order = "ORDER BY status = 'succeeded' DESC, operation = 'solve' DESC, solve_micros LIMIT 1";
            let Some(job) = read(own.then(order, params![])).await? else { return Ok(None) };
            best = (Status::of(&job)? == Status::Succeeded).then_some(job);
        }
        let best_run = |row: Row| -> Result<_> {
            Ok(BestRun {
                result: Json::read(row.get("result")?)?,
                solve_ms: Micros(row.get("solve_micros")?),
            })
        };
        Ok(Some(InstanceSummary {
            instance: id.to_owned(),
            game: row.get("game")?,
            size: row.get("size")?,
            puzzle: Json::read(row.get("puzzle")?)?,
            runs: row.get("runs")?,
            best: best.map(best_run).transpose()?,
        }))
    }
}
