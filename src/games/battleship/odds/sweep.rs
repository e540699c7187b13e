//! Exact counts for many ships: dynamic programming across the board, a row at a time.
//!
//! A forward pass counts the ways to fill the board up to each state, a backward pass the ways to
//! finish from it, and their product over a step is the layouts that have the ship it places.
//! Only the states between rows are kept; the backward pass builds each row again.

use std::ops::{Add, AddAssign, BitAnd, Mul, Not, Range};

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::super::position::Position;
use super::plan::{Plan, Profile};
use super::tally::{Counters, Tally};
use crate::search::{Budget, MEGABYTE, Meter, Reservation, Stopped};

/// An unsigned integer that is known to be wide enough.
pub(super) trait Count:
    Copy
    + Default
    + Eq
    + From<u8>
    + Into<u128>
    + Add<Output = Self>
    + AddAssign
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
}

impl Count for u64 {}
impl Count for u128 {}

/// Gives up at `most_bytes`, and where a count might not fit 128 bits.
pub(super) fn count(
    position: &Position,
    budget: &Budget,
    most_bytes: usize,
) -> Result<Tally<u128>, Stopped> {
    match largest_count(position) {
        bound if bound < 0.99 * u64::MAX as f64 => count_in::<u64>(position, budget, most_bytes),
        bound if bound < 0.99 * u128::MAX as f64 => count_in::<u128>(position, budget, most_bytes),
        _ => Err(Stopped),
    }
}

/// No part of the fleet has more layouts than it would if ships never clashed.
fn largest_count(position: &Position) -> f64 {
    let choices = position.squadrons.iter().flat_map(|squadron| {
        let room = squadron.room() as f64;
        (0..squadron.ships).map(move |nth| ((room - nth as f64) / (nth + 1) as f64).max(1.0))
    });
    choices.product()
}

fn count_in<T: Count>(
    position: &Position,
    budget: &Budget,
    most_bytes: usize,
) -> Result<Tally<u128>, Stopped> {
    let plan = Plan::<T>::new(position).ok_or(Stopped)?;
    let memory = Memory { reservation: budget.reserve(0)?, reserved: 0, kept: 0, most_bytes };
    let mut sweep = Sweep { plan: &plan, row: Row::default(), memory, meter: budget.meter() };
    let mut borders = vec![Border::start()];
    for row in 0..plan.rows {
        sweep.build(row, &borders[row])?;
        borders.push(sweep.keep_border()?);
        budget.report(sweep.meter.nodes(), || None::<()>);
    }
    let mut after = borders.pop().expect("there is one for each row");
    let layouts = after.finish(plan.fleets - 1);
    let mut counters = Counters::new(position);
    while let Some(mut before) = borders.pop().filter(|_| layouts > 0) {
        sweep.build(borders.len(), &before)?;
        sweep.walk_back(&after, &mut counters)?;
        before.ways = sweep.row.ways[..before.ways.len()].to_vec();
        after = before;
        budget.report(sweep.meter.nodes(), || None::<()>);
    }
    Ok(counters.tally(position, layouts))
}

/// The states between two rows, each with the partial fleets that it has a count for.
struct Border<T> {
    states: Vec<(Profile, Range<usize>)>,
    ways: Vec<T>,
}

impl<T: Count> Border<T> {
    fn start() -> Self {
        Self { states: vec![(Profile::EMPTY, 0..1)], ways: vec![1.into()] }
    }

    /// Turns the ways to reach the end into the ways to finish from it, and gives the layouts.
    /// No box passes the last row, so there is at most one state.
    fn finish(&mut self, whole_fleet: usize) -> u128 {
        let complete = self.states.first().is_some_and(|(_, fleets)| fleets.contains(&whole_fleet));
        let last = self.ways.last().filter(|_| complete).map_or(0, |&ways| ways.into());
        self.ways.fill(T::default());
        if let Some(ways) = self.ways.last_mut() {
            *ways = u8::from(complete).into();
        }
        last
    }
}

const NONE: u32 = u32::MAX;

/// A profile at a column.
#[derive(Clone, Copy)]
struct State {
    profile: Profile,
    /// It has counts for the partial fleets from `low` up to `high`, at `start` in the row's ways.
    start: u32,
    low: u16,
    high: u16,
    last_step_in: u32,
}

