//! One row of the sweep: its states, the steps between them, and the counts along those.
//!
//! A column's states are kept in the order of their profiles. A step adds the same number to each
//! profile that takes it, so the steps into a column arrive as a few sorted runs. Merging those
//! needs no hash table, and reads memory in order.
//!
//! The counts are nearly all of the memory, so the walk back has no table of its own. It goes a
//! column at a time, and replaces the ways to reach each state by the ways to finish from it.

use std::ops::Range;

use multiversion::multiversion;

use super::limits::Limits;
use super::plan::{Count, Plan};
use super::profile::Profile;
use super::runs::Runs;
use crate::search::{GaveUp, Stopped};

/// In place of a placement, for a step that places nothing.
const WATER: u16 = u16::MAX;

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
    pub fn start(plan: &Plan<T>) -> Self {
        let windows = vec![Window { start: 0, low: 0, high: 1 }];
        Self { profiles: vec![plan.fields.start], windows, ways: vec![1.into()] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.profiles[..])
            + size_of_val(&self.windows[..])
            + size_of_val(&self.ways[..])
    }

    /// The ways to finish from here, at the end of the board. No box passes the last row, and
    /// every quota is closed, so there is at most one state.
    pub fn finishes(&self, plan: &Plan<T>) -> Vec<T> {
        let fleets = self.windows.iter().flat_map(|window| window.fleets());
        fleets.map(|fleet| u8::from(fleet + 1 == plan.fleets).into()).collect()
    }

    /// The ways to reach the end of the board with the whole fleet.
    pub fn layouts(&self, plan: &Plan<T>) -> u128 {
        self.ways.iter().zip(self.finishes(plan)).map(|(&ways, ends)| (ways * ends).into()).sum()
    }
}

#[derive(Clone, Copy)]
struct Step {
    from: Window,
    /// The column of the state that it leaves.
    column: u16,
    /// An index into the plan's placements, or [`WATER`].
    placement: u16,
}

/// What the walk back needs to know of a column.
#[derive(Default)]
struct Column {
    /// Its states' part of the row's counts.
    counts: Range<usize>,
    /// The steps out of it, each with the state that it leads to.
    departures: Vec<(Step, Window)>,
}

/// Which way the sweep is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Forward,
    /// The row's steps are kept, to be walked back over.
    Backward,
}

/// The buffers serve for row after row.
pub(super) struct Row<'a, T> {
    plan: &'a Plan<T>,
    pass: Pass,
    /// How many states and steps the row has so far.
    states: usize,
    steps: usize,
    /// The ways to reach each state or, once it has been walked back over, to finish from it.
    ways: Vec<T>,
    /// How long that was for the row before, whose pages are still there.
    earlier_ways: usize,
    columns: Vec<Column>,
    /// The column at hand.
    profiles: Vec<Profile>,
    windows: Vec<Window>,
    finishes: Vec<T>,
    /// For each later column, the steps into it so far.
    arrivals: Vec<Runs<Profile, Step>>,
}

impl<'a, T: Count> Row<'a, T> {
    pub fn new(plan: &'a Plan<T>) -> Self {
        Self {
            plan,
            pass: Pass::Forward,
            states: 0,
            steps: 0,
            ways: Vec::new(),
            earlier_ways: 0,
            columns: (0..=plan.columns).map(|_| Column::default()).collect(),
            profiles: Vec::new(),
            windows: Vec::new(),
            finishes: Vec::new(),
            arrivals: (0..=plan.columns).map(|_| Runs::new()).collect(),
        }
    }

    /// The bytes that the row writes, on its way there and back.
    fn work(&self) -> usize {
        (self.states + self.steps) * size_of::<Step>()
            + 2 * size_of_val(&self.ways[..])
            + self.arrivals.iter().map(Runs::bytes).sum::<usize>()
            + size_of_val(&self.profiles[..])
            + size_of_val(&self.windows[..])
    }

