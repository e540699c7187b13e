//! Reading the leaderboard of solve times.

use std::cmp::Reverse;

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::records::ANY_METHOD;
use super::sql::{Sql, params, sql};
use super::values::Micros;
use crate::games;

#[derive(Debug)]
pub(crate) struct LeaderboardFilter {
    pub game: Option<String>,
    pub size: Option<String>,
    pub method: Option<String>,
    /// Lists every ranked run of this instance, in place of each instance's best.
    pub instance: Option<String>,
    pub slowest_first: bool,
    pub limit: u32,
}

#[derive(Debug, FromRow)]
pub(crate) struct RankedRun {
    /// `None` once the job has expired.
    #[sqlx(rename = "kept_job")]
    pub job: Option<String>,
    pub instance: String,
    pub game: String,
    pub size: String,
    pub method: String,
    pub submitter: Option<String>,
    #[sqlx(rename = "solve_micros")]
    pub solve_time: Micros,
}

impl LeaderboardFilter {
    /// One source a game, so that each query reads only the head of an index.
    fn sources(&self) -> Vec<Sql> {
        let game = self.game.as_deref();
        let method = self.method.as_deref();
        if let Some(instance) = &self.instance {
            let runs = sql!("runs WHERE instance = ?", instance);
            return vec![runs.when("AND game = ?", game).when("AND method = ?", method)];
        }
        let scope = method.unwrap_or(ANY_METHOD);
        games::names()
            .filter(|name| game.is_none_or(|game| game == *name))
            .map(|name| sql!("records WHERE scope = ? AND game = ?", scope, name))
            .collect()
    }

    fn select_from(&self, source: Sql) -> Sql {
        let order = if self.slowest_first {
            "ORDER BY solve_micros DESC, job DESC LIMIT ?"
        } else {
            "ORDER BY solve_micros, job LIMIT ?"
        };
        sql!("SELECT (SELECT id FROM jobs WHERE id = job) AS kept_job,")
            .then("instance, game, size, method, submitter, solve_micros FROM")
            .append(source)
            .then("AND is_listed = 1")
            .when("AND size = ?", self.size.as_ref())
            .with(order, params![i64::from(self.limit)])
    }
}

impl Store {
    /// In the order of their ranks.
    pub async fn leaderboard(&self, filter: &LeaderboardFilter) -> Result<Vec<RankedRun>> {
        let mut runs: Vec<RankedRun> = Vec::new();
        for source in filter.sources() {
            runs.extend(
                self.database
                    .read_many(filter.select_from(source), &Visibility::Everything)
                    .await?,
            );
        }
        if filter.slowest_first {
            runs.sort_by_key(|run| Reverse(run.solve_time));
        } else {
            runs.sort_by_key(|run| run.solve_time);
        }
        runs.truncate(filter.limit as usize);
        Ok(runs)
    }
}