impl State {
    fn fleets(&self) -> Range<usize> {
        self.low.into()..self.high.into()
    }

    fn ways(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.fleets().len()
    }
}

/// From one state to the next, placing a ship or leaving water.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    to: u32,
    /// An index into the plan's pieces, or [`NONE`].
    piece: u32,
    earlier_step_in: u32,
}

/// Every state of one row. The buffers serve for row after row.
#[derive(Default)]
struct Row<T> {
    states: Vec<State>,
    /// In the order of the states that they leave.
    steps: Vec<Step>,
    ways: Vec<T>,
    /// By column, the last being the border: its states, and each one's index by its profile.
    columns: Vec<(Vec<u32>, FxHashMap<Profile, u32>)>,
}

struct Memory {
    reservation: Reservation,
    reserved: usize,
    /// The bytes of the borders.
    kept: usize,
    most_bytes: usize,
}

impl Memory {
    /// Keeps the claim a megabyte ahead of what is in use.
    fn allow(&mut self, row_bytes: usize) -> Result<(), Stopped> {
        let bytes = self.kept + row_bytes;
        if bytes > self.most_bytes {
            return Err(Stopped);
        }
        if bytes + MEGABYTE > self.reserved {
            self.reserved = bytes + 2 * MEGABYTE;
            self.reservation.resize(self.reserved)?;
        }
        Ok(())
    }
}

struct Sweep<'a, T> {
    plan: &'a Plan<T>,
    row: Row<T>,
    memory: Memory,
    meter: Meter<'a>,
}

impl<T: Count> Row<T> {
    fn bytes(&self) -> usize {
        /// A state's share of a column's list and table.
        const INDEX_BYTES: usize = 80;
        self.states.len() * (size_of::<State>() + INDEX_BYTES)
            + size_of_val(&self.steps[..])
            + size_of_val(&self.ways[..])
    }

    fn restart(&mut self, columns: usize, border: &Border<T>) {
        self.columns.resize_with(columns + 1, Default::default);
        for (list, index) in &mut self.columns {
            list.clear();
            index.clear();
        }
        self.states.clear();
        self.steps.clear();
        self.ways.clone_from(&border.ways);
        let mut start = 0;
        for (profile, fleets) in &border.states {
            let (low, high) = (fleets.start as u16, fleets.end as u16);
            self.columns[0].0.push(self.states.len() as u32);
            self.states.push(State { profile: *profile, start, low, high, last_step_in: NONE });
            start += fleets.len() as u32;
        }
    }

    fn add_step(&mut self, from: u32, piece: u32, (column, profile): (usize, Profile)) {
        let (list, index) = &mut self.columns[column];
        let to = *index.entry(profile).or_insert_with(|| {
            list.push(self.states.len() as u32);
            self.states.push(State { profile, start: 0, low: 0, high: 0, last_step_in: NONE });
            self.states.len() as u32 - 1
        });
        let last = &mut self.states[to as usize].last_step_in;
        let earlier_step_in = std::mem::replace(last, self.steps.len() as u32);
        self.steps.push(Step { from, to, piece, earlier_step_in });
    }
}

