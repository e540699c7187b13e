//! Glicko-2 ratings, with each game as a rating period of its own.

use std::cmp::Ordering;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

pub(crate) type Rating = Glicko2Rating;

/// About how far a measured rating may be off.
const ANCHOR_DEVIATION: f64 = 50.0;

/// The rating of a player whose strength has been measured, and does not change.
pub(crate) fn anchor(rating: u32) -> Rating {
    Rating { rating: rating.into(), deviation: ANCHOR_DEVIATION, ..Rating::new() }
}

/// Both ratings after a game. `result` is `Greater` if the first player won.
pub(crate) fn after_game([first, second]: [Rating; 2], result: Ordering) -> [Rating; 2] {
    let outcome = match result {
        Ordering::Greater => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Less => Outcomes::LOSS,
    };
    glicko2(&first, &second, &outcome, &Glicko2Config::new()).into()
}
