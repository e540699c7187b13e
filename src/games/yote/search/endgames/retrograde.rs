//! Retrograde analysis: solving an ending backwards from the positions where it ends.
//!
//! A position is won if some move leads to a lost one, and lost if every move leads to a won one.
//! So the results at one distance give those at the next, by taking a step back from each.
//! Whatever is never reached is a draw.
//!
//! A step leads to any part of the table, and the values are far too many for the processor's
//! cache. So they are only ever read in order, and a step reads or sets one bit of a [`Marks`].

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use parking_lot::{Mutex, MutexGuard};

use super::conversions::{Metric, value_without_steps};
use super::entry::Entry;
use super::index::{Index, Place};
use super::material::Material;
use super::probe::Endgames;
use super::value::Value;
use crate::games::yote::rules::{Bits, Direction, Grid, Position, Rules, StandardGrid};
use crate::search::{Budget, BuildProgress, share_out};

const WORD: usize = u64::BITS as usize;

/// The contents of a material's table. The budget must have the tables that a capture leads to.
pub(super) fn solve(
    material: Material,
    budget: &Budget,
    progress: BuildProgress,
) -> Result<Vec<u8>> {
    let index = Index::new(material);
    let in_plies = Analysis::new(index).run(Metric::Plies, budget, &|done| progress(done / 2.0))?;
    let plies: Vec<u8> = in_plies.map(|value| value.distance().min(u8::MAX.into()) as u8).collect();
    let second_half = |done: f64| progress(0.5 + done / 2.0);
    let in_quiet = Analysis::new(index).run(Metric::Quiet, budget, &second_half)?;

    let mut table = Vec::with_capacity(Entry::BYTES * index.len());
    for (value, plies) in in_quiet.zip(plies) {
        let quiet_needed = value.distance().min(Entry::MOST_QUIET.into()) as u8;
        let entry = Entry { mover_wins: value.is_win(), plies, quiet_needed };
        table.extend(Entry::write(value.is_decided().then_some(entry)));
    }
    Ok(table)
}

/// A bit for each position, which any thread may set.
struct Marks {
    words: Vec<AtomicU64>,
    words_in_a_row: usize,
}

impl Marks {
    fn new(index: Index) -> Self {
        let words_in_a_row = index.row_length.div_ceil(WORD);
        let words = (0..index.row_count() * words_in_a_row).map(|_| AtomicU64::new(0)).collect();
        Self { words, words_in_a_row }
    }

    #[inline(always)]
    fn word(&self, place: Place) -> &AtomicU64 {
        &self.words[place.row * self.words_in_a_row + place.column / WORD]
    }

    #[inline(always)]
    fn has(&self, place: Place) -> bool {
        self.word(place).load(Relaxed) >> (place.column % WORD) & 1 == 1
    }

    #[inline(always)]
    fn set(&self, place: Place) {
        if !self.has(place) {
            self.word(place).fetch_or(1 << (place.column % WORD), Relaxed);
        }
    }

    /// Clears a row, and gives the columns that were marked. Nobody may be setting marks.
    fn take_row(&self, row: usize) -> impl Iterator<Item = usize> {
        let words = self.words[row * self.words_in_a_row..][..self.words_in_a_row].iter();
        words.enumerate().flat_map(|(number, word)| {
            let marked = u128::from(word.load(Relaxed));
            word.store(0, Relaxed);
            marked.cells().map(move |bit| number * WORD + usize::from(bit))
        })
    }
}

#[derive(Default)]
struct Row {
    values: Vec<Value>,
    /// The greatest distance of a result in it. Later passes skip the row.
    farthest: u16,
}

impl Row {
    fn decide(&mut self, column: usize, value: Value) {
        self.values[column] = value;
        self.farthest = self.farthest.max(value.distance());
    }
}

struct Analysis {
    index: Index,
    columns: Vec<u32>,
    /// A thread works on one at a time, and needs no other.
    rows: Vec<Mutex<Row>>,
    /// The wins up to the present distance.
    won: Marks,
    /// The positions a step before a loss at that distance, and those a step before a win.
    before_a_loss: Marks,
    before_a_win: Marks,
}

impl Analysis {
    fn new(index: Index) -> Self {
        Self {
            index,
            columns: index.columns(),
            rows: (0..index.row_count()).map(|_| Mutex::default()).collect(),
            won: Marks::new(index),
            before_a_loss: Marks::new(index),
            before_a_win: Marks::new(index),
        }
    }