impl<T: Count> Sweep<'_, T> {
    /// Finds the states of a row, and the ways to reach each.
    fn build(&mut self, row: usize, border: &Border<T>) -> Result<(), Stopped> {
        self.row.restart(self.plan.columns, border);
        let mut sum = vec![T::default(); self.plan.fleets];
        for column in 0..=self.plan.columns {
            for nth in 0..self.row.columns[column].0.len() {
                self.meter.tick()?;
                self.memory.allow(self.row.bytes())?;
                let state = self.row.columns[column].0[nth];
                if column > 0 {
                    gather(self.plan, &mut self.row, state as usize, &mut sum);
                }
                if column < self.plan.columns {
                    self.expand(state, row, column);
                }
            }
        }
        Ok(())
    }

    fn expand(&mut self, from: u32, row: usize, column: usize) {
        let (plan, state) = (self.plan, self.row.states[from as usize]);
        if state.profile.covers(column) || !plan.is_hit(row, column) {
            self.row.add_step(from, NONE, state.profile.pass(column, plan.columns));
        }
        for index in plan.pieces_at(row, column) {
            let piece = &plan.pieces[index];
            let Some(profile) = state.profile.with(piece) else { continue };
            let (_, room) = plan.effect(Some(piece));
            let mut fleets = self.row.ways[state.ways()].iter().zip(&room[state.fleets()]);
            if fleets.any(|(&ways, &room)| ways & room != T::default()) {
                self.row.add_step(from, index as u32, profile.pass(column, plan.columns));
            }
        }
    }

    /// The border after the row that was just built.
    fn keep_border(&mut self) -> Result<Border<T>, Stopped> {
        let Row { states, ways, columns, .. } = &self.row;
        let last = columns[self.plan.columns].0.iter().map(|&state| &states[state as usize]);
        let states: Vec<_> = last.map(|state| (state.profile, state.fleets())).collect();
        let ways = &ways[ways.len() - states.iter().map(|(_, of)| of.len()).sum::<usize>()..];
        self.memory.kept += size_of_val(&states[..]) + size_of_val(ways);
        self.memory.allow(self.row.bytes())?;
        Ok(Border { states, ways: ways.to_vec() })
    }

    /// Replaces the ways to reach each state of the row by the ways to finish from it.
    fn walk_back(&mut self, after: &Border<T>, ships: &mut Counters<u128>) -> Result<(), Stopped> {
        let Row { states, steps, ways, columns } = &mut self.row;
        let border = ways.len() - after.ways.len();
        ways[border..].copy_from_slice(&after.ways);
        let (mut steps, mut sum) = (steps.iter().rev().peekable(), Vec::new());
        for &index in columns[..self.plan.columns].iter().flat_map(|(list, _)| list).rev() {
            self.meter.tick()?;
            let from = &states[index as usize];
            sum.clear();
            sum.resize(from.fleets().len(), T::default());
            while let Some(step) = steps.next_if(|step| step.from == index) {
                let piece = self.plan.pieces.get(step.piece as usize);
                let to = &states[step.to as usize];
                let layouts = step_back(self.plan.effect(piece), from, to, ways, &mut sum);
                if let Some(piece) = piece {
                    ships.add(piece.ship, layouts.into());
                }
            }
            ways[from.ways()].copy_from_slice(&sum);
        }
        Ok(())
    }
}

/// Sums the ways into a state, and stores them less the zeros at each end. `sum` is all zeros
/// before and after.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn gather<T: Count>(plan: &Plan<T>, row: &mut Row<T>, state: usize, sum: &mut [T]) {
    let mut next = row.states[state].last_step_in;
    while let Some(step) = row.steps.get(next as usize) {
        let (shift, room) = plan.effect(plan.pieces.get(step.piece as usize));
        let from = &row.states[step.from as usize];
        let terms = row.ways[from.ways()].iter().zip(&room[from.fleets()]);
        for (sum, (&ways, &room)) in sum[from.fleets().start + shift..].iter_mut().zip(terms) {
            *sum += ways & room;
        }
        next = step.earlier_step_in;
    }
    let some = |&ways: &T| ways != T::default();
    let low = sum.iter().position(some).expect("a step is taken only by some fleet");
    let high = sum.iter().rposition(some).map_or(low, |last| last + 1);
    let state = &mut row.states[state];
    (state.start, state.low, state.high) = (row.ways.len() as u32, low as u16, high as u16);
    row.ways.extend_from_slice(&sum[low..high]);
    sum[low..high].fill(T::default());
}

/// Adds to `sum` the ways to finish through a step, and gives the layouts that take it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step_back<T: Count>(
    effect: (usize, &[T]),
    from: &State,
    to: &State,
    ways: &[T],
    sum: &mut [T],
) -> T {
    let (shift, room) = effect;
    let low = from.fleets().start.max(to.fleets().start.saturating_sub(shift));
    let skipped = low - from.fleets().start;
    let reach = ways[from.ways()][skipped..].iter().zip(&mut sum[skipped..]);
    let finish = ways[to.ways()][low + shift - to.fleets().start..].iter().zip(&room[low..]);
    let mut layouts = T::default();
    for ((&reach, sum), (&finish, &room)) in reach.zip(finish) {
        *sum += finish & room;
        layouts += reach * (finish & room);
    }
    layouts
}
