//! The list of ratings.

use sqlx_macros::FromRow;

use super::results::{SET_RATINGS, Tally, from_millionths, rating_rows};
use crate::glicko::Rating;
use crate::store::access::Visibility;
use crate::store::error::Result;
use crate::store::handle::Store;
use crate::store::session::only;
use crate::store::sql::{params, sql};

/// Where a player stands in the list, which goes by rating and then by name.
#[derive(Clone, FromRow)]
pub(crate) struct RatingPlace {
    /// In millionths.
    pub rating: i64,
    pub player: String,
}

#[derive(FromRow)]
pub(crate) struct RatingRow {
    #[sqlx(flatten)]
    pub place: RatingPlace,
    deviation: i64,
    #[sqlx(flatten)]
    pub tally: Tally,
}

impl RatingRow {
    pub fn rating(&self) -> f64 {
        from_millionths(self.place.rating)
    }

    pub fn deviation(&self) -> f64 {
        from_millionths(self.deviation)
    }
}

pub(crate) struct RatingFilter {
    pub player: Option<String>,
    pub after: Option<RatingPlace>,
    pub limit: u32,
}

impl Store {
    /// The highest first.
    pub async fn ratings(&self, filter: &RatingFilter) -> Result<Vec<RatingRow>> {
        let mut select = sql!("SELECT rating, player, deviation, wins, draws, losses")
            .then("FROM arena_ratings WHERE true")
            .when("AND player = ?", filter.player.as_ref());
        if let Some(RatingPlace { rating, player }) = &filter.after {
            let later = "AND rating <= ? AND (rating < ? OR player > ?)";
            select = select.with(later, params![rating, rating, player]);
        }
        let limit = i64::from(filter.limit);
        let select = select.with("ORDER BY rating DESC, player LIMIT ?", params![limit]);
        self.database.read_many(select, &Visibility::Everything).await
    }

    /// The players who are rated higher, and those who are rated the same but listed earlier.
    pub async fn players_ahead_of(&self, place: &RatingPlace) -> Result<(i64, i64)> {
        let select = sql!(
            "SELECT (SELECT count(*) FROM arena_ratings WHERE rating > ?), \
             (SELECT count(*) FROM arena_ratings WHERE rating = ? AND player < ?)",
            place.rating,
            place.rating,
            place.player
        );
        only(self.database.read_many(select, &Visibility::Everything).await?)
    }

    /// Lists players at these ratings, with whatever games they have.
    pub async fn set_ratings(&self, ratings: Vec<(&str, Rating)>) -> Result<()> {
        let entries = ratings.into_iter().map(|(name, rating)| (name, (rating, Tally::default())));
        for statement in SET_RATINGS.statements(rating_rows(&entries.collect())) {
            self.database.write::<()>(statement).await?;
        }
        Ok(())
    }
}