    /// Gives the values in the order of the table.
    fn run(
        self,
        metric: Metric,
        budget: &Budget,
        progress: BuildProgress,
    ) -> Result<impl Iterator<Item = Value> + use<>> {
        let rows = self.rows.len();
        let start =
            |row| self.start(row, metric, budget).context("a table that it needs is unusable");
        share_out(rows, budget, start)?;
        let for_each_row = |work: &(dyn Fn(usize) + Sync)| {
            share_out(rows, budget, |row| {
                work(row);
                anyhow::Ok(())
            })
        };

        let mut distance = 0;
        while (0..rows).any(|row| self.row(row).farthest >= distance) {
            // Nobody knows how many passes there will be, but the early ones are the longest.
            progress(1.0 - 10.0 / (12.0 + f64::from(distance)));
            for_each_row(&|row| self.step_back(row, distance))?;
            for_each_row(&|row| self.settle(row, distance + 1))?;
            distance += 1;
        }
        Ok(self.rows.into_iter().flat_map(|row| row.into_inner().values))
    }

    fn row(&self, row: usize) -> MutexGuard<'_, Row> {
        self.rows[row].lock()
    }

    fn position(&self, Place { row, column }: Place) -> Position<u32> {
        self.index.position(row, self.columns[column]).expect("an unused place is never reached")
    }

    fn start(&self, number: usize, metric: Metric, budget: &Budget) -> Option<()> {
        let smaller = Endgames::new(&Rules::STANDARD, budget)?;
        let mut row = self.row(number);
        row.values = vec![Value::SAFE; self.columns.len()];
        for (column, &stones) in self.columns.iter().enumerate() {
            if let Some(position) = self.index.position(number, stones) {
                row.decide(column, value_without_steps(&position, metric, &smaller)?);
            }
        }
        Some(())
    }

    /// Marks the positions that are a step before those of a row's results at `distance`.
    fn step_back(&self, number: usize, distance: u16) {
        let row = self.row(number);
        if row.farthest < distance {
            return;
        }
        for (start, values) in (0..).step_by(WORD).zip(row.values.chunks(WORD)) {
            // Without a branch, so that the many stretches with none take a few vector instructions.
            if !values.iter().fold(false, |any, value| any | value.is_decided_at(distance)) {
                continue;
            }
            for (column, value) in (start..).zip(values) {
                if value.is_decided_at(distance) {
                    self.step_back_from(Place { row: number, column }, value.is_win());
                }
            }
        }
    }

    fn step_back_from(&self, place: Place, is_win: bool) {
        if is_win {
            self.won.set(place);
        }
        let marks = if is_win { &self.before_a_win } else { &self.before_a_loss };
        // Every step can be taken back, so the steps that led here are the waiter's own.
        let earlier = self.position(place).passed();
        let Position { mover, waiter, .. } = earlier;
        every_step(&earlier, |board| {
            marks.set(self.index.of(board, waiter.board, mover.stones < waiter.stones));
            true
        });
    }

    /// Decides what it can of a row's marked positions, whose steps now reach `distance`.
    fn settle(&self, number: usize, distance: u16) {
        let mut row = self.row(number);
        for column in self.before_a_loss.take_row(number) {
            let value = row.values[column].or(Value::win(distance));
            row.decide(column, value);
        }
        for column in self.before_a_win.take_row(number) {
            let value = row.values[column];
            if value.is_in_danger() && self.steps_all_lose(Place { row: number, column }) {
                row.decide(column, Value::loss(value.distance().max(distance)));
            }
        }
    }

    fn steps_all_lose(&self, place: Place) -> bool {
        let position = self.position(place);
        let Position { mover, waiter, .. } = position;
        every_step(&position, |board| {
            self.won.has(self.index.of(waiter.board, board, waiter.stones < mover.stones))
        })
    }
}

/// Whether `holds` for the mover's stones after each of its steps.
#[inline(always)]
fn every_step(position: &Position<u32>, mut holds: impl FnMut(u32) -> bool) -> bool {
    let own = position.mover.board;
    let vacant = position.vacant(StandardGrid);
    Direction::ALL.into_iter().all(|direction| {
        (StandardGrid.shift(own, direction) & vacant).cells().all(|to| {
            let from = StandardGrid.next(to, direction.opposite());
            holds(own ^ u32::of(from) ^ u32::of(to))
        })
    })
}
