//! One row of the sweep: its states, the steps between them, and the counts along those.
//!
//! A column's states are kept in the order of their profiles. A step adds the same number to each
//! profile that takes it, so the steps into a column arrive as a few sorted runs. Merging those
//! needs no hash table, and reads memory in order.

use std::ops::Range;

use multiversion::multiversion;

use super::limits::Limits;
use super::plan::{Count, Plan, Profile};
use super::runs::Runs;
use crate::games::battleship::search::effort::GaveUp;
use crate::games::battleship::search::tally::Counters;

/// In place of a piece, for a step that places nothing.
const WATER: u32 = u32::MAX;
/// How many counts are zeroed at a time.
const COUNTS_BETWEEN_CHECKS: usize = 1 << 20;

/// Where a state's counts are: it has them for the partial fleets from `low` up to `high`.
#[derive(Clone, Copy)]
struct Window {
    start: u32,
    low: u16,
    high: u16,
}

impl Window {
    fn fleets(self) -> Range<usize> {
        self.low.into()..self.high.into()
    }

    fn counts(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.fleets().len()
    }
}

/// The states between two rows, and the ways to reach them.
pub(super) struct Border<T> {
    profiles: Vec<Profile>,
    windows: Vec<Window>,
    ways: Vec<T>,
}

impl<T: Count> Border<T> {
    pub fn start() -> Self {
        let windows = vec![Window { start: 0, low: 0, high: 1 }];
        Self { profiles: vec![Profile::EMPTY], windows, ways: vec![1.into()] }
    }

    /// The layouts, and the ways to finish from here, at the end of the board. No box passes the
    /// last row, so there is at most one state.
    pub fn finish(self, plan: &Plan<T>) -> (u128, Vec<T>) {
        let fleets = self.windows.iter().flat_map(|window| window.fleets());
        let finishes: Vec<T> =
            fleets.map(|fleet| u8::from(fleet + 1 == plan.fleets).into()).collect();
        let layouts = self.ways.iter().zip(&finishes).map(|(&ways, &ends)| (ways * ends).into());
        (layouts.sum(), finishes)
    }
}

#[derive(Clone, Copy)]
struct Step {
    from: Window,
    /// An index into the plan's pieces, or [`WATER`].
    piece: u32,
}

/// The buffers serve for row after row.
pub(super) struct Row<'a, T> {
    plan: &'a Plan<T>,
    /// Each state that a step leads to, with the number of those steps.
    states: Vec<(Window, u32)>,
    /// In the order of the states that they lead to.
    steps: Vec<Step>,
    /// The ways to reach each state, and the ways to finish from it.
    ways: Vec<T>,
    finishes: Vec<T>,
    /// The column at hand.
    profiles: Vec<Profile>,
    windows: Vec<Window>,
    /// For each later column, the steps into it so far.
    arrivals: Vec<Runs<Profile, Step>>,
    /// How many of the ways belong to the border that the row starts from.
    first_ways: usize,
}

impl<'a, T: Count> Row<'a, T> {
    pub fn new(plan: &'a Plan<T>) -> Self {
        let arrivals = (0..=plan.columns).map(|_| Runs::new()).collect();
        Self {
            plan,
            states: Vec::new(),
            steps: Vec::new(),
            ways: Vec::new(),
            finishes: Vec::new(),
            profiles: Vec::new(),
            windows: Vec::new(),
            arrivals,
            first_ways: 0,
        }
    }

    /// With what the walk back will add.
    fn bytes(&self) -> usize {
        size_of_val(&self.states[..])
            + size_of_val(&self.steps[..])
            + 2 * size_of_val(&self.ways[..])
            + self.arrivals.iter().map(Runs::bytes).sum::<usize>()
            + size_of_val(&self.profiles[..])
            + size_of_val(&self.windows[..])
    }

    /// Finds the states of a row, and the ways to reach each.
    pub fn build(
        &mut self,
        row: usize,
        start: &Border<T>,
        limits: &mut Limits,
    ) -> Result<(), GaveUp> {
        self.states.clear();
        self.steps.clear();
        self.ways.clone_from(&start.ways);
        self.profiles.clone_from(&start.profiles);
        self.windows.clone_from(&start.windows);
        self.first_ways = start.ways.len();
        for column in 0..self.plan.columns {
            for piece in self.plan.pieces_at(row, column) {
                self.leave(row, column, piece as u32, limits)?;
            }
            self.leave(row, column, WATER, limits)?;
            self.arrive(column + 1, limits)?;
        }
        Ok(())
    }

    /// Takes one step from each state of the column that can.
    fn leave(
        &mut self,
        row: usize,
        column: usize,
        piece: u32,
        limits: &mut Limits,
    ) -> Result<(), GaveUp> {
        let plan = self.plan;
        let placed = self.plan.pieces.get(piece as usize);
        let (_, room) = plan.effect(placed);
        let is_hit = plan.is_hit(row, column);
        for (index, (&profile, &from)) in self.profiles.iter().zip(&self.windows).enumerate() {
            if (index + 1).is_multiple_of(16 * Limits::BATCH) {
                limits.check(self.bytes())?;
            }
            let has_room = |_: &Profile| {
                let mut fleets = self.ways[from.counts()].iter().zip(&room[from.fleets()]);
                fleets.any(|(&ways, &room)| ways & room != T::default())
            };
            let next = match placed {
                Some(placed) => profile.with(placed).filter(has_room),
                None => (profile.covers(column) || !is_hit).then_some(profile),
            };
            if let Some((to, profile)) = next.map(|next| next.pass(column, plan.columns)) {
                self.arrivals[to].push(profile, Step { from, piece });
            }
        }
        Ok(())
    }

