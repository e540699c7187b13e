//! One poll a process for all the requests that wait, which wakes only those with news.

use std::collections::HashMap;
use std::time::Duration;

use super::database::Database;
use super::error::Result;
use super::session::Record;
use super::sql::{Sql, ToParam, sql};
use super::waiters::{BATCH_END, CHANGE, END, GAME, PREPARED, Waiters};

const IDS_AT_A_TIME: usize = 512;
/// A poll rests longer the more it watches, so that it costs little however many wait. It does not
/// go by how long it took, which says more about how busy the database is.
const REST_PER_ID: Duration = Duration::from_micros(150);
const LONGEST_REST: Duration = Duration::from_secs(1);

pub(super) async fn watch_jobs(database: Database, waiters: Waiters, interval: Duration) {
    let mut marks = HashMap::new();
    loop {
        // A database that is away is asked again the next time.
        _ = wake_for_endings(&database, &waiters).await;
        _ = wake_for_changes(&database, &waiters, CHANGE, job_marks, &mut marks).await;
        rest(interval, waiters.ids(END).len() + marks.len()).await;
    }
}

pub(super) async fn watch_batches(database: Database, waiters: Waiters, interval: Duration) {
    loop {
        _ = wake_for_batches(&database, &waiters).await;
        rest(interval, waiters.ids(BATCH_END).len()).await;
    }
}

pub(super) async fn watch_sets(database: Database, waiters: Waiters, interval: Duration) {
    loop {
        _ = wake_for_sets(&database, &waiters).await;
        tokio::time::sleep(interval).await;
    }
}

pub(super) async fn watch_games(database: Database, waiters: Waiters, interval: Duration) {
    let mut marks = HashMap::new();
    loop {
        _ = wake_for_changes(&database, &waiters, GAME, game_marks, &mut marks).await;
        rest(interval, marks.len()).await;
    }
}

async fn rest(interval: Duration, watched: usize) {
    tokio::time::sleep((REST_PER_ID * watched as u32).clamp(interval, LONGEST_REST)).await;
}

async fn wake_for_endings(database: &Database, waiters: &Waiters) -> Result<()> {
    let select = |ids| {
        sql!("SELECT column1 FROM (").append(ids).then(
            ") AS watched WHERE NOT EXISTS \
             (SELECT 1 FROM jobs WHERE id = column1 AND finished_at IS NULL)",
        )
    };
    wake_selected(database, waiters, END, select).await
}

/// Progress is only ever written together with a new end of the lease.
fn job_marks(ids: Sql) -> Sql {
    sql!("SELECT id, status || coalesce(lease_until, 0) FROM (")
        .append(ids)
        .then(") AS watched JOIN jobs ON id = column1 WHERE finished_at IS NULL")
}

fn game_marks(ids: Sql) -> Sql {
    sql!("SELECT id, CAST(version AS TEXT) FROM (")
        .append(ids)
        .then(") AS watched JOIN arena_games ON id = column1")
}

/// `select` gives what each row looks like now, and `marks` holds that from the last poll.
async fn wake_for_changes(
    database: &Database,
    waiters: &Waiters,
    kind: &str,
    select: fn(Sql) -> Sql,
    marks: &mut HashMap<String, String>,
) -> Result<()> {
    let ids = waiters.ids(kind);
    let latest: HashMap<_, _> = read_for(database, &ids, select).await?.into_iter().collect();
    for id in &ids {
        if latest.get(id).is_none_or(|mark| marks.get(id) != Some(mark)) {
            waiters.wake(&[kind, id].concat());
        }
    }
    *marks = latest;
    Ok(())
}

async fn wake_for_batches(database: &Database, waiters: &Waiters) -> Result<()> {
    // From the back, since a batch's last job is the likeliest to be unfinished.
    let select = |ids| {
        sql!("SELECT column1 FROM (").append(ids).then(
            ") AS watched WHERE (SELECT id FROM jobs WHERE batch = column1 \
             AND finished_at IS NULL ORDER BY batch DESC, id DESC LIMIT 1) IS NULL",
        )
    };
    wake_selected(database, waiters, BATCH_END, select).await
}

async fn wake_for_sets(database: &Database, waiters: &Waiters) -> Result<()> {
    let select = |ids| {
        sql!("SELECT column1 FROM (").append(ids).then(
            ") AS watched WHERE NOT EXISTS \
             (SELECT 1 FROM sets WHERE id = column1 AND status = 'preparing' AND name IS NOT NULL)",
        )
    };
    wake_selected(database, waiters, PREPARED, select).await
}

/// Wakes those topics of one `kind` whose ids `select` gives back.
async fn wake_selected(
    database: &Database,
    waiters: &Waiters,
    kind: &str,
    select: impl Fn(Sql) -> Sql,
) -> Result<()> {
    for (id,) in read_for::<(String,)>(database, &waiters.ids(kind), select).await? {
        waiters.wake(&[kind, &id].concat());
    }
    Ok(())
}

/// Runs `select` on the rows of a `VALUES` list, whose column both databases call `column1`.
async fn read_for<T: Record>(
    database: &Database,
    ids: &[String],
    select: impl Fn(Sql) -> Sql,
) -> Result<Vec<T>> {
    let mut found = Vec::new();
    let mut rest = ids;
    // In powers of two, so that a few prepared statements serve every count.
    while let Some(power) = rest.len().min(IDS_AT_A_TIME).checked_ilog2() {
        let (some, others) = rest.split_at(1 << power);
        let rows = Sql::default().values(some.iter().map(|id| vec![id.to_param()]));
        found.extend(database.read(select(rows)).await?);
        rest = others;
    }
    Ok(found)
}
