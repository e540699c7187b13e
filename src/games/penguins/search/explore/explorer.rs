//! Playing turns on whole sets of states, until none is new.
//!
//! Each thread has a shard: the states in which the first penguin stands on certain cells. Only
//! that penguin's own phases can take a state out of its shard, so the threads meet only there.

use std::mem::take;

use parking_lot::Mutex;

use super::census::Census;
use super::packing::Spots;
use super::parcel::Parcel;
use super::phases::Phase;
use super::shard::Shard;
use crate::games::penguins::rules::{Rules, State};
use crate::search::{Budget, Stopped, free_in_background, share_out};

/// Is told the nodes visited and the turns finished.
type Reporter<'a> = dyn Fn(u64, &Census) + Sync + 'a;

/// Counts the states that games can reach, within `max_turns` if that is given.
///
/// If the budget ends first, the census has the turns that were finished.
pub fn explore(rules: &Rules, max_turns: Option<usize>, budget: &Budget) -> Census {
    explore_reporting(rules, max_turns, budget, &|_, _| ())
}

pub(crate) fn explore_reporting(
    rules: &Rules,
    max_turns: Option<usize>,
    budget: &Budget,
    report: &Reporter,
) -> Census {
    let mut explorer = match Explorer::new(rules, &State::start(rules), budget) {
        Ok(explorer) => explorer,
        Err(stopped) => return Census { stopped: Some(stopped), ..Census::EMPTY },
    };
    while !explorer.census.complete && max_turns != Some(explorer.census.by_turn.len()) {
        if let Err(stopped) = explorer.play_turn(report) {
            let census = Census { stopped: Some(stopped), ..explorer.census.clone() };
            free_in_background(explorer);
            return census;
        }
    }
    explorer.census
}

struct Explorer {
    rules: Rules,
    budget: Budget,
    shards: Vec<Mutex<Shard>>,
    /// For each shard, what the others have sent it.
    mail: Vec<Mutex<Vec<Parcel>>>,
    census: Census,
}

impl Explorer {
    fn new(rules: &Rules, start: &State, budget: &Budget) -> Result<Self, Stopped> {
        // A shard that fails ends the whole search, so the others need not finish their phase.
        let budget = budget.race();
        let count = budget.threads().min(usize::from(rules.board.side).pow(2));
        let shards = (0..count).map(|_| Shard::new(rules, count, &budget).map(Mutex::new));
        let explorer = Self {
            rules: *rules,
            shards: shards.collect::<Result<_, _>>()?,
            budget,
            mail: (0..count).map(|_| Mutex::default()).collect(),
            census: Census::EMPTY,
        };
        let owner = explorer.owner(Spots::of(start.penguins));
        explorer.shards[owner].lock().start_from(rules, start)?;
        Ok(explorer)
    }

    fn owner(&self, spots: Spots) -> usize {
        spots.owner(self.rules.board.side.into(), self.shards.len())
    }

    fn play_turn(&mut self, report: &Reporter) -> Result<(), Stopped> {
        let walk = Phase::Walk { first_turn: self.census.by_turn.is_empty() };
        let phases = [walk, Phase::Collide, Phase::Throw, Phase::CleanUp].into_iter();
        let steps: Vec<_> =
            phases.flat_map(|phase| self.rules.seats().map(move |seat| (phase, seat))).collect();
        for stretch in steps.split_inclusive(|&(phase, seat)| seat == 0 && phase != Phase::Throw) {
            self.on_each_shard(report, |number, shard, report| {
                stretch
                    .iter()
                    .try_for_each(|&(phase, seat)| shard.play_phase(phase, seat, report))?;
                let destination = |spots| Some(self.owner(spots)).filter(|&owner| owner != number);
                for (owner, parcel) in shard.send(destination)? {
                    self.mail[owner].lock().push(parcel);
                }
                Ok(())
            })?;
            self.on_each_shard(report, |number, shard, _| {
                let parcels = take(&mut *self.mail[number].lock());
                parcels.into_iter().try_for_each(|parcel| shard.receive(parcel))
            })?;
        }
        let new = self.on_each_shard(report, |_, shard, report| shard.end_turn(report))?;
        let new: u128 = new.into_iter().sum();
        if new > 0 {
            self.census.by_turn.push(self.census.states() + new);
        }
        self.census.complete = self.shards.iter().all(|shard| !shard.lock().has_states_to_play());
        Ok(())
    }

