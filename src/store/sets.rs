//! Puzzle sets: making, finding and deleting them.

use sqlx_macros::FromRow;
use strum::{EnumString, IntoStaticStr};

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::retry::retrying;
use super::session::{Session, only};
use super::signals::Topic;
use super::sql::{Insert, NOW, params, sql};
use super::values::{Flag, Json, new_id, stored_as};
use crate::operation::RankBy;

const INSERT_PUZZLES: Insert =
    Insert { head: "INSERT INTO set_puzzles (set_id, number, puzzle)", on_conflict: "" };

/// A statement's values are copies, so a large set is not turned into values all at once.
const ROWS_AT_A_TIME: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum SetStatus {
    Preparing,
    Open,
    Failed,
}

stored_as!(SetStatus => String, write: <&str>::from, read: |name| Ok(name.parse()?));
stored_as!(RankBy => String, write: <&str>::from, read: |name| Ok(name.parse()?));

/// What the organiser laid down. It never changes.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct SetTerms {
    pub name: String,
    pub game: String,
    pub is_starter: Flag,
    #[sqlx(rename = "puzzles")]
    pub count: i64,
    pub rank_by: RankBy,
    pub time_limit_ms: i64,
    pub max_attempts: Option<i64>,
}

impl SetTerms {
    /// What so many moves count for in the ranking.
    pub fn ranked_moves(&self, moves: i64) -> i64 {
        if self.rank_by == RankBy::Moves { moves } else { 0 }
    }
}

pub(crate) struct NewSet {
    pub terms: SetTerms,
    /// None, if there is a recipe.
    pub puzzles: Vec<Json>,
    pub recipe: Option<Json>,
}

#[derive(Clone, Debug, FromRow)]
pub(crate) struct SetRow {
    #[sqlx(rename = "set_id")]
    pub id: String,
    #[sqlx(flatten)]
    pub terms: SetTerms,
    pub status: SetStatus,
    /// The length of its longest puzzle as JSON, once it is open.
    pub most_bytes: i64,
    pub entrants: i64,
    pub failed_puzzle: Option<i64>,
    pub error: Option<String>,
}

impl SetRow {
    pub(super) const COLUMNS: &str = "sets.id AS set_id, name, game, is_starter, puzzles, rank_by, \
        time_limit_ms, max_attempts, status, most_bytes, entrants, failed_puzzle, error";

    /// A set as it is when it has just been stored.
    pub fn new(terms: SetTerms) -> Self {
        Self {
            id: new_id(),
            terms,
            status: SetStatus::Preparing,
            most_bytes: 0,
            entrants: 0,
            failed_puzzle: None,
            error: None,
        }
    }
}

pub(crate) struct SetFilter {
    pub game: Option<String>,
    /// Only names after this.
    pub after: Option<String>,
    pub limit: u32,
}

impl Store {
    /// `None` if the name is taken.
    pub async fn create_set(&self, new: &NewSet) -> Result<Option<SetRow>> {
        let set = SetRow::new(new.terms.clone());
        let is_new = retrying(|| self.insert_set(&set, new)).await?;
        self.signals.announce(Topic::Sets);
        Ok(is_new.then_some(set))
    }

    async fn insert_set(&self, set: &SetRow, new: &NewSet) -> Result<bool> {
        let terms = &set.terms;
        let insert = sql!("INSERT INTO sets (id, name, game, is_starter, puzzles, rank_by,")
            .then("time_limit_ms, max_attempts, created_at, status, recipe) VALUES")
            .list(params![
                set.id,
                terms.name,
                terms.game,
                terms.is_starter,
                terms.count,
                terms.rank_by,
                terms.time_limit_ms,
                terms.max_attempts,
                NOW,
                set.status,
                new.recipe,
            ])
            .then("ON CONFLICT (name) DO NOTHING RETURNING id");

        let mut session = self.database.begin().await?;
        let is_new = !session.query::<()>(insert).await?.is_empty();
        if is_new {
            insert_puzzles(&mut session, &set.id, 0, &new.puzzles).await?;
        }
        session.commit().await?;
        Ok(is_new)
    }

    pub async fn set(&self, name: &str) -> Result<Option<SetRow>> {
        let select =
            sql!("SELECT").then(SetRow::COLUMNS).with("FROM sets WHERE name = ?", params![name]);
        self.database.read_first(select).await
    }

    /// In the order of their names.
    pub async fn sets(&self, filter: &SetFilter) -> Result<Vec<SetRow>> {
        let after = filter.after.as_deref().unwrap_or_default();
        let select = sql!("SELECT")
            .then(SetRow::COLUMNS)
            .with("FROM sets WHERE name > ?", params![after])
            .when("AND game = ?", filter.game.as_ref())
            .with("ORDER BY name LIMIT ?", params![i64::from(filter.limit)]);
        self.database.read_many(select, &Visibility::Everything).await
    }

    /// Those that organisers have made, and have not deleted.
    pub async fn count_sets(&self) -> Result<i64> {
        let select = sql!("SELECT count(name) FROM sets WHERE is_starter = 0");
        let (count,) = only(self.database.read(select).await?)?;
        Ok(count)
    }

    /// Takes the set's name away, which hides all that is in it. Its rows may be millions, so
    /// [`clear_deleted_sets`](Self::clear_deleted_sets) removes them later, a few at a time.
    pub async fn delete_set(&self, id: &str) -> Result<()> {
        self.database.write::<()>(sql!("UPDATE sets SET name = NULL WHERE id = ?", id)).await?;
        self.signals.announce(Topic::Prepared(id));
        Ok(())
    }
}

/// The puzzles are numbered from `first`.
pub(super) async fn insert_puzzles(
    session: &mut Session,
    set_id: &str,
    first: i64,
    puzzles: &[Json],
) -> Result<()> {
    let mut numbers = first..;
    for some in puzzles.chunks(ROWS_AT_A_TIME) {
        let rows = some.iter().zip(&mut numbers);
        let rows = rows.map(|(puzzle, number)| params![set_id, number, puzzle]).collect();
        session.insert(&INSERT_PUZZLES, rows).await?;
    }
    Ok(())
}
