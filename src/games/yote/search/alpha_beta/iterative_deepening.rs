//! Iterative deepening: the root is searched one ply deeper each time, until a limit or a proof.
//!
//! There is thus always a move to give, and each iteration orders the moves for the next.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;

use super::exhaustive::Goal;
use super::move_ordering::MoveList;
use super::node::Window;
use super::searcher::{Halt, Searcher};
use super::settings::{MAX_DEPTH, Settings};
use crate::games::yote::rules::{BitMove, Game, Grid, Position};
use crate::games::yote::search::analysis::{Analysis, Candidate};
use crate::games::yote::search::greedy::largest_capture;
use crate::games::yote::search::score::{self, INFINITY, Score, distance, loss_in, win_in};
use crate::search::{Budget, with_helpers};

/// How many chains the root looks through for the largest capture, if it cannot list them all.
const MAX_SCOUTED_CHAINS: u32 = 4096;
/// The search's part of the time. A long search has a large table, and freeing that takes time too.
const TIME_SHARE: f64 = 0.99;

/// The exhaustive search goes a ply deeper when that looks to cost under this part of all nodes,
const PROOF_SHARE: u64 = 16;
/// or, at the last depth that was asked for, under this many.
const LAST_PROOF_NODES: u64 = 100_000;

/// A search that ends within this many nodes is not worth starting threads for.
const NODES_ALONE: u64 = 10_000;

/// What a search with a depth limit may spend on the exact length of a result in the tables.
const NODES_FOR_A_SHALLOW_PROOF: u64 = 1 << 20;

#[derive(Clone, Copy)]
struct RootMove<S> {
    played: BitMove<S>,
    score: Score,
}

/// Moves played in turn.
type Line<S> = Vec<BitMove<S>>;

/// Searches a game that has not ended.
pub(crate) fn analyse(
    game: &Game,
    settings: &Settings,
    rng: &mut Rng,
    budget: &Budget,
) -> Analysis {
    let budget = &budget.slice(budget.remaining().mul_f64(TIME_SHARE));
    match game.grid().standard() {
        Some(grid) => Root::new(grid, game, settings, rng, budget).analyse(),
        None => Root::new(game.grid(), game, settings, rng, budget).analyse(),
    }
}

pub(super) struct Root<'a, G: Grid> {
    game: &'a Game,
    search: Searcher<'a, G>,
    settings: &'a Settings<'a>,
    position: Position<G::Set>,
    /// The first `top` are ranked; the rest are in the order in which to try them.
    candidates: Vec<RootMove<G::Set>>,
    /// Whether `candidates` has every move that may be played.
    complete: bool,
    /// The position's listed moves, which is about what a further ply multiplies a proof by.
    breadth: u64,
    depth: u8,
    /// The plies that the exhaustive search has covered, and the nodes that it took.
    proof_plies: u8,
    proof_nodes: u64,
}

impl<'a, G: Grid> Root<'a, G> {
    pub fn new(
        grid: G,
        game: &'a Game,
        settings: &'a Settings,
        rng: &mut Rng,
        budget: &'a Budget,
    ) -> Self {
        let mut search = Searcher::new(grid, game.rules(), settings, budget);
        let position = game.position().cast();
        let MoveList { mut moves, mut complete } = search.list(&position);
        if !complete {
            let mut scouted = 0..MAX_SCOUTED_CHAINS;
            let largest = largest_capture(game, rng, || scouted.next().is_none());
            moves.extend(largest.map(BitMove::cast).filter(|largest| !moves.contains(largest)));
        }
        let breadth = moves.len() as u64;
        if let Some(only) = settings.only {
            moves = vec![only.bits.cast()];
            complete = true;
        }
        // The sort below is stable, so the seed decides between equal moves.
        rng.shuffle(&mut moves);
        let glance = |played| RootMove { played, score: -search.glance(&position.after(&played)) };
        let mut candidates: Vec<_> = moves.into_iter().map(glance).collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
        let mut root = Self {
            game,
            search,
            settings,
            position,
            candidates,
            complete,
            breadth,
            depth: 0,
            proof_plies: 0,
            proof_nodes: 0,
        };
        root.withhold_unproved_loss();
        root
    }

