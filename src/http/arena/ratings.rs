//! The arena's ratings.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::arena::RatedPlayer;
use crate::http::app::App;
use crate::http::cursor;
use crate::http::extract::{Query, name_filter, page_size};
use crate::http::problem::Problem;
use crate::store::{RatingFilter, RatingPlace, Tally};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct RatingsQuery {
    /// Only this player.
    player: Option<String>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ArenaRating {
    /// Equal ratings share a rank.
    rank: i64,
    player: String,
    /// One of our own levels, whose rating is fixed.
    house: bool,
    rating: f64,
    /// The true strength is most likely within twice this of the rating.
    deviation: f64,
    /// Only rated games are counted.
    games: i64,
    wins: i64,
    draws: i64,
    losses: i64,
}

impl From<RatedPlayer> for ArenaRating {
    fn from(RatedPlayer { rank, is_house, row }: RatedPlayer) -> Self {
        let Tally { wins, draws, losses } = row.tally;
        Self {
            rank,
            house: is_house,
            rating: row.rating(),
            deviation: row.deviation(),
            games: row.tally.games(),
            wins,
            draws,
            losses,
            player: row.place.player,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct ArenaRatings {
    /// The highest first.
    entries: Vec<ArenaRating>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

/// Rank the arena's players by their Glicko-2 ratings
#[utoipa::path(get, path = "/v1/arena/ratings", tag = "arena", params(RatingsQuery),
    responses((status = 200, description = "A page of ratings", body = ArenaRatings)))]
pub(super) async fn get_ratings(
    State(app): State<App>,
    Query(query): Query<RatingsQuery>,
) -> Result<Json<ArenaRatings>, Problem> {
    let limit = page_size(query.limit)?;
    let after = query.cursor.as_deref().map(cursor::read).transpose()?;
    let filter = RatingFilter {
        player: name_filter(query.player, "player")?,
        after: after.map(|(rating, player)| RatingPlace { rating, player }),
        limit: limit + 1,
    };
    let mut found = app.arena.ratings(&filter).await?;
    let next = cursor::end_page(&mut found, limit, |last| {
        (last.row.place.rating, last.row.place.player.clone())
    });
    Ok(Json(ArenaRatings { entries: found.into_iter().map(ArenaRating::from).collect(), next }))
}
