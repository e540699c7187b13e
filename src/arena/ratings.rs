//! The ranked list of ratings.

use super::handle::Arena;
use crate::games::Level;
use crate::glicko;
use crate::rejection::Rejection;
use crate::store::{RatingFilter, RatingRow};

pub(crate) struct RatedPlayer {
    /// Equal ratings share one.
    pub rank: i64,
    pub is_house: bool,
    pub row: RatingRow,
}

impl Arena {
    pub async fn ratings(&self, filter: &RatingFilter) -> Result<Vec<RatedPlayer>, Rejection> {
        self.list_house().await;
        let rows = self.store().ratings(filter).await?;
        let Some(first) = rows.first() else { return Ok(Vec::new()) };
        let (higher, tied) = self.store().players_ahead_of(&first.place).await?;

        let mut rank = higher + 1;
        let mut rating = first.place.rating;
        let mut ranked = Vec::new();
        for (row, line) in rows.into_iter().zip(higher + tied + 1..) {
            if row.place.rating != rating {
                rating = row.place.rating;
                rank = line;
            }
            let is_house = Level::named(&row.place.player).is_some();
            ranked.push(RatedPlayer { rank, is_house, row });
        }
        Ok(ranked)
    }

    /// Shows the levels as this release has measured them, even before they have played.
    async fn list_house(&self) {
        let anchors = Level::all().map(|level| (level.name(), glicko::anchor(level.rating())));
        let enter = || self.store().set_ratings(anchors.collect());
        // A database that takes no writes can still be read.
        _ = self.house_is_listed.get_or_try_init(enter).await;
    }
}
