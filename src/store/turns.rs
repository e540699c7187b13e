//! Fair queuing: each queued job has a turn, and jobs start in the order of their turns.
//!
//! A lane's jobs take one turn each, from just behind the front of the queue, so busy lanes are
//! served in rotation. The first job of a lane with nothing queued or running goes ahead of them.

use std::collections::HashMap;

use sqlx_macros::FromRow;

use super::error::Result;
use super::session::{Session, only};
use super::sql::sql;
use super::values::Flag;

/// The turn of an idle lane's first job, and of a job that was interrupted. It comes before the
/// rotation, and says nothing of where the front of that is.
pub(super) const AHEAD: i64 = 0;

/// Gives out the turns of one transaction.
#[derive(Default)]
pub(super) struct Turns {
    lanes: HashMap<String, Lane>,
}

#[derive(FromRow)]
struct Lane {
    /// The lane's last turn in the rotation, or else the front.
    last_turn: i64,
    is_busy: Flag,
}

impl Turns {
    pub async fn next(&mut self, session: &mut Session, name: String) -> Result<i64> {
        if !self.lanes.contains_key(&name) {
            let lane = stored_lane(session, &name).await?;
            self.lanes.insert(name.clone(), lane);
        }
        let lane = self.lanes.get_mut(&name).expect("it is there by now");
        if !lane.is_busy.0 {
            lane.is_busy = Flag(true);
            return Ok(AHEAD);
        }
        lane.last_turn += 1;
        Ok(lane.last_turn)
    }
}

async fn stored_lane(session: &mut Session, name: &str) -> Result<Lane> {
    let select = sql!(
        "SELECT coalesce((SELECT max(turn) FROM jobs WHERE turn > 0 AND lane = ?), \
                         (SELECT min(turn) FROM jobs WHERE turn > 0), 0) AS last_turn, \
         CAST(CASE WHEN EXISTS (SELECT 1 FROM jobs WHERE turn IS NOT NULL AND lane = ?) \
                     OR EXISTS (SELECT 1 FROM jobs WHERE status = 'running' AND lane = ?) \
              THEN 1 ELSE 0 END AS BIGINT) AS is_busy",
        name,
        name,
        name
    );
    only(session.query(select).await?)
}