    /// Claims the memory that the row holds, and `more` for what comes next.
    pub fn claim(&self, more: usize, limits: &mut Limits) -> Result<(), Stopped> {
        let counts = self.ways.len().max(self.earlier_ways) + self.finishes.capacity();
        let departures = self.columns.iter().map(|column| size_of_val(&column.departures[..]));
        let bytes = counts * size_of::<T>()
            + departures.sum::<usize>()
            + self.arrivals.iter().map(Runs::bytes).sum::<usize>()
            + self.profiles.capacity() * (size_of::<Profile>() + size_of::<Window>());
        limits.claim(bytes + more)
    }

    /// Finds the states of a row, and the ways to reach each.
    pub fn build(
        &mut self,
        row: usize,
        start: &Border<T>,
        pass: Pass,
        limits: &mut Limits,
    ) -> Result<(), GaveUp> {
        self.begin(start, pass, limits)?;
        for column in 0..self.plan.columns {
            for placement in self.plan.placements_at(row, column) {
                self.leave(row, column, placement as u16, limits)?;
            }
            self.leave(row, column, WATER, limits)?;
            self.arrive(column + 1, limits)?;
        }
        // What a larger row before it needed goes back, to make room for the borders.
        self.ways.shrink_to_fit();
        self.earlier_ways = self.ways.len();
        Ok(())
    }

    fn begin(&mut self, start: &Border<T>, pass: Pass, limits: &mut Limits) -> Result<(), Stopped> {
        self.pass = pass;
        self.states = 0;
        self.steps = 0;
        self.columns.fill_with(Column::default);
        self.columns[0].counts = 0..start.ways.len();
        self.ways.clone_from(&start.ways);
        self.profiles.clone_from(&start.profiles);
        self.windows.clone_from(&start.windows);
        self.claim(0, limits)
    }

    /// Takes one step from each state of the column that can.
    fn leave(
        &mut self,
        row: usize,
        column: usize,
        placement: u16,
        limits: &mut Limits,
    ) -> Result<(), GaveUp> {
        let plan = self.plan;
        let placed = self.plan.placements.get(usize::from(placement));
        let (_, room) = plan.effect(placed);
        let is_required = plan.is_required(row, column);
        self.claim(self.profiles.len() * size_of::<(Profile, Step)>(), limits)?;
        for (index, (&profile, &from)) in self.profiles.iter().zip(&self.windows).enumerate() {
            if (index + 1).is_multiple_of(16 * Limits::BATCH) {
                limits.check(self.work())?;
            }
            let has_room = |_: &Profile| {
                let mut fleets = self.ways[from.counts()].iter().zip(&room[from.fleets()]);
                fleets.any(|(&ways, &room)| ways & room != T::default())
            };
            let next = match placed {
                Some(placed) => plan.fields.place(profile, &placed.stamp).filter(has_room),
                None => (!is_required || plan.fields.covers(profile, column)).then_some(profile),
            };
            if let Some((to, profile)) = next.map(|next| plan.fields.pass(next, column))
                && plan.admits(profile, row, to)
            {
                self.arrivals[to].push(profile, Step { from, column: column as u16, placement });
            }
        }
        Ok(())
    }

    /// Makes a column's states from the steps into it.
    fn arrive(&mut self, column: usize, limits: &mut Limits) -> Result<(), GaveUp> {
        self.profiles.clear();
        self.windows.clear();
        let first_count = self.ways.len();
        let mut batch = Vec::new();
        let mut sum = vec![T::default(); self.plan.fleets];
        while self.arrivals[column].take_lowest(&mut batch) {
            for alike in batch.chunk_by(|a, b| a.0 == b.0) {
                if self.states.is_multiple_of(Limits::BATCH) {
                    limits.check(self.work())?;
                    // The batch is sorted with the help of a copy.
                    let batch_bytes = 2 * size_of_val(&batch[..]);
                    self.claim(batch_bytes + Limits::BATCH * size_of_val(&sum[..]), limits)?;
                }
                let window = gather(self.plan, alike, &mut self.ways, &mut sum);
                if self.pass == Pass::Backward {
                    for &(_, step) in alike {
                        self.columns[usize::from(step.column)].departures.push((step, window));
                    }
                }
                self.states += 1;
                self.steps += alike.len();
                self.profiles.push(alike[0].0);
                self.windows.push(window);
            }
        }
        self.columns[column].counts = first_count..self.ways.len();
        Ok(())
    }