    pub fn analyse(mut self) -> Analysis {
        let mut stopped = None;
        let line = match self.deepen() {
            Ok(Some(proved)) => proved,
            Ok(None) | Err(Halt::NodeLimit) => self.expected_line(),
            Err(Halt::Budget(why)) => {
                stopped = Some(why);
                self.expected_line()
            }
        };
        let on_board = |played: BitMove<G::Set>| self.game.on_board(played.cast());
        let ranked = self.candidates.iter().take(self.settings.top);
        let candidates =
            ranked.map(|found| Candidate { played: on_board(found.played), score: found.score });
        Analysis {
            candidates: candidates.collect(),
            line: line.into_iter().map(on_board).collect(),
            depth: self.depth,
            nodes: self.search.nodes,
            stopped,
        }
    }

    /// Ends early, with the line of best play, once a forced result and its length are known.
    fn deepen(&mut self) -> Result<Option<Line<G::Set>>, Halt> {
        if self.is_in_the_tables() {
            return self.play_from_the_tables();
        }
        while self.depth < self.settings.depth {
            if let Some(proved) = self.next_iteration()? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    fn next_iteration(&mut self) -> Result<Option<Line<G::Set>>, Halt> {
        self.search.grow_table(self.search.nodes)?;
        if self.search.budget.threads() > 1 && self.search.nodes >= NODES_ALONE {
            self.iterate_with_helpers()?;
        } else {
            self.iterate(self.depth + 1)?;
        }
        self.depth += 1;
        while self.should_prove() {
            if self.prove_next_ply()? {
                return self.proved_line().map(Some);
            }
        }
        Ok(None)
    }

    fn proved_line(&mut self) -> Result<Line<G::Set>, Halt> {
        let RootMove { played, score } = self.candidates[0];
        self.search.proved_line(&self.position, played, score > 0, self.proof_plies)
    }

    fn is_in_the_tables(&mut self) -> bool {
        let Self { search, position, candidates, .. } = self;
        let mut afterwards = candidates.iter().map(|candidate| position.after(&candidate.played));
        search.look_up(position).is_some()
            && afterwards.all(|after| search.known_score(&after, 1).is_some())
    }

    /// The first glance has ranked the moves, so all that is left is to choose among draws, or to
    /// find a forced result's exact length.
    fn play_from_the_tables(&mut self) -> Result<Option<Line<G::Set>>, Halt> {
        self.depth = 1;
        let Self { search, position, candidates, .. } = self;
        if candidates[0].score == 0 {
            let draws = candidates.partition_point(|candidate| candidate.score == 0);
            let mut chances = |draw: &RootMove<_>| {
                // A move that there was no time to weigh goes last.
                search.budget.check().ok()?;
                Some(search.chances(&position.after(&draw.played)))
            };
            candidates[..draws].sort_by_cached_key(|draw| Reverse(chances(draw)));
            return Ok(None);
        }
        while !self.prove_next_ply()? {
            // A search that was asked to be shallow must not take all its time over a long proof.
            let is_shallow = self.settings.depth < MAX_DEPTH;
            if is_shallow && self.search.nodes >= NODES_FOR_A_SHALLOW_PROOF {
                return Ok(None);
            }
        }
        self.proved_line().map(Some)
    }

    /// Lazy SMP: the helpers search the same root, and help only by what they leave in the table.
    /// They last for one iteration, since the table can grow only while it is not shared.
    fn iterate_with_helpers(&mut self) -> Result<(), Halt> {
        let budget = self.search.budget;
        let threads = budget.threads() as u64;
        let nodes_each = (self.search.max_nodes - self.search.nodes) / threads;
        let lent = nodes_each * (threads - 1);
        self.search.max_nodes -= lent;

        let race = budget.race();
        let helpers: Vec<_> =
            (1..threads).map(|number| self.helper(number, nodes_each, &race)).collect();
        let (outcome, nodes) = with_helpers(&race, helpers, Root::help, || {
            let outcome = self.iterate(self.depth + 1);
            race.end_race();
            outcome
        });
        self.search.max_nodes += lent;
        self.search.nodes += nodes.into_iter().sum::<u64>();
        outcome
    }

    fn helper<'b>(&self, number: u64, nodes: u64, budget: &'b Budget) -> Root<'b, G>
    where
        'a: 'b,
    {
        let mut search = Searcher::new(self.search.grid, self.search.rules, self.settings, budget);
        search.table = Arc::clone(&self.search.table);
        search.max_nodes = nodes;
        // Every other helper keeps a ply ahead, so that the threads do not all do the same.
        let depth = self.depth + (number % 2) as u8;
        Root { search, candidates: self.candidates.clone(), depth, ..*self }
    }

    /// Gives the nodes that it searched.
    fn help(mut self) -> u64 {
        while self.depth < self.settings.depth && self.iterate(self.depth + 1).is_ok() {
            self.depth += 1;
        }
        self.search.nodes
    }

    /// Ranks the moves at one depth. An iteration that is cut short still counts once it has
    /// searched the former leaders, since any move that has displaced them is better.
    fn iterate(&mut self, depth: u8) -> Result<(), Halt> {
        let top = self.settings.top.min(self.candidates.len());
        let mut ranking = self.candidates.clone();
        let mut searched = 0;
        let mut finished = Ok(());
        for index in 0..ranking.len() {
            finished = self.rank(&mut ranking, index, top, depth);
            if finished.is_err() {
                break;
            }
            searched += 1;
        }
        // A loss holds only once every move has been tried, and a proved win is never given up.
        let old = self.candidates[0].score;
        let new = ranking[0].score;
        let usable = finished.is_ok() || (searched >= top && loss_in(new).is_none());
        if usable && (win_in(old).is_none() || new >= old) {
            self.candidates = ranking;
            self.withhold_unproved_loss();
        }
        finished
    }

    /// Searches the move at `index`, and gives it its place if it belongs among the first `top`.
    fn rank(
        &mut self,
        ranking: &mut [RootMove<G::Set>],
        index: usize,
        top: usize,
        depth: u8,
    ) -> Result<(), Halt> {
        // The first `top` moves need exact scores. A later one need only be compared with the last
        // of those.
        let is_leader = index < top;
        let alpha = if is_leader { -INFINITY } else { ranking[top - 1].score };
        let tried = if is_leader { 0 } else { index };
        let window = Window { alpha, beta: INFINITY };
        let played = ranking[index].played;
        let score = self.search.root_move(&self.position, played, depth.into(), tried, window)?;
        if is_leader || score > alpha {
            ranking[index].score = score;
            let place = ranking[..index.min(top)].partition_point(|ahead| ahead.score >= score);
            ranking[place..=index].rotate_right(1);
        }
        Ok(())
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
    fn expected_line(&mut self) -> Line<G::Set> {
        let best = self.candidates[0];
        let mut line = vec![best.played];
        let mut position = self.position.after(&best.played);
        while line.len() < distance(best.score).unwrap_or(self.depth).into()
            && let Some(next) = self.search.remembered_move(&position)
        {
            position = position.after(&next);
            line.push(next);
        }
        line
    }

    fn should_prove(&self) -> bool {
        let is_forced = distance(self.candidates[0].score).is_some_and(|plies| plies <= self.depth);
        let at_last_depth = self.depth == self.settings.depth;
        let allowance =
            self.search.nodes / PROOF_SHARE + u64::from(at_last_depth) * LAST_PROOF_NODES;
        let likely_cost = self.proof_nodes * self.breadth;
        self.proof_plies < self.depth && (is_forced || likely_cost <= allowance)
    }

    /// Whether a result is forced in one more ply than has been ruled out. Pruning can hide a
    /// win, or a quicker one, so only this search knows the quickest win and the slowest loss.
    fn prove_next_ply(&mut self) -> Result<bool, Halt> {
        self.search.grow_table(self.search.nodes)?;
        let plies = self.proof_plies + 1;
        let nodes_before = self.search.nodes;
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
        self.proof_plies = plies;
        self.proof_nodes += self.search.nodes - nodes_before;
        if let Some(exact) = exact {
            for other in &mut self.candidates {
                other.score = other.score.min(exact);
            }
            self.candidates[0].score = exact;
        }
        Ok(exact.is_some())
    }

    /// The first move to reach a goal is better than those before it, so it takes their place.
    fn promote_first_to_reach(&mut self, goal: Goal, plies: u8) -> Result<bool, Halt> {
        let moves = self.candidates.iter().map(|candidate| candidate.played);
        let found = self.search.first_to_reach(&self.position, moves, goal, plies)?;
        if let Some(index) = found {
            self.candidates[index].score = self.candidates[0].score;
            self.candidates[..=index].rotate_right(1);
        }
        Ok(found.is_some())
    }
}
