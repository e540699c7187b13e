//! The `minimax` player: a selective search that deepens, and an exhaustive one that follows it.

mod eval;
mod order;
mod proof;
mod score;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tune;
mod weights;

use std::cmp::Reverse;

use fastrand::Rng;

pub(super) use eval::Evaluation;
pub(super) use score::{STONE, in_stones, loss_in, win_in};
pub(crate) use tune::Tuner;

use super::game::Game;
use super::grid::Grid;
use super::players::largest_capture;
use super::position::{Move, Position};
use crate::search::{Budget, Stopped};
use proof::Goal;
use score::{INFINITY, Score, distance};
use search::{Search, Window};
use weights::{FITTED, Weights};

pub(super) const MAX_DEPTH: u8 = 64;

/// How many chains the root looks through for the largest capture, if it cannot list them all.
const MAX_SCOUTED_CHAINS: u32 = 4096;

/// The exhaustive search goes a ply deeper when that looks to cost under this part of all nodes,
const PROOF_SHARE: u64 = 16;
/// or, at the last depth that was asked for, under this many.
const LAST_PROOF_NODES: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings<'a> {
    pub evaluation: Evaluation,
    pub depth: u8,
    pub nodes: u64,
    /// How many moves to rank; at least 1.
    pub top: usize,
    pub table_megabytes: usize,
    pub weights: &'a Weights,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            evaluation: Evaluation::Full,
            depth: MAX_DEPTH,
            nodes: u64::MAX,
            top: 1,
            table_megabytes: 64,
            weights: &FITTED,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<S = u128> {
    pub played: Move<S>,
    pub score: Score,
}

/// What a player thinks of a position.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// Best first, and never empty.
    pub candidates: Vec<Candidate>,
    /// The best move, and the play expected after it.
    pub line: Vec<Move<u128>>,
    /// The last depth that was searched to its end.
    pub depth: u8,
    pub nodes: u64,
}

impl Analysis {
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }
}

/// Searches a game that has not ended.
pub(super) fn analyse(
    game: &Game,
    settings: &Settings,
    rng: &mut Rng,
    budget: &Budget,
) -> Analysis {
    // A long search has a large table, and giving that back takes time too.
    let budget = &budget.slice(budget.remaining().mul_f64(0.99));
    match game.grid().standard() {
        Some(grid) => Root::new(grid, game, settings, rng, budget).analyse(),
        None => Root::new(game.grid(), game, settings, rng, budget).analyse(),
    }
}

struct Root<'a, G: Grid> {
    search: Search<'a, G>,
    settings: &'a Settings<'a>,
    position: Position<G::Set>,
    /// The first `top` are ranked; the rest are in the order in which to try them.
    candidates: Vec<Candidate<G::Set>>,
    /// Whether `candidates` has every legal move.
    complete: bool,
    depth: u8,
    /// The plies that the exhaustive search has covered, and the nodes that it took.
    examined: u8,
    proof_nodes: u64,
}

impl<'a, G: Grid> Root<'a, G> {
    fn new(
        grid: G,
        game: &'a Game,
        settings: &'a Settings,
        rng: &mut Rng,
        budget: &'a Budget,
    ) -> Self {
        let mut search = Search::new(grid, game.rules(), settings, budget);
        let position = game.position().cast();
        let (mut moves, complete) = search.list(&position);
        if !complete {
            let mut scouted = 0..MAX_SCOUTED_CHAINS;
            let largest = largest_capture(game, rng, || scouted.next().is_none());
            moves.extend(largest.map(Move::cast).filter(|largest| !moves.contains(largest)));
        }
        rng.shuffle(&mut moves);
        let glance = |played| Candidate { played, score: -search.glance(&position.after(&played)) };
        let mut candidates: Vec<_> = moves.into_iter().map(glance).collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
        let mut root = Self {
            search,
            settings,
            position,
            candidates,
            complete,
            depth: 0,
            examined: 0,
            proof_nodes: 0,
        };
        root.withhold_unproved_loss();
        root
    }

    fn analyse(mut self) -> Analysis {
        let proved_line = self.deepen().unwrap_or_default();
        let line = proved_line.unwrap_or_else(|| self.expected_line());
        let widen = |found: &Candidate<G::Set>| Candidate {
            played: found.played.cast(),
            score: found.score,
        };
        Analysis {
            candidates: self.candidates.iter().take(self.settings.top).map(widen).collect(),
            line: line.into_iter().map(Move::cast).collect(),
            depth: self.depth,
            nodes: self.search.nodes(),
        }
    }

