//! The arena's sizes and times.

use std::time::Duration;

/// On the whole server, waiting or playing.
pub(super) const MOST_UNFINISHED_GAMES: i64 = 10_000;
/// Between two players in a day, outside tournaments.
pub(super) const MOST_RATED_MEETINGS: i64 = 10;

pub(super) const MOST_ENTRANTS: usize = 200;
pub(super) const MOST_TOURNAMENT_GAMES: i64 = 50_000;
pub(super) const MOST_OPEN_TOURNAMENTS: i64 = 1000;
pub(super) const LONGEST_TOURNAMENT_NAME: usize = 64;
/// Between two house levels, in all tournaments together. More would slow the house's other games.
pub(super) const MOST_HOUSE_GAMES: i64 = 4;

pub(super) const LONGEST_WAIT_FOR_OPPONENT: Duration = Duration::from_secs(600);
/// A flag is called this late, so that a timely move at another process is stored first.
pub(super) const FLAG_GRACE: Duration = Duration::from_millis(500);
/// A house move that is still not made by then is taken over, as its process may be dead.
pub(super) const HOUSE_TAKEOVER: Duration = Duration::from_millis(1500);
/// With the grace, this leaves a flag time to be stored within its second.
pub(super) const ROUND_INTERVAL: Duration = Duration::from_millis(200);