    /// Makes a column's states from the steps into it.
    fn arrive(&mut self, column: usize, limits: &mut Limits) -> Result<(), GaveUp> {
        self.profiles.clear();
        self.windows.clear();
        let mut batch = Vec::new();
        let mut sum = vec![T::default(); self.plan.fleets];
        while self.arrivals[column].take_lowest(&mut batch) {
            for alike in batch.chunk_by(|a, b| a.0 == b.0) {
                if self.states.len().is_multiple_of(Limits::BATCH) {
                    limits.check(self.bytes())?;
                }
                let first = self.steps.len();
                self.steps.extend(alike.iter().map(|&(_, step)| step));
                let window = gather(self.plan, &self.steps[first..], &mut self.ways, &mut sum);
                self.states.push((window, alike.len() as u32));
                self.profiles.push(alike[0].0);
                self.windows.push(window);
            }
        }
        Ok(())
    }

    fn end_ways(&self) -> Range<usize> {
        self.windows.first().map_or(self.ways.len(), |first| first.start as usize)..self.ways.len()
    }

    /// The size of [`end`](Self::end).
    pub fn end_bytes(&self) -> usize {
        let states = size_of_val(&self.profiles[..]) + size_of_val(&self.windows[..]);
        states + size_of_val(&self.ways[self.end_ways()])
    }

    /// The border after the row that was just built.
    pub fn end(&self) -> Border<T> {
        let ways = self.end_ways();
        let moved = |&window: &Window| Window { start: window.start - ways.start as u32, ..window };
        let windows = self.windows.iter().map(moved).collect();
        Border { profiles: self.profiles.clone(), windows, ways: self.ways[ways].to_vec() }
    }

    /// From the ways to finish after the row that was just built, gives those before it, and
    /// counts the layouts that have each ship that starts in it.
    pub fn walk_back(
        &mut self,
        after: &[T],
        ships: &mut Counters<u128>,
        limits: &mut Limits,
    ) -> Result<Vec<T>, GaveUp> {
        self.finishes.clear();
        while self.finishes.len() < self.end_ways().start {
            // Fresh pages are slow to touch, so the clock is read on the way.
            let length = self.end_ways().start.min(self.finishes.len() + COUNTS_BETWEEN_CHECKS);
            self.finishes.resize(length, T::default());
            limits.check(0)?;
        }
        self.finishes.extend_from_slice(after);
        let mut steps = self.steps.iter().rev();
        for (index, &(to, arrivals)) in self.states.iter().enumerate().rev() {
            if index.is_multiple_of(Limits::BATCH) {
                limits.check(0)?;
            }
            for step in steps.by_ref().take(arrivals as usize) {
                let layouts = step_back(self.plan, step, to, &self.ways, &mut self.finishes);
                if let Some(piece) = self.plan.pieces.get(step.piece as usize) {
                    ships.add(piece.ship, layouts.into());
                }
            }
        }
        Ok(self.finishes[..self.first_ways].to_vec())
    }
}

/// Sums the ways through some steps, and appends them less the zeros at each end. `sum` is all
/// zeros before and after.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn gather<T: Count>(plan: &Plan<T>, steps: &[Step], ways: &mut Vec<T>, sum: &mut [T]) -> Window {
    let mut low = sum.len();
    let mut high = 0;
    for step in steps {
        let (shift, room) = plan.effect(plan.pieces.get(step.piece as usize));
        let fleets = step.from.fleets();
        low = low.min(fleets.start + shift);
        high = high.max(fleets.end + shift);
        let terms = ways[step.from.counts()].iter().zip(&room[fleets.clone()]);
        for (sum, (&ways, &room)) in sum[fleets.start + shift..].iter_mut().zip(terms) {
            *sum += ways & room;
        }
    }
    let some = |&fleet: &usize| sum[fleet] != T::default();
    let mut fleets = (low..high.min(sum.len())).filter(some);
    let low = fleets.next().expect("a step is taken only by some fleet");
    let high = fleets.next_back().unwrap_or(low) + 1;
    let window = Window { start: ways.len() as u32, low: low as u16, high: high as u16 };
    ways.extend_from_slice(&sum[low..high]);
    sum[low..high].fill(T::default());
    window
}

/// Carries the ways to finish back over a step, and gives the layouts that take it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step_back<T: Count>(
    plan: &Plan<T>,
    step: &Step,
    to: Window,
    ways: &[T],
    finishes: &mut [T],
) -> T {
    let (shift, room) = plan.effect(plan.pieces.get(step.piece as usize));
    let low = step.from.fleets().start.max(to.fleets().start.saturating_sub(shift));
    let mut from = step.from.counts();
    from.start += low - step.from.fleets().start;
    let (earlier, later) = finishes.split_at_mut(to.counts().start);
    let later = later[low + shift - to.fleets().start..to.fleets().len()].iter().zip(&room[low..]);
    let mut layouts = T::default();
    for ((&ways, sum), (&finish, &room)) in
        ways[from.clone()].iter().zip(&mut earlier[from]).zip(later)
    {
        *sum += finish & room;
        layouts += ways * (finish & room);
    }
    layouts
}
