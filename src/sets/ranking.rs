//! A page of a set's ranking, with our own solver among the entrants.

use crate::rejection::Rejection;
use crate::store::{
    EntrantFilter, EntrantRow, KeyText, Merit, Micros, Place, SetRow, SetStatus, Store,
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

/// The last entrant of a page. The next page counts on from it, and so need not count those above.
pub(crate) struct PageEnd {
    pub place: Place,
    pub rank: i64,
    /// The number of entrants down to this one.
    pub line: i64,
}

pub(crate) struct PageRequest {
    pub submitter: Option<KeyText>,
    pub after: Option<PageEnd>,
    pub limit: u32,
    /// Without, each entrant's times are left empty.
    pub with_times: bool,
}

pub(crate) struct Ranking {
    pub entries: Vec<Entry>,
    /// Unless this is the last page.
    pub end: Option<PageEnd>,
}

/// The first page has our own solver too, beyond its limit.
pub(crate) async fn ranking(
    store: &Store,
    set: &SetRow,
    PageRequest { submitter, after, limit, with_times }: PageRequest,
) -> Result<Ranking, Rejection> {
    if set.status != SetStatus::Open {
        return Ok(Ranking { entries: Vec::new(), end: None });
    }
    // A page can be large, so it is read last, and never waits in memory for another read's turn.
    let house = match after {
        None => Some(house_entry(store, set).await?),
        Some(_) => None,
    };
    let page_size =
        if with_times { limit.min((MOST_TIMES / set.terms.count) as u32) } else { limit };
    let filter = EntrantFilter {
        submitter,
        after: after.as_ref().map(|end| end.place.clone()),
        // One more tells whether there is a next page.
        limit: page_size + 1,
        with_times,
    };
    let mut entrants = store.entrants(set, &filter).await?;
    let has_more = entrants.len() > page_size as usize;
    entrants.truncate(page_size as usize);

    let (mut entries, end) = ranked(set, entrants, after);
    if let (Some(_), [alone]) = (&filter.submitter, &mut entries[..]) {
        alone.rank = Some(store.entrants_better_than(set, alone.merit).await? + 1);
    }
    if let Some(house) = house {
        let place = entries.partition_point(|entry| entry.merit <= house.merit);
        entries.insert(place, house);
    }
    Ok(Ranking { entries, end: end.filter(|_| has_more) })
}

/// Standard competition ranking, as in 1, 2, 2, 4. It goes on from the entrant `above`, if any.
fn ranked(
    set: &SetRow,
    entrants: Vec<EntrantRow>,
    mut above: Option<PageEnd>,
) -> (Vec<Entry>, Option<PageEnd>) {
    let mut entries = Vec::new();
    for EntrantRow { place, moves, times } in entrants {
        let merit = place.merit;
        let line = above.as_ref().map_or(0, |above| above.line) + 1;
        let tied = above.filter(|above| above.place.merit == merit);
        let rank = tied.map_or(line, |tied| tied.rank);
        entries.push(Entry {
            rank: Some(rank),
            submitter: place.submitter.0.clone(),
            solved: set.terms.count - merit.unsolved,
            moves,
            merit,
            times: times.0,
        });
        above = Some(PageEnd { place, rank, line });
    }
    (entries, above)
}

/// As if it had searched one puzzle after another, and answered each at once.
async fn house_entry(store: &Store, set: &SetRow) -> Result<Entry, Rejection> {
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
