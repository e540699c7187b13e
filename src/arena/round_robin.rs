//! Which game a tournament's entrant plays next.
//!
//! There are no rounds: whoever asks is paired with whoever waits. A player learns their side on
//! asking, so one who waits has chosen it before knowing the opponent. That cannot deadlock. Each
//! waits on a side on which they have a game left, so in a ring of players who wait for each other,
//! the last to come would have joined the one who waits for them.

use std::collections::HashMap;

use crate::games::{Bout, Level, Side};
use crate::store::PairingRow;

/// A waiting game: its one player, and their side.
pub(super) type Host<'a> = (&'a str, Side);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Next<'a> {
    /// The waiting game at this index.
    Join(usize),
    PlayHouse(Side, &'a str),
    Wait(Side),
    /// Each game that is left has a waiting game of the player's already.
    AllAskedFor,
    NoneLeft,
}

pub(super) struct RoundRobin<'a> {
    entrants: &'a [String],
    /// The games of a pair on each choice of sides.
    each_way: i64,
    begun: HashMap<[&'a str; 2], i64>,
}

/// The two names in the order that they move.
pub(super) fn seated<T>(player: T, side: Side, opponent: T) -> [T; 2] {
    if side == Bout::SIDES[0] { [player, opponent] } else { [opponent, player] }
}

impl<'a> RoundRobin<'a> {
    /// `pairings` need only be those of the players who will be asked about.
    pub fn new(entrants: &'a [String], games_per_pair: i64, pairings: &'a [PairingRow]) -> Self {
        let count = |row: &'a PairingRow| ([&*row.first_player, &*row.second_player], row.begun);
        Self { entrants, each_way: games_per_pair / 2, begun: pairings.iter().map(count).collect() }
    }

    /// `waiting` has the oldest first.
    pub fn next_for(&self, player: &'a str, waiting: &[Host<'a>]) -> Next<'a> {
        let suits = |&(host, side): &Host<'a>| self.left(seated(host, side, player)) > 0;
        if let Some(index) = waiting.iter().position(suits) {
            return Next::Join(index);
        }
        if let Some((side, level)) = self.against_house(player) {
            return Next::PlayHouse(side, level);
        }

        let [first, second] = Bout::SIDES.map(|side| {
            let opponents = self.entrants.iter();
            let left: i64 = opponents.map(|other| self.left(seated(player, side, other))).sum();
            let asked_for = waiting.iter().filter(|&&host| host == (player, side)).count();
            (left - asked_for as i64, side)
        });
        // Absent entrants count on both sides alike, so the side with more has one who is present.
        match if second.0 > first.0 { second } else { first } {
            (1.., side) => Next::Wait(side),
            _ if waiting.iter().any(|&(host, _)| host == player) => Next::AllAskedFor,
            _ => Next::NoneLeft,
        }
    }

    /// Two house levels that have a game left, in the order that they move.
    pub fn next_between_levels(&self) -> Option<[&'a str; 2]> {
        let pairs =
            self.levels().flat_map(|first| self.levels().map(move |second| [first, second]));
        self.furthest_behind(pairs, |&pair| pair)
    }

    fn against_house(&self, player: &'a str) -> Option<(Side, &'a str)> {
        let games = self.levels().flat_map(|level| Bout::SIDES.map(|side| (side, level)));
        self.furthest_behind(games, |&(side, level)| seated(player, side, level))
    }

    /// Taking that one keeps the pairings level, should the tournament be closed early.
    fn furthest_behind<T>(
        &self,
        games: impl Iterator<Item = T>,
        pairing: impl Fn(&T) -> [&'a str; 2],
    ) -> Option<T> {
        let open = games.filter(|game| self.left(pairing(game)) > 0);
        open.min_by_key(|game| -self.left(pairing(game)))
    }

    fn levels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.entrants.iter().map(String::as_str).filter(|name| Level::named(name).is_some())
    }

    fn left(&self, pairing: [&'a str; 2]) -> i64 {
        if pairing[0] == pairing[1] {
            return 0;
        }
        self.each_way - self.begun.get(&pairing).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The `present` ask in a random order, each for up to `at_once` games, until none can.
    /// Gives the games that are then left among them, and the waiting ones.
    fn play_out(
        entrants: &[String],
        present: usize,
        at_once: usize,
        rng: &mut Rng,
    ) -> (i64, usize) {
        let mut robin = RoundRobin::new(entrants, 2 * rng.i64(1..=3), &[]);
        let mut waiting: Vec<Host> = Vec::new();
        let mut players: Vec<&str> = entrants[..present].iter().map(String::as_str).collect();
        loop {
            rng.shuffle(&mut players);
            let may_ask =
                |player: &&&str| waiting.iter().filter(|host| host.0 == **player).count() < at_once;
            let mut asked =
                players.iter().filter(may_ask).map(|&one| (one, robin.next_for(one, &waiting)));
            let pairing =
                match asked.find(|(_, next)| !matches!(next, Next::AllAskedFor | Next::NoneLeft)) {
                    Some((player, Next::Join(index))) => {
                        let (host, side) = waiting.remove(index);
                        seated(host, side, player)
                    }
                    Some((player, Next::PlayHouse(side, level))) => seated(player, side, level),
                    Some((player, Next::Wait(side))) => {
                        waiting.push((player, side));
                        continue;
                    }
                    _ => break,
                };
            assert!(robin.left(pairing) > 0, "{pairing:?} is played too often");
            *robin.begun.entry(pairing).or_default() += 1;
        }
        let pairs = players.iter().flat_map(|&one| players.iter().map(move |&other| [one, other]));
        (pairs.map(|pair| robin.left(pair)).sum(), waiting.len())
    }

    #[test]
    fn in_any_order_of_asking_every_game_is_played_once_and_nobody_is_left_waiting() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..500 {
            let guests = rng.usize(2..=7);
            let names = (0..guests).map(|number| format!("bot {number}"));
            let entrants: Vec<_> = names.chain(["level-1".to_owned()]).collect();
            assert_eq!(play_out(&entrants, guests, rng.usize(1..=3), &mut rng), (0, 0));
        }
    }

    #[test]
    fn entrants_who_never_come_do_not_keep_the_others_from_their_games() {
        let mut rng = Rng::with_seed(2);
        let entrants: Vec<_> = (0..8).map(|number| format!("bot {number}")).collect();
        for _ in 0..500 {
            assert_eq!(play_out(&entrants, rng.usize(2..=7), 1, &mut rng).0, 0);
        }
    }
}
