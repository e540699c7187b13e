//! The moves of the nodes being searched, on one stack, and the order in which to try them.

use std::ops::Range;

use super::super::grid::{Bits, Grid};
use super::super::moves::{GO_ON, Moves, stop_if};
use super::super::position::{Move, Position};
use super::table::Hint;

pub(super) const MAX_PLY: u8 = 100;
/// A node lists up to this many chains, and shares this many choices of bonus among them.
const MAX_CHAINS: usize = 128;
const MAX_CAPTURES: usize = 1024;
/// With a drop and four steps to each cell.
const MAX_MOVES: usize = MAX_CAPTURES + MAX_CHAINS + 5 * 128;
const MAX_HISTORY: i32 = 1 << 13;

/// What a move does, least promising first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    /// Leaves the opponent a jump.
    Exposed,
    Calm,
    /// Threatens a jump, and allows none.
    Threat,
    Capture,
}

impl Class {
    #[inline(always)]
    pub fn of<G: Grid>(grid: G, played: &Move<G::Set>, after: &Position<G::Set>) -> Self {
        if played.is_capture() {
            Self::Capture
        } else if after.prey(grid).any() {
            Self::Exposed
        } else if after.threatened(grid).any() {
            Self::Threat
        } else {
            Self::Calm
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Listed<S> {
    pub played: Move<S>,
    pub class: Class,
    priority: i32,
}

/// A node's part of the stack.
pub(super) struct Frame {
    base: usize,
    untried: Range<usize>,
    /// Whether no capture was left out for want of room.
    pub complete: bool,
}

impl Frame {
    pub fn untried(&self) -> usize {
        self.untried.len()
    }
}

pub(super) struct MoveStack<S> {
    listed: Vec<Listed<S>>,
    chains: Vec<Move<S>>,
    /// For each side, how often a drop or step has cut a search off.
    history: [[i16; 5 * 128]; 2],
    /// For each ply, the drop or step that last did so.
    killers: [Hint; MAX_PLY as usize],
}

impl<S: Bits> MoveStack<S> {
    pub fn new() -> Self {
        Self {
            listed: Vec::with_capacity(MAX_MOVES * usize::from(MAX_PLY)),
            chains: Vec::with_capacity(MAX_CHAINS + 1),
            history: [[0; 5 * 128]; 2],
            killers: [Hint::default(); MAX_PLY as usize],
        }
    }

    #[inline(always)]
    pub fn open(&self) -> Frame {
        let base = self.listed.len();
        Frame { base, untried: base..base, complete: true }
    }

    #[inline(always)]
    pub fn close(&mut self, frame: &Frame) {
        self.listed.truncate(frame.base);
    }

    /// Adds the captures: larger ones first, then those that allow no reply and threaten more.
    pub fn add_captures<G: Grid<Set = S>>(
        &mut self,
        frame: &mut Frame,
        moves: Moves<G>,
        hint: Hint,
    ) {
        let Moves { grid, position, .. } = moves;
        self.chains.clear();
        let flow = moves.chains(|chain| {
            self.chains.push(chain);
            stop_if(self.chains.len() == MAX_CHAINS)
        });
        frame.complete = flow.is_continue();
        let rank = |played: Move<S>| {
            let after = position.after(&played);
            let priority = (1 << 20)
                + 64 * (2 * i32::from(played.stones_taken())
                    - 3 * i32::from(after.prey(grid).any()))
                + 16 * after.threatened(grid).count().min(3) as i32
                + (i32::from(Hint::of(&played) == hint) << 24);
            Listed { played, class: Class::Capture, priority }
        };
        for &chain in &self.chains {
            let full = self.listed.len() + MAX_CAPTURES / self.chains.len();
            let flow = moves.bonuses(chain, |played| {
                stop_if(self.listed.len() == full)?;
                self.listed.push(rank(played));
                GO_ON
            });
            if flow.is_break() {
                frame.complete = false;
                self.listed.extend(defensive_bonuses(moves, chain).map(rank));
            }
        }
        frame.untried.end = self.listed.len();
    }

    /// Adds the drops and steps of at least the class `worst`.
    pub fn add_plain<G: Grid<Set = S>>(
        &mut self,
        frame: &mut Frame,
        moves: Moves<G>,
        worst: Class,
        hint: Hint,
        ply: u8,
    ) {
        let (history, killer) =
            (&self.history[usize::from(ply % 2)], self.killers[usize::from(ply)]);
        let _ = moves.plain(|played| {
            let class = Class::of(moves.grid, &played, &moves.position.after(&played));
            if class >= worst {
                let own = Hint::of(&played);
                let priority = i32::from(history[history_slot(&played)])
                    + match class {
                        _ if own == hint => 1 << 24,
                        Class::Exposed => -4 * MAX_HISTORY,
                        _ if own == killer => 4 * MAX_HISTORY,
                        Class::Threat => MAX_HISTORY / 2,
                        _ => 0,
                    };
                self.listed.push(Listed { played, class, priority });
            }
            GO_ON
        });
        frame.untried.end = self.listed.len();
    }

    /// The most promising untried move. Most nodes need only one or two, so nothing is sorted.
    #[inline(always)]
    pub fn next(&mut self, frame: &mut Frame) -> Option<Listed<S>> {
        let untried = &mut self.listed[frame.untried.clone()];
        let (best, _) = untried.iter().enumerate().max_by_key(|(_, listed)| listed.priority)?;
        untried.swap(0, best);
        frame.untried.start += 1;
        Some(untried[0])
    }

    /// Every move of a frame, in no order.
    pub fn moves(&self, frame: &Frame) -> impl Iterator<Item = Move<S>> {
        self.listed[frame.base..frame.untried.end].iter().map(|listed| listed.played)
    }

    /// Learns that the move last taken from `frame` cut the search off, and those before did not.
    pub fn reward_last(&mut self, frame: &Frame, depth: i32, ply: u8) {
        let tried = &self.listed[frame.base..frame.untried.start];
        let Some((best, others)) = tried.split_last() else { return };
        if best.class == Class::Capture {
            return;
        }
        self.killers[usize::from(ply)] = Hint::of(&best.played);
        let history = &mut self.history[usize::from(ply % 2)];
        let mut nudge = |listed: &Listed<S>, by: i32| {
            let slot = &mut history[history_slot(&listed.played)];
            *slot += (by - i32::from(*slot) * by.abs() / MAX_HISTORY) as i16;
        };
        let step = (32 * depth * depth).min(MAX_HISTORY / 4);
        nudge(best, step);
        for other in others.iter().filter(|other| other.class != Class::Capture) {
            nudge(other, -step);
        }
    }
}

#[inline(always)]
fn history_slot<S>(played: &Move<S>) -> usize {
    let way = played.from.map_or(0, |from| {
        1 + usize::from(from < played.to) + 2 * usize::from(from.abs_diff(played.to) == 1)
    });
    5 * usize::from(played.to) + way
}

/// Where the choices of bonus are too many to list, the one that removes attackers first.
fn defensive_bonuses<G: Grid>(moves: Moves<G>, chain: Move<G::Set>) -> Option<Move<G::Set>> {
    let mut partial = chain;
    while partial.bonuses < *moves.bonus_counts(chain.jumps).end() {
        let replies = Moves { position: &moves.position.after(&partial), ..moves };
        let Some(attacker) = replies.all_jumpers().pop() else { break };
        partial = partial.removing(attacker);
    }
    let mut completed = None;
    let _ = moves.bonuses(partial, |played| {
        completed = Some(played);
        stop_if(true)
    });
    completed.filter(|_| partial != chain)
}
