//! Playing turns on whole sets of states, until none is new.

use std::collections::BTreeMap;

use super::census::Census;
use super::diagram::{Diagram, Roots};
use super::given;
use super::level::{EMPTY, Set};
use super::packing::{Layout, Spots};
use super::phases::{Phase, Phases};
use crate::games::penguins::rules::{Rules, State};
use crate::search::{Budget, HighWater, MEGABYTE, Stopped, free_in_background};

/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_ENTRY: usize = 32;
/// A smaller diagram is not worth collecting the garbage of, unless memory is short.
const SMALL: usize = 32 * MEGABYTE;

/// Is told the nodes visited and the turns finished.
type Reporter<'a> = dyn Fn(u64, &Census) + 'a;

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

type States = BTreeMap<Spots, Set>;

#[derive(Default)]
struct Sets {
    /// Every state met at the end of a turn.
    seen: States,
    /// The states that the present phase has yet to take, and those that it has given.
    before: States,
    after: States,
    /// The kits and points of every game that has ended.
    ended: Set,
}

impl Roots for Sets {
    fn sets(&mut self) -> impl Iterator<Item = &mut Set> {
        let maps = [&mut self.seen, &mut self.before, &mut self.after];
        maps.into_iter().flat_map(States::values_mut).chain([&mut self.ended])
    }
}

struct Explorer {
    rules: Rules,
    budget: Budget,
    phases: Phases,
    diagram: Diagram,
    sets: Sets,
    census: Census,
    /// The diagram's size when its garbage was last collected.
    live_bytes: usize,
    /// The size that it can be expected to reach, with its tables, within the budget.
    affordable_bytes: usize,
    maps_memory: HighWater,
}

impl Explorer {
    fn new(rules: &Rules, start: &State, budget: &Budget) -> Result<Self, Stopped> {
        let layout = Layout { penguins: rules.penguins };
        let mut diagram = Diagram::new(layout.levels(), budget)?;
        let first = (Spots::of(start.penguins), given::only(start, layout, &mut diagram)?);
        let ended = given::ended(rules, layout, &mut diagram)?;
        Ok(Self {
            rules: *rules,
            budget: budget.clone(),
            phases: Phases::new(*rules, layout),
            diagram,
            sets: Sets { before: States::from([first]), ended, ..Sets::default() },
            census: Census::EMPTY,
            live_bytes: 0,
            affordable_bytes: budget.free_memory() / 3,
            maps_memory: HighWater::new(budget),
        })
    }

    fn play_turn(&mut self, report: &Reporter) -> Result<(), Stopped> {
        let walk = Phase::Walk { first_turn: self.census.by_turn.is_empty() };
        for phase in [walk, Phase::Collide, Phase::Throw, Phase::CleanUp] {
            for seat in self.rules.seats() {
                self.for_each_set(report, |this, spots, set| this.play(phase, seat, spots, set))?;
            }
        }
        let mut new = 0;
        self.for_each_set(report, |this, spots, set| {
            new += u128::from(this.record(spots, set)?);
            Ok(())
        })?;
        if new > 0 {
            self.census.by_turn.push(self.census.states() + new);
        }
        self.census.complete = self.sets.before.is_empty();
        Ok(())
    }

    /// Empties `before` through `visit`, and puts in its place what that added to `after`.
    fn for_each_set(
        &mut self,
        report: &Reporter,
        mut visit: impl FnMut(&mut Self, Spots, Set) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        while let Some((spots, set)) = self.sets.before.pop_first() {
            visit(self, spots, set)?;
            self.keep_within_limits()?;
            report(self.diagram.work(), &self.census);
        }
        std::mem::swap(&mut self.sets.before, &mut self.sets.after);
        Ok(())
    }

    fn play(&mut self, phase: Phase, seat: usize, spots: Spots, set: Set) -> Result<(), Stopped> {
        for (spots, event) in self.phases.outcomes(phase, seat, spots) {
            let image = self.diagram.image(set, event, &self.phases.events)?;
            if image != EMPTY {
                let merged = self.sets.after.entry(spots).or_default();
                *merged = self.diagram.union(*merged, image)?;
            }
        }
        Ok(())
    }

    /// Counts the states not seen before. If there are any, the next turn is played from all
    /// that have been seen on these spots, since the whole makes a smaller diagram than the part.
    fn record(&mut self, spots: Spots, reached: Set) -> Result<u64, Stopped> {
        let seen = self.sets.seen.entry(spots).or_default();
        let known = *seen;
        *seen = self.diagram.union(known, reached)?;
        if *seen == known {
            return Ok(0);
        }
        let playing = self.diagram.minus(*seen, self.sets.ended)?;
        if playing != EMPTY {
            self.sets.after.insert(spots, playing);
        }
        Ok(self.diagram.count(*seen)? - self.diagram.count(known)?)
    }

    fn keep_within_limits(&mut self) -> Result<(), Stopped> {
        self.budget.check()?;
        let Sets { seen, before, after, .. } = &self.sets;
        let entries = seen.len() + before.len() + after.len();
        self.maps_memory.cover(entries * BYTES_PER_ENTRY)?;
        let roomy = SMALL.max(3 * self.live_bytes).min(self.affordable_bytes);
        if self.diagram.bytes() > roomy.max(self.live_bytes + self.live_bytes / 4) {
            self.diagram.collect_garbage(&mut self.sets)?;
            self.live_bytes = self.diagram.bytes();
        }
        Ok(())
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
        let explorer = finished(Explorer { affordable_bytes: 0, ..roomy });
        assert!(explorer.live_bytes > 0);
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
