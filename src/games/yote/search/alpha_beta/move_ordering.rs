//! Move ordering. Alpha-beta is fastest when the best move comes first, so a node tries the
//! transposition table's move, then captures, then the killer move, then the rest by their class
//! and the history heuristic. Moves are generated in stages, on one stack for all nodes.

use super::transposition_table::MoveTag;
use crate::games::yote::rules::{
    BitMove, Bits, GO_ON, Grid, MoveGenerator, Position, STOP, stop_if,
};

pub(super) const MAX_PLY: u8 = 100;
/// A node lists up to this many chains, and shares this many choices of bonus among them.
const MAX_CHAINS: usize = 128;
const MAX_CAPTURES: usize = 1024;
/// A drop and four steps can end on each cell.
const WAYS_TO_A_CELL: usize = 5;
const MAX_PLAIN_MOVES: usize = WAYS_TO_A_CELL * 128;
const MAX_MOVES: usize = MAX_CAPTURES + MAX_CHAINS + MAX_PLAIN_MOVES;
const MAX_HISTORY: i32 = 1 << 13;

/// A move's rank is its priority, above this many bits that hold its place in its frame.
const PLACE_BITS: u32 = 11;
const _: () = assert!(MAX_MOVES <= 1 << PLACE_BITS);
const TRIED: i32 = -1;

// Priorities, highest first. A capture adds its merit, and a drop or step its history.
const HINTED: i32 = 1 << 19;
const CAPTURE: i32 = 1 << 18;
const KILLER: i32 = 8 * MAX_HISTORY;
const THREAT: i32 = CALM + MAX_HISTORY / 2;
const CALM: i32 = 4 * MAX_HISTORY;
const EXPOSED: i32 = MAX_HISTORY;

/// What a move does, least promising first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveClass {
    /// Leaves the opponent a jump.
    Exposed,
    Calm,
    /// Threatens a jump, and allows none.
    Threat,
    Capture,
}

impl MoveClass {
    #[inline(always)]
    pub fn of<G: Grid>(grid: G, played: &BitMove<G::Set>, after: &Position<G::Set>) -> Self {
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
    pub played: BitMove<S>,
    pub class: MoveClass,
}

/// A node's part of the stack, which it holds until its children have given theirs back.
pub(super) struct Frame {
    base: usize,
    ply: u8,
    /// The drops and steps of at least this class are still to be listed.
    pending: Option<MoveClass>,
    /// The drop or step that was listed ahead of the others.
    early: MoveTag,
    /// Whether no capture was left out for want of room.
    pub complete: bool,
}

/// The moves that a search would consider in a position.
pub(super) struct MoveList<S> {
    pub moves: Vec<BitMove<S>>,
    /// Whether they are all the legal ones.
    pub complete: bool,
}

pub(super) struct MoveStack<S> {
    listed: Vec<Listed<S>>,
    /// Beside `listed`, so that finding the highest is a few vector instructions.
    ranks: Vec<i32>,
    chains: Vec<BitMove<S>>,
    /// The history heuristic: for each side, how often a drop or step has caused a cutoff.
    history: [[i16; MAX_PLAIN_MOVES]; 2],
    /// The killer heuristic: for each ply, the drop or step that last caused one.
    killers: [MoveTag; MAX_PLY as usize],
    /// How many moves have been listed in all.
    pub work: u64,
}

impl<S: Bits> MoveStack<S> {
    pub fn new() -> Self {
        // Enough for most searches. A stack for the worst case would be mapped anew for each move.
        let capacity = MAX_PLAIN_MOVES;
        Self {
            listed: Vec::with_capacity(capacity),
            ranks: Vec::with_capacity(capacity),
            chains: Vec::with_capacity(MAX_CHAINS),
            history: [[0; MAX_PLAIN_MOVES]; 2],
            killers: [MoveTag::default(); MAX_PLY as usize],
            work: 0,
        }
    }

