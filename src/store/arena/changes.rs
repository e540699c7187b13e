//! Moves, endings and aborts, with group commit.
//!
//! A change applies only to the version of the game that it was worked out from. So of a move and a
//! flag that race, or of two processes that both move for the house, exactly one takes effect.

use std::collections::{BTreeMap, HashSet};

use super::game::GameStatus;
use super::results::{self, GameResult};
use crate::store::batcher::Batcher;
use crate::store::database::Database;
use crate::store::error::Result;
use crate::store::retry::retrying;
use crate::store::signals::{Signals, Topic};
use crate::store::sql::{NOW, Sql, params, sql};
use crate::store::values::{Json, Micros};

/// The answer says whether the change took effect.
pub(in crate::store) type Changes = Batcher<Change, bool>;

pub(crate) struct Change {
    pub id: String,
    /// The version that is changed.
    pub version: i64,
    pub status: GameStatus,
    pub state: Json,
    /// What is added to the moves.
    pub more_moves: String,
    /// From the commit, at which the next turn begins.
    pub due_in: Micros,
    /// What counts towards ratings or standings, if anything.
    pub result: Option<GameResult>,
}

pub(in crate::store) fn start_changes(database: &Database, signals: &Signals) -> Changes {
    let database = database.clone();
    let signals = signals.clone();
    Batcher::start(move |changes| apply_all(database.clone(), signals.clone(), changes))
}

async fn apply_all(
    database: Database,
    signals: Signals,
    changes: Vec<Change>,
) -> Result<Vec<bool>> {
    // One statement changes a row once, so a game's later changes lose to its first.
    let mut first_of_each = BTreeMap::new();
    for change in &changes {
        first_of_each.entry(change.id.as_str()).or_insert(change);
    }
    let distinct: Vec<&Change> = first_of_each.into_values().collect();

    let mut changed = if distinct.iter().any(|change| change.result.is_some()) {
        retrying(|| apply_with_results(&database, &distinct)).await?
    } else {
        ids(database.write(update(&distinct)).await?)
    };
    for id in &changed {
        signals.announce(Topic::Game(id));
    }
    Ok(changes.iter().map(|change| changed.remove(&change.id)).collect())
}

async fn apply_with_results(database: &Database, changes: &[&Change]) -> Result<HashSet<String>> {
    let mut session = database.begin().await?;
    let changed = ids(session.query(update(changes)).await?);
    let applied = changes.iter().filter(|change| changed.contains(&change.id));
    let results: Vec<_> = applied.filter_map(|change| change.result.as_ref()).collect();
    results::record(&mut session, &results).await?;
    session.commit().await?;
    Ok(changed)
}

/// Both databases call the columns of `VALUES` `column1` and so on.
fn update(changes: &[&Change]) -> Sql {
    let row = |change: &&Change| {
        let Change { id, version, status, state, more_moves, due_in, .. } = change;
        params![id, version, status, state, more_moves, due_in]
    };
    // Repeated up to a power of two, so that a few prepared statements serve every count.
    let padded = changes.iter().cycle().take(changes.len().next_power_of_two());
    sql!(
        "UPDATE arena_games SET version = version + 1, status = column3, state = column4, \
         moves = moves || column5, turn_began_at = ?, due_at = ? + column6 FROM (",
        NOW,
        NOW
    )
    .values(padded.map(row))
    .then(") AS changes WHERE id = column1 AND version = column2 RETURNING id")
}

fn ids(rows: Vec<(String,)>) -> HashSet<String> {
    rows.into_iter().map(|(id,)| id).collect()
}
