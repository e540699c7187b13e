//! What a finished game does to ratings and standings, in the transaction that ends it.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sqlx_macros::FromRow;

use crate::glicko::{self, Rating};
use crate::store::error::Result;
use crate::store::session::Session;
use crate::store::sql::{Insert, Param, params};

const MILLION: f64 = 1e6;
const INSERT_RATINGS: &str =
    "INSERT INTO arena_ratings (player, rating, deviation, volatility, wins, draws, losses)";

pub(crate) struct GameResult {
    /// In the order that they move.
    pub players: [Contestant; 2],
    /// `Greater` if the first player won.
    pub result: Ordering,
    pub is_rated: bool,
    pub tournament: Option<String>,
}

pub(crate) struct Contestant {
    pub name: String,
    /// The house's, which no game changes.
    pub fixed_rating: Option<Rating>,
}

impl GameResult {
    /// Each player, with the result as they see it.
    fn sides(&self) -> impl Iterator<Item = (&Contestant, Ordering)> {
        self.players.iter().zip([self.result, self.result.reverse()])
    }
}

#[derive(Clone, Copy, Debug, Default, FromRow)]
pub(crate) struct Tally {
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

impl Tally {
    pub fn games(self) -> i64 {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, result: Ordering) {
        match result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
    }

    fn params(self) -> Vec<Param> {
        params![self.wins, self.draws, self.losses]
    }
}

pub(super) async fn record(session: &mut Session, results: &[&GameResult]) -> Result<()> {
    let rated: Vec<_> = results.iter().copied().filter(|game| game.is_rated).collect();
    rate(session, &rated).await?;
    add_to_standings(session, results).await
}

/// A player's rating, and the games that are to be added to their tally.
type Entries<'a> = BTreeMap<&'a str, (Rating, Tally)>;

async fn rate(session: &mut Session, games: &[&GameResult]) -> Result<()> {
    let players = games.iter().flat_map(|game| &game.players);
    let mut entries: Entries = players.map(|one| (&*one.name, Default::default())).collect();
    lock_and_read(session, &mut entries).await?;

    for game in games {
        let before =
            game.players.each_ref().map(|one| one.fixed_rating.unwrap_or(entries[&*one.name].0));
        let after = glicko::after_game(before, game.result);
        for ((player, result), new_rating) in game.sides().zip(after) {
            let (rating, tally) = entries.get_mut(&*player.name).expect("it was entered above");
            *rating = player.fixed_rating.unwrap_or(new_rating);
            tally.add(result);
        }
    }
    session.insert(&SET_RATINGS, rating_rows(&entries)).await
}

/// Sets each rating, and adds to its tally.
pub(super) const SET_RATINGS: Insert = Insert {
    head: INSERT_RATINGS,
    on_conflict: "ON CONFLICT (player) DO UPDATE SET rating = excluded.rating, \
        deviation = excluded.deviation, volatility = excluded.volatility, \
        wins = arena_ratings.wins + excluded.wins, draws = arena_ratings.draws + excluded.draws, \
        losses = arena_ratings.losses + excluded.losses",
};

/// An insert locks a newcomer's row too, so a game that ends in another process at the same time
/// is rated from what this one leaves.
async fn lock_and_read(session: &mut Session, entries: &mut Entries<'_>) -> Result<()> {
    let lock = Insert {
        head: INSERT_RATINGS,
        on_conflict: "ON CONFLICT (player) DO UPDATE SET wins = arena_ratings.wins \
            RETURNING player, rating, deviation, volatility",
    };
    for statement in lock.statements(rating_rows(entries)) {
        let stored: Vec<(String, i64, i64, i64)> = session.query(statement).await?;
        for (player, rating, deviation, volatility) in stored {
            let [rating, deviation, volatility] =
                [rating, deviation, volatility].map(from_millionths);
            let entry = entries.get_mut(&*player).expect("it was asked for");
            entry.0 = Rating { rating, deviation, volatility };
        }
    }
    Ok(())
}

pub(super) fn rating_rows(entries: &Entries) -> Vec<Vec<Param>> {
    let row = |(player, (rating, tally)): (&&str, &(Rating, Tally))| {
        let [rating, deviation, volatility] = [rating.rating, rating.deviation, rating.volatility]
            .map(|number| (number * MILLION).round() as i64);
        [params![player, rating, deviation, volatility], tally.params()].concat()
    };
    entries.iter().map(row).collect()
}

pub(super) fn from_millionths(stored: i64) -> f64 {
    stored as f64 / MILLION
}

async fn add_to_standings(session: &mut Session, games: &[&GameResult]) -> Result<()> {
    let mut tallies: BTreeMap<(&str, &str), Tally> = BTreeMap::new();
    for game in games {
        let Some(tournament) = &game.tournament else { continue };
        for (player, result) in game.sides() {
            tallies.entry((tournament, &player.name)).or_default().add(result);
        }
    }
    let add = Insert {
        head: "INSERT INTO arena_entrants (tournament, player, wins, draws, losses)",
        on_conflict: "ON CONFLICT (tournament, player) DO UPDATE \
            SET wins = arena_entrants.wins + excluded.wins, \
            draws = arena_entrants.draws + excluded.draws, \
            losses = arena_entrants.losses + excluded.losses",
    };
    let rows = tallies.into_iter().map(|((tournament, player), tally)| {
        [params![tournament, player], tally.params()].concat()
    });
    session.insert(&add, rows.collect()).await
}