    /// Starts on a position's captures, and its other moves of at least the class `worst`. A
    /// capture or the likeliest other move often settles a node, so the rest are listed later.
    #[inline(always)]
    pub fn open<G: Grid<Set = S>>(
        &mut self,
        moves: MoveGenerator<G>,
        worst: MoveClass,
        hint: MoveTag,
        ply: u8,
    ) -> Frame {
        let pending = (worst < MoveClass::Capture).then_some(worst);
        let mut frame = Frame {
            base: self.listed.len(),
            ply,
            pending,
            early: MoveTag::default(),
            complete: true,
        };
        if moves.position.prey(moves.grid).any() {
            frame.complete = self.add_captures(&frame, moves, hint);
        }
        if pending.is_some() {
            let killer = self.killers[usize::from(ply)];
            if !self.add_early(&mut frame, moves, hint, worst, HINTED) {
                self.add_early(&mut frame, moves, killer, worst.max(MoveClass::Calm), 0);
            }
        }
        frame
    }

    #[inline(always)]
    pub fn close(&mut self, frame: &Frame) {
        self.work += (self.listed.len() - frame.base) as u64;
        self.listed.truncate(frame.base);
        self.ranks.truncate(frame.base);
    }

    /// The most promising untried move. Most nodes need only a few, so nothing is sorted.
    #[inline(always)]
    pub fn next<G: Grid<Set = S>>(
        &mut self,
        frame: &mut Frame,
        moves: MoveGenerator<G>,
    ) -> Option<Listed<S>> {
        loop {
            let rank = self.ranks[frame.base..].iter().fold(TRIED, |top, &rank| top.max(rank));
            if rank != TRIED {
                let index = frame.base + rank as usize % (1 << PLACE_BITS);
                self.ranks[index] = TRIED;
                return Some(self.listed[index]);
            }
            let worst = frame.pending.take()?;
            self.add_plain(frame, moves, worst);
        }
    }

    pub fn list<G: Grid<Set = S>>(&mut self, moves: MoveGenerator<G>) -> MoveList<S> {
        let frame = self.open(moves, MoveClass::Capture, MoveTag::default(), 0);
        self.add_plain(&frame, moves, MoveClass::Exposed);
        let all = self.listed[frame.base..].iter().map(|listed| listed.played).collect();
        self.close(&frame);
        MoveList { moves: all, complete: frame.complete }
    }

    #[inline(always)]
    fn push(&mut self, frame: &Frame, played: BitMove<S>, class: MoveClass, priority: i32) {
        self.ranks.push(priority << PLACE_BITS | (self.listed.len() - frame.base) as i32);
        self.listed.push(Listed { played, class });
    }

    /// Returns whether there was room for every capture.
    fn add_captures<G: Grid<Set = S>>(
        &mut self,
        frame: &Frame,
        moves: MoveGenerator<G>,
        hint: MoveTag,
    ) -> bool {
        self.chains.clear();
        let flow = moves.chains(|chain| {
            self.chains.push(chain);
            stop_if(self.chains.len() == MAX_CHAINS)
        });
        let mut complete = flow.is_continue();
        let share = MAX_CAPTURES / self.chains.len().max(1);
        for index in 0..self.chains.len() {
            let chain = self.chains[index];
            let first = self.listed.len();
            let flow = moves.bonuses(
                chain,
                #[inline(always)]
                |played| {
                    stop_if(self.listed.len() == first + share)?;
                    self.add_capture(frame, moves, played, hint);
                    GO_ON
                },
            );
            if flow.is_break() {
                complete = false;
                let is_new = |new: &_| self.listed[first..].iter().all(|old| old.played != *new);
                if let Some(defensive) = defensive_bonuses(moves, chain).filter(is_new) {
                    self.add_capture(frame, moves, defensive, hint);
                }
            }
        }
        complete
    }