    /// `work` gets a shard's number, the shard, and a way to report that shard's work.
    fn on_each_shard<T: Send>(
        &self,
        report: &Reporter,
        work: impl Fn(usize, &mut Shard, &dyn Fn(u64)) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let elsewhere: u64 = self.shards[1..].iter().map(|shard| shard.lock().work()).sum();
        share_out(self.shards.len(), &self.budget, |number| {
            // One shard speaks for all, so that the count never goes back.
            let report = |own| {
                if number == 0 {
                    report(elsewhere + own, &self.census)
                }
            };
            work(number, &mut self.shards[number].lock(), &report)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rustc_hash::FxHashSet;

    use super::*;
    use crate::games::penguins::rules::Variant::{Original, Repaired};
    use crate::games::penguins::search::successors::successors;

    fn census(rules: &Rules, max_turns: Option<usize>) -> Census {
        explore(rules, max_turns, &Budget::new(Duration::MAX))
    }

    fn finished(mut explorer: Explorer) -> Explorer {
        while !explorer.census.complete {
            explorer.play_turn(&|_, _| ()).unwrap();
        }
        explorer
    }

    /// The running totals, from a list of every state that the simulator's turn leads to.
    fn listed(rules: &Rules, turns: usize) -> Vec<u128> {
        let mut seen = FxHashSet::default();
        let mut frontier = vec![State::start(rules)];
        let play = |turn| {
            for state in std::mem::take(&mut frontier) {
                for (_, mut next) in successors(rules, state, turn == 0) {
                    next.penguins
                        .iter_mut()
                        .for_each(|penguin| penguin.health = penguin.health.max(0));
                    if seen.insert(next) && next.is_playing(rules) {
                        frontier.push(next);
                    }
                }
            }
            seen.len() as u128
        };
        (0..turns).map(play).collect()
    }

    #[test]
    fn the_counts_match_a_plain_listing() {
        let cases = [(3, 2, 3), (5, 2, 2), (3, 3, 1), (3, 4, 1), (5, 4, 1), (7, 3, 1), (9, 2, 1)];
        for (board, penguins, turns) in cases {
            for variant in [Original, Repaired] {
                let rules = Rules::of(board, penguins, variant);
                assert_eq!(census(&rules, Some(turns)).by_turn, listed(&rules, turns), "{rules:?}");
            }
        }
    }

    #[test]
    fn a_whole_short_game_matches_a_plain_listing() {
        let rules = Rules { points_to_win: 1, tie_limit: 0, ..Rules::of(3, 2, Original) };
        let Census { mut by_turn, complete, .. } = census(&rules, None);
        by_turn.extend(by_turn.last().copied());
        assert!(complete);
        assert_eq!(by_turn, listed(&rules, by_turn.len()));
    }

    #[test]
    fn the_known_totals_are_reached() {
        assert_eq!(census(&Rules::of(3, 2, Original), None).states(), 583_808);
        assert_eq!(census(&Rules::of(3, 2, Repaired), None).states(), 519_136);
        let three = census(&Rules::of(3, 3, Original), Some(2));
        assert_eq!(three, Census { by_turn: vec![492, 1_228_443], ..Census::EMPTY });
    }

    #[test]
    fn threads_change_no_count() {
        for (board, penguins, turns, threads) in [(3, 2, 99, 2), (3, 3, 2, 3), (5, 2, 4, 64)] {
            let rules = Rules::of(board, penguins, Repaired);
            let budget = Budget::new(Duration::MAX).with_threads(threads);
            assert_eq!(explore(&rules, Some(turns), &budget), census(&rules, Some(turns)));
        }
    }

    #[test]
    fn the_highest_scores_count_as_low_ones_do() {
        let from = |points| {
            let limit = points + 2;
            let rules =
                Rules { points_to_win: limit, tie_limit: limit, ..Rules::of(3, 2, Repaired) };
            let start = State { points: [points; 4], ..State::start(&rules) };
            finished(Explorer::new(&rules, &start, &Budget::new(Duration::MAX)).unwrap()).census
        };
        assert_eq!(from(58), from(0));
    }

    #[test]
    fn collecting_garbage_changes_no_count() {
        let rules = Rules::of(3, 2, Original);
        let budget = Budget::new(Duration::MAX);
        let roomy = Explorer::new(&rules, &State::start(&rules), &budget).unwrap();
        roomy.shards[0].lock().affordable_bytes = 0;
        let explorer = finished(roomy);
        assert!(explorer.shards[0].lock().live_bytes > 0);
        assert_eq!(explorer.census, census(&rules, None));
    }

    #[test]
    fn a_limit_leaves_the_turns_that_were_finished() {
        let rules = Rules::of(3, 4, Original);
        let first_turn = |why| Census { by_turn: vec![6738], complete: false, stopped: Some(why) };
        let cramped = Budget::with_megabytes(Duration::MAX, 4);
        assert_eq!(explore(&rules, None, &cramped), first_turn(Stopped::Memory));

        let budget = Budget::new(Duration::MAX);
        let stop_after_one = |_, census: &Census| {
            if !census.by_turn.is_empty() {
                budget.stop();
            }
        };
        let cancelled = explore_reporting(&rules, None, &budget, &stop_after_one);
        assert_eq!(cancelled, first_turn(Stopped::Cancelled));
    }
}
