//! The ranking of a set: each entrant's best attempt, and our own solver's result.

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::session::only;
use super::sets::SetRow;
use super::sql::{Param, Sql, params, sql};
use super::values::{KeyText, Micros, stored_as};

/// The columns of [`Merit`], in both `attempts` and `entrants`.
const MERIT: &str = "unsolved, wrong, ranked_moves, elapsed_micros";
/// About the size of an entry, apart from its times.
const ENTRY_BYTES: i64 = 200;
const TIME_BYTES: i64 = 20;

/// What attempts are ordered by, the best first. Entrants of equal merit share a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromRow)]
pub(crate) struct Merit {
    pub unsolved: i64,
    pub wrong: i64,
    /// 0 unless the set ranks by moves.
    pub ranked_moves: i64,
    #[sqlx(rename = "elapsed_micros")]
    pub elapsed: Micros,
}

impl Merit {
    fn params(self) -> Vec<Param> {
        params![self.unsolved, self.wrong, self.ranked_moves, self.elapsed]
    }
}

/// Where an entrant stands in the order of a ranking.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct Place {
    #[sqlx(flatten)]
    pub merit: Merit,
    pub submitter: KeyText,
}

impl Place {
    fn params(&self) -> Vec<Param> {
        [self.merit.params(), params![self.submitter]].concat()
    }
}

/// Times that a statement has joined with commas, so that a thousand cost one row.
#[derive(Debug)]
pub(crate) struct Times(pub Vec<Micros>);

stored_as!(Times => Option<String>,
    read: |joined| {
        let times = joined.iter().flat_map(|joined| joined.split(','));
        Ok(Times(times.map(|time| time.parse().map(Micros)).collect::<Result<_, _>>()?))
    }
);

#[derive(Debug, FromRow)]
pub(crate) struct EntrantRow {
    #[sqlx(flatten)]
    pub place: Place,
    pub moves: i64,
    /// The arrival of each valid answer, rising.
    pub times: Times,
}

/// Our own solver's result on an open set.
#[derive(Debug, FromRow)]
pub(crate) struct HouseRow {
    pub moves: i64,
    /// The search for each puzzle, in their order.
    pub times: Times,
}

pub(crate) struct EntrantFilter {
    pub submitter: Option<KeyText>,
    pub after: Option<Place>,
    pub limit: u32,
    /// Without, each entrant's times are left empty.
    pub with_times: bool,
}

/// Must follow every change to an entrant's attempts. One can also get worse, by a wrong answer.
pub(super) fn choose_best(set_id: &str, submitter: &KeyText) -> Sql {
    let of_entrant = || sql!("WHERE set_id = ? AND submitter = ?", set_id, submitter);
    sql!("UPDATE entrants SET (best,")
        .then(MERIT)
        .then(") = (SELECT id,")
        .then(MERIT)
        .then("FROM attempts")
        .append(of_entrant())
        .then("ORDER BY")
        .then(MERIT)
        .then(", id LIMIT 1)")
        .append(of_entrant())
}

impl Store {
    /// The best first.
    pub async fn entrants(&self, set: &SetRow, filter: &EntrantFilter) -> Result<Vec<EntrantRow>> {
        let times = match filter.with_times {
            true => {
                "(SELECT string_agg(CAST(answers.elapsed_micros AS TEXT), ',' \
                 ORDER BY answers.elapsed_micros) \
                 FROM answers WHERE attempt = best AND problems IS NULL) AS times"
            }
            false => "CAST(NULL AS TEXT) AS times",
        };
        let mut select = sql!("SELECT submitter,")
            .then(MERIT)
            .then(", (SELECT moves FROM attempts WHERE id = best) AS moves,")
            .then(times)
            .with("FROM entrants WHERE set_id = ?", params![set.id])
            .when("AND submitter = ?", filter.submitter.as_ref());
        if let Some(after) = &filter.after {
            select = select.then("AND (").then(MERIT).then(", submitter) >").list(after.params());
        }
        let limit = i64::from(filter.limit);
        let select =
            select.then("ORDER BY").then(MERIT).with(", submitter LIMIT ?", params![limit]);

        let times_each = if filter.with_times { set.terms.count } else { 0 };
        let bytes = limit.min(set.entrants) * (ENTRY_BYTES + times_each * TIME_BYTES);
        self.database.read_sized(select, &Visibility::Everything, bytes).await
    }

    /// The time that this takes grows with their number.
    pub async fn entrants_better_than(&self, set: &SetRow, merit: Merit) -> Result<i64> {
        let select = sql!("SELECT count(*) FROM entrants WHERE set_id = ? AND (", set.id)
            .then(MERIT)
            .then(") <")
            .list(merit.params());
        let (better,) = only(self.database.read_many(select, &Visibility::Everything).await?)?;
        Ok(better)
    }

    pub async fn house(&self, set: &SetRow) -> Result<HouseRow> {
        let select = sql!(
            "SELECT CAST(coalesce(sum(moves), 0) AS BIGINT) AS moves, \
             string_agg(CAST(solve_micros AS TEXT), ',' ORDER BY number) AS times \
             FROM set_puzzles WHERE set_id = ?",
            set.id
        );
        only(self.database.read_many(select, &Visibility::Everything).await?)
    }
}
