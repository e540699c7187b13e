//! Moves, endings and aborts, with group commit.
//!
//! A change applies only to the version of the game that it was worked out from. So of a move and a
//! flag that race, or of two processes that both move for the house, exactly one takes effect.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use super::game::GameStatus;
use super::results::{self, GameResult};
use crate::store::batcher::Batcher;
use crate::store::database::Database;
use crate::store::error::Result;
use crate::store::retry::retrying;
use crate::store::signals::{Signals, Topic};
use crate::store::sql::{NOW, Sql, padded, params, sql};
use crate::store::values::{Json, Micros};

/// After a commit that took longer, the next turn's clock is started again.
const SLOW_COMMIT: Duration = Duration::from_millis(100);

// On Postgres, changes share one advisory lock until their commit, so taking it alone waits for all
// that are under way. SQLite's own lock does as much. The number is "moves" in ASCII.
const SHARE_THE_LOCK: &str = "AND (SELECT pg_advisory_xact_lock_shared(470021465459)) IS NOT NULL";
const TAKE_THE_LOCK: &str = "AND (SELECT pg_advisory_xact_lock(470021465459)) IS NOT NULL";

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
    let database = database.beside_the_writer();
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

    let began = Instant::now();
    let mut changed = if distinct.iter().any(|change| change.result.is_some()) {
        retrying(|| apply_with_results(&database, &distinct)).await?
    } else {
        ids(database.write(update(&distinct)).await?)
    };
    if began.elapsed() > SLOW_COMMIT {
        // The changes stand even if this fails.
        _ = restart_turns(&database, &applied(&distinct, &changed)).await;
    }
    for id in &changed {
        signals.announce(Topic::Game(id));
    }
    Ok(changes.iter().map(|change| changed.remove(&change.id)).collect())
}

async fn apply_with_results(database: &Database, changes: &[&Change]) -> Result<HashSet<String>> {
    let mut session = database.begin().await?;
    let changed = ids(session.query(update(changes)).await?);
    let results: Vec<_> = applied(changes, &changed)
        .into_iter()
        .filter_map(|change| change.result.as_ref())
        .collect();
    results::record(&mut session, &results).await?;
    session.commit().await?;
    Ok(changed)
}

/// A turn is stamped as its statement starts, so its mover would pay for whatever held that up.
async fn restart_turns(database: &Database, changes: &[&Change]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let restart = sql!("UPDATE arena_games SET")
        .append(begin_turn(changes))
        .then("WHERE id = column1 AND version = column2 + 1")
        .locking(SHARE_THE_LOCK);
    database.write::<()>(restart).await.map(drop)
}

fn update(changes: &[&Change]) -> Sql {
    sql!("UPDATE arena_games SET version = version + 1,")
        .then("status = column3, state = column4, moves = moves || column5,")
        .append(begin_turn(changes))
        .then("WHERE id = column1 AND version = column2")
        .locking(SHARE_THE_LOCK)
        .then("RETURNING id")
}

/// The end of a `SET`, and its `FROM`. Both databases name the values `column1` and so on.
fn begin_turn(changes: &[&Change]) -> Sql {
    let row = |change: &&Change| {
        let Change { id, version, status, state, more_moves, due_in, .. } = change;
        params![id, version, status, state, more_moves, due_in]
    };
    sql!("turn_began_at = ?, due_at = ? + column6 FROM (", NOW, NOW)
        .values(padded(changes).map(row))
        .then(") AS changes")
}

/// Ends once a change could be made, and those that were under way in any process are over.
pub(super) async fn wait_for_changes(database: &Database) -> Result<()> {
    let nothing =
        sql!("UPDATE arena_games SET version = version WHERE id = ''").locking(TAKE_THE_LOCK);
    database.beside_the_writer().write::<()>(nothing).await.map(drop)
}

fn applied<'a>(changes: &[&'a Change], changed: &HashSet<String>) -> Vec<&'a Change> {
    changes.iter().copied().filter(|change| changed.contains(&change.id)).collect()
}

fn ids(rows: Vec<(String,)>) -> HashSet<String> {
    rows.into_iter().map(|(id,)| id).collect()
}