    /// Ends early, with the line of best play, once a forced result and its length are known.
    fn deepen(&mut self) -> Result<Option<Vec<Move<G::Set>>>, Stopped> {
        for depth in 1..=self.settings.depth {
            self.search.grow_table()?;
            self.iterate(depth)?;
            self.depth = depth;
            while self.should_examine() {
                if self.examine()? {
                    let Candidate { played, score } = self.candidates[0];
                    let (position, plies) = (&self.position, self.examined);
                    return self.search.proved_line(position, played, score > 0, plies).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// Ranks the moves at one depth. An iteration that is cut short still counts once it has
    /// searched the former leaders, since any move that has displaced them is better.
    fn iterate(&mut self, depth: u8) -> Result<(), Stopped> {
        let top = self.settings.top.min(self.candidates.len());
        let mut ranking = self.candidates.clone();
        let mut searched = 0;
        let finished = (0..ranking.len()).try_for_each(|index| {
            let to_beat = (index >= top).then(|| ranking[top - 1].score);
            let score = self.score(&ranking[index], depth, index, to_beat)?;
            if to_beat.is_none_or(|to_beat| score > to_beat) {
                ranking[index].score = score;
                let place = ranking[..index.min(top)].partition_point(|ahead| ahead.score >= score);
                ranking[place..=index].rotate_right(1);
            }
            searched += 1;
            Ok(())
        });
        // A loss holds only once every move has been tried, and a proved win is never given up.
        let (old, new) = (self.candidates[0].score, ranking[0].score);
        let usable = finished.is_ok() || (searched >= top && loss_in(new).is_none());
        if usable && (win_in(old).is_none() || new >= old) {
            self.candidates = ranking;
            self.withhold_unproved_loss();
        }
        finished
    }

    fn score(
        &mut self,
        candidate: &Candidate<G::Set>,
        depth: u8,
        index: usize,
        to_beat: Option<Score>,
    ) -> Result<Score, Stopped> {
        let window = Window { alpha: to_beat.unwrap_or(-INFINITY), beta: INFINITY };
        let tried = if to_beat.is_some() { index } else { 0 };
        self.search.root_move(&self.position, candidate.played, depth.into(), tried, window)
    }

    /// With moves left out, that all the listed ones lose proves nothing.
    fn withhold_unproved_loss(&mut self) {
        if !self.complete {
            for candidate in &mut self.candidates {
                candidate.score = score::short_of_a_loss(candidate.score);
            }
        }
    }

    /// The best move, then the moves that the table remembers.
    fn expected_line(&mut self) -> Vec<Move<G::Set>> {
        let best = self.candidates[0];
        let (mut line, mut position) = (vec![best.played], self.position.after(&best.played));
        while line.len() < distance(best.score).unwrap_or(self.depth).into()
            && let Some(next) = self.search.remembered_move(&position)
        {
            position = position.after(&next);
            line.push(next);
        }
        line
    }

    fn should_examine(&self) -> bool {
        let is_forced = distance(self.candidates[0].score).is_some_and(|plies| plies <= self.depth);
        let at_last_depth = self.depth == self.settings.depth;
        let allowance =
            self.search.nodes() / PROOF_SHARE + u64::from(at_last_depth) * LAST_PROOF_NODES;
        let likely_cost = self.proof_nodes * self.candidates.len() as u64;
        self.examined < self.depth && (is_forced || likely_cost <= allowance)
    }

    /// Whether a result is forced in one more ply than has been ruled out. Pruning can hide a
    /// win, or a quicker one, so only this search knows the quickest win and the slowest loss.
    fn examine(&mut self) -> Result<bool, Stopped> {
        self.search.grow_table()?;
        let (plies, nodes_before) = (self.examined + 1, self.search.nodes());
        let exact = if self.promote_first_to_reach(Goal::Win, plies)? {
            Some(score::win(plies))
        } else if !self.promote_first_to_reach(Goal::Survive, plies)? && self.complete {
            if plies > 1 {
                self.promote_first_to_reach(Goal::Survive, plies - 1)?;
            }
            Some(-score::win(plies))
        } else {
            None
        };
        self.examined = plies;
        self.proof_nodes += self.search.nodes() - nodes_before;
        if let Some(exact) = exact {
            self.candidates.iter_mut().for_each(|other| other.score = other.score.min(exact));
            self.candidates[0].score = exact;
        }
        Ok(exact.is_some())
    }

    /// The first move to reach a goal is better than those before it, so it takes their place.
    fn promote_first_to_reach(&mut self, goal: Goal, plies: u8) -> Result<bool, Stopped> {
        let moves = self.candidates.iter().map(|candidate| candidate.played);
        let found = self.search.first_to_reach(&self.position, moves, goal, plies)?;
        if let Some(index) = found {
            self.candidates[index].score = self.candidates[0].score;
            self.candidates[..=index].rotate_right(1);
        }
        Ok(found.is_some())
    }
}