    fn end_ways(&self) -> Range<usize> {
        self.columns[self.plan.columns].counts.clone()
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

    /// The tables that hold nearly all of its memory.
    pub fn into_tables(self) -> impl Send + use<T> {
        (self.ways, self.arrivals)
    }

    /// Gives the ways to finish from the end of the board, where the backward pass starts.
    pub fn set_finishes(&mut self, finishes: Vec<T>) {
        self.finishes = finishes;
    }

    /// Carries the ways to finish from the end of the row that was just built to its start, and
    /// counts the layouts that have each piece that starts in it.
    pub fn walk_back(&mut self, by_piece: &mut [u128], limits: &mut Limits) -> Result<(), GaveUp> {
        let end = self.end_ways();
        self.ways[end].copy_from_slice(&self.finishes);
        for column in (0..self.plan.columns).rev() {
            self.walk_back_to(column, by_piece, limits)?;
        }
        Ok(())
    }

    /// Replaces a column's ways by its finishes, which the later columns already hold.
    fn walk_back_to(
        &mut self,
        column: usize,
        by_piece: &mut [u128],
        limits: &mut Limits,
    ) -> Result<(), GaveUp> {
        let Column { counts, departures } = &self.columns[column];
        let growth = counts.len().saturating_sub(self.finishes.capacity());
        self.claim(growth * size_of::<T>(), limits)?;
        self.finishes.clear();
        self.finishes.reserve_exact(counts.len());
        self.finishes.resize(counts.len(), T::default());

        for batch in departures.chunks(Limits::BATCH) {
            limits.check(0)?;
            for (step, to) in batch {
                let own = step.from.counts().start - counts.start;
                let layouts =
                    step_back(self.plan, step, *to, &self.ways, &mut self.finishes[own..]);
                if let Some(placed) = self.plan.placements.get(usize::from(step.placement)) {
                    by_piece[placed.piece] += layouts.into();
                }
            }
        }
        self.ways[counts.clone()].copy_from_slice(&self.finishes);
        Ok(())
    }
}

/// Sums the ways through some steps, and appends them less the zeros at each end. `sum` is all
/// zeros before and after.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn gather<T: Count>(
    plan: &Plan<T>,
    steps: &[(Profile, Step)],
    ways: &mut Vec<T>,
    sum: &mut [T],
) -> Window {
    let mut low = sum.len();
    let mut high = 0;
    for (_, step) in steps {
        let (shift, room) = plan.effect(plan.placements.get(usize::from(step.placement)));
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

/// Carries the ways to finish back over a step, and gives the layouts that take it. `finishes`
/// starts with those of the state that the step leaves.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step_back<T: Count>(
    plan: &Plan<T>,
    step: &Step,
    to: Window,
    ways: &[T],
    finishes: &mut [T],
) -> T {
    let (shift, room) = plan.effect(plan.placements.get(usize::from(step.placement)));
    let low = step.from.fleets().start.max(to.fleets().start.saturating_sub(shift));
    let skipped = low - step.from.fleets().start;
    let earlier = ways[step.from.counts()][skipped..].iter().zip(&mut finishes[skipped..]);
    let later = ways[to.counts()][low + shift - to.fleets().start..].iter().zip(&room[low..]);
    let mut layouts = T::default();
    for ((&ways, sum), (&finish, &room)) in earlier.zip(later) {
        *sum += finish & room;
        layouts += ways * (finish & room);
    }
    layouts
}
