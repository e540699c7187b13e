//! A page of a set's ranking, with our own solver among the entrants.

use super::error::Error;
use crate::store::{
    EntrantFilter, EntrantRow, Merit, Micros, Place, Position, SetRow, SetStatus, Store,
};

const HOUSE_NAME: &str = "solvery";
/// A page of a large set is cut short, so that it has no more times than this.
const MOST_TIMES: i64 = 100_000;

pub(crate) struct Entry {
    /// `None` for our own solver.
    pub rank: Option<i64>,
    pub submitter: Option<String>,
    pub solved: i64,
    pub moves: i64,
    pub merit: Merit,
    pub times: Vec<Micros>,
}

pub(crate) struct Ranking {
    pub entries: Vec<Entry>,
    /// The last entrant, if there are more.
    pub last: Option<Place>,
}

/// The first page has our own solver too, beyond its limit.
pub(crate) async fn ranking(
    store: &Store,
    set: &SetRow,
    mut filter: EntrantFilter,
) -> Result<Ranking, Error> {
    if set.status != SetStatus::Open {
        return Ok(Ranking { entries: Vec::new(), last: None });
    }
    // A page can be large, so it is read last, and never waits in memory for another read's turn.
    let mut house = None;
    let mut above = None;
    match &filter.after {
        None => house = Some(house_entry(store, set).await?),
        Some(place) => above = Some((place.merit, store.position(set, place).await?)),
    }
    if filter.with_times {
        filter.limit = filter.limit.min((MOST_TIMES / set.terms.count) as u32);
    }
    let page_size = filter.limit as usize;
    // One more tells whether there is a next page.
    filter.limit += 1;
    let mut entrants = store.entrants(set, &filter).await?;
    let last = (entrants.len() > page_size).then(|| entrants[page_size - 1].place.clone());
    entrants.truncate(page_size);

    if let (Some(_), [alone]) = (&filter.submitter, &entrants[..]) {
        above = Some((alone.place.merit, store.position(set, &alone.place).await?));
    }
    let mut entries = ranked(set, entrants, above);
    if let Some(house) = house {
        let place = entries.partition_point(|entry| entry.merit <= house.merit);
        entries.insert(place, house);
    }
    Ok(Ranking { entries, last })
}

/// Standard competition ranking, as in 1, 2, 2, 4. It goes on from the entrant `above`, if any.
fn ranked(
    set: &SetRow,
    entrants: Vec<EntrantRow>,
    mut above: Option<(Merit, Position)>,
) -> Vec<Entry> {
    let entry = |EntrantRow { place: Place { merit, submitter }, moves, times }| {
        let line = above.map_or(0, |(_, position)| position.line) + 1;
        let rank = match above {
            Some((same, position)) if same == merit => position.rank,
            _ => line,
        };
        above = Some((merit, Position { rank, line }));
        let solved = set.terms.count - merit.unsolved;
        Entry { rank: Some(rank), submitter: submitter.0, solved, moves, merit, times: times.0 }
    };
    entrants.into_iter().map(entry).collect()
}

/// As if it had searched one puzzle after another, and answered each at once.
async fn house_entry(store: &Store, set: &SetRow) -> Result<Entry, Error> {
    let house = store.house(set).await?;
    let mut elapsed = Micros(0);
    let mut times = Vec::new();
    for search in house.times.0 {
        elapsed.0 += search.0;
        times.push(elapsed);
    }
    let ranked_moves = set.terms.ranked_moves(house.moves);
    Ok(Entry {
        rank: None,
        submitter: Some(HOUSE_NAME.into()),
        solved: set.terms.count,
        moves: house.moves,
        merit: Merit { unsolved: 0, wrong: 0, ranked_moves, elapsed },
        times,
    })
}
