//! Reading games by their ids. Every move costs several such reads, so they go in batches.

use std::collections::HashMap;
use std::sync::Arc;

use super::game::GameRow;
use crate::store::arrival::{Arrived, ClockReading, Trip};
use crate::store::batcher::Batcher;
use crate::store::database::Database;
use crate::store::error::Result;
use crate::store::sql::{NOW, Sql, sql};

pub(in crate::store) type Reads = Batcher<String, Option<Sighting>>;

/// A game, and the database's clock as it was read.
#[derive(Clone)]
pub(crate) struct Sighting {
    pub row: Arc<GameRow>,
    pub clock: ClockReading,
}

impl Sighting {
    pub(super) fn new(found: Arrived<GameRow>, trip: Trip) -> Self {
        Self { row: found.row.into(), clock: trip.ended(found.at) }
    }
}

/// Its rows are read as `Arrived<GameRow>`.
pub(super) fn select_games() -> Sql {
    sql!("SELECT ? AS at,", NOW).then(GameRow::COLUMNS).then("FROM arena_games")
}

pub(in crate::store) fn start_reads(database: &Database) -> Reads {
    let database = database.clone();
    Batcher::start(move |ids| read_all(database.clone(), ids))
}

async fn read_all(database: Database, ids: Vec<String>) -> Result<Vec<Option<Sighting>>> {
    let trip = Trip::begin();
    let rows: Vec<Arrived<GameRow>> =
        database.read(select_games().then("WHERE id IN").any_of(&ids)).await?;
    let by_id: HashMap<_, _> =
        rows.into_iter().map(|found| (found.row.id.clone(), Sighting::new(found, trip))).collect();
    Ok(ids.iter().map(|id| by_id.get(id).cloned()).collect())
}