    /// Large captures come first, and those that allow no reply and threaten again.
    #[inline(always)]
    fn add_capture<G: Grid<Set = S>>(
        &mut self,
        frame: &Frame,
        moves: MoveGenerator<G>,
        played: BitMove<S>,
        hint: MoveTag,
    ) {
        let after = moves.position.after(&played);
        let merit = 4 * i32::from(played.stones_taken())
            - 6 * i32::from(after.prey(moves.grid).any())
            + i32::from(after.threatened(moves.grid).any());
        let priority = if MoveTag::of(&played) == hint { HINTED } else { CAPTURE + merit };
        self.push(frame, played, MoveClass::Capture, priority);
    }

    /// Lists the drop or step that a hint names, if it is legal here and at least of class `worst`.
    #[inline(always)]
    fn add_early<G: Grid<Set = S>>(
        &mut self,
        frame: &mut Frame,
        moves: MoveGenerator<G>,
        hint: MoveTag,
        worst: MoveClass,
        priority: i32,
    ) -> bool {
        let played = hint.as_plain();
        if !moves.allows_plain(&played) {
            return false;
        }
        let class = MoveClass::of(moves.grid, &played, &moves.position.after(&played));
        if class >= worst {
            frame.early = MoveTag::of(&played);
            self.push(frame, played, class, priority);
        }
        class >= worst
    }

    fn add_plain<G: Grid<Set = S>>(
        &mut self,
        frame: &Frame,
        moves: MoveGenerator<G>,
        worst: MoveClass,
    ) {
        let side = usize::from(frame.ply % 2);
        let killer = self.killers[usize::from(frame.ply)];
        let _ = moves.plain(
            #[inline(always)]
            |played| {
                let class = MoveClass::of(moves.grid, &played, &moves.position.after(&played));
                if class >= worst && MoveTag::of(&played) != frame.early {
                    let standing = match class {
                        MoveClass::Exposed => EXPOSED,
                        _ if MoveTag::of(&played) == killer => KILLER,
                        MoveClass::Calm => CALM,
                        _ => THREAT,
                    };
                    let history = self.history[side][history_slot(&played)];
                    self.push(frame, played, class, standing + i32::from(history));
                }
                GO_ON
            },
        );
    }

    /// Updates the killer and the history: `best` caused a cutoff, and those tried before did not.
    pub fn record_cutoff(&mut self, frame: &Frame, best: &BitMove<S>, depth: i32) {
        if best.is_capture() {
            return;
        }
        self.killers[usize::from(frame.ply)] = MoveTag::of(best);
        let history = &mut self.history[usize::from(frame.ply % 2)];
        let step = (32 * depth * depth).min(MAX_HISTORY / 4);
        for (listed, &rank) in self.listed[frame.base..].iter().zip(&self.ranks[frame.base..]) {
            if rank == TRIED && listed.class != MoveClass::Capture {
                let by = if listed.played == *best { step } else { -step };
                let slot = &mut history[history_slot(&listed.played)];
                // The further from zero, the smaller the step: it never passes `MAX_HISTORY`.
                *slot += (by - i32::from(*slot) * step / MAX_HISTORY) as i16;
            }
        }
    }
}

#[inline(always)]
fn history_slot<S>(played: &BitMove<S>) -> usize {
    let way = match played.from {
        None => 0,
        Some(from) => {
            let forwards = from < played.to;
            let along_a_row = from.abs_diff(played.to) == 1;
            1 + usize::from(forwards) + 2 * usize::from(along_a_row)
        }
    };
    WAYS_TO_A_CELL * usize::from(played.to) + way
}

/// Where the choices of bonus are too many to list, the one that removes attackers first.
fn defensive_bonuses<G: Grid>(
    moves: MoveGenerator<G>,
    chain: BitMove<G::Set>,
) -> Option<BitMove<G::Set>> {
    let mut partial = chain;
    while partial.bonuses < *moves.bonus_counts(chain.jumps).end() {
        let replies = MoveGenerator { position: &moves.position.after(&partial), ..moves };
        let Some(attacker) = replies.all_jumpers().pop() else { break };
        partial = partial.removing(attacker);
    }
    let mut completed = None;
    let _ = moves.bonuses(partial, |played| {
        completed = Some(played);
        STOP
    });
    completed.filter(|_| partial != chain)
}
