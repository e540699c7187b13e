//! A puzzle that is known to be well-formed.

use super::axis::Axis;
use super::fleet::{MAX_NUMBER, check_fleet};
use super::hint::{Hint, check_cells};
use super::lines::{MAX_SIDE, bits};
use super::setup::Setup;
use super::shape::Shape;
use super::variants::{Number, Variants};
use crate::input::{Invalid, Size};

/// A well-formed puzzle of up to 32x32, which may still have no solution.
///
/// Build one with [`new`](Self::new), or parse one from text. The fleet and the hints are kept
/// sorted, so puzzles that differ only in their order compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(Setup);

impl Puzzle {
    /// A puzzle with no hints. `rows` and `columns` hold each line's number of ship cells, or
    /// `None` where the clue is not given, and `fleet` holds the ships' lengths.
    ///
    /// # Errors
    ///
    /// If a side is not from 1 to 32, there are over 1,024 ships, a length is 0, or a clue or a
    /// length is over a million.
    pub fn new(
        rows: &[Option<usize>],
        columns: &[Option<usize>],
        fleet: &[usize],
    ) -> Result<Self, Invalid> {
        Self::from_setup(Setup {
            rows: rows.to_vec(),
            columns: columns.to_vec(),
            fleet: fleet.to_vec(),
            ..Setup::default()
        })
    }

    /// The same puzzle with these hints, in place of any that it had.
    ///
    /// # Errors
    ///
    /// If a hint is off the board, or there are over 4,096.
    pub fn with_hints(self, hints: &[Hint]) -> Result<Self, Invalid> {
        Self::from_setup(Setup { hints: hints.to_vec(), ..self.0 })
    }

    /// Digital Battleships: a clue is the sum of the weights under its line's ship cells.
    ///
    /// # Errors
    ///
    /// Unless there is a weight from 0 to 99 for each row and column.
    pub fn with_weights(mut self, weights: Vec<Vec<usize>>) -> Result<Self, Invalid> {
        self.0.variants.weights = Some(weights);
        Self::from_setup(self.0)
    }

    /// Retrograde Battleships: a cell is water, or else has the shape that is drawn in it.
    ///
    /// # Errors
    ///
    /// Unless there is a shape other than [`Shape::Ship`] for each row and column.
    pub fn with_segments(mut self, segments: Vec<Vec<Shape>>) -> Result<Self, Invalid> {
        self.0.variants.segments = Some(segments);
        Self::from_setup(self.0)
    }

    /// Battlemines: each of `numbers` is the row and column of a cell of water, and how many of
    /// its eight neighbours are ship cells.
    ///
    /// # Errors
    ///
    /// If a cell is off the board, there are over 4,096, or a count is over a million.
    pub fn with_numbers(mut self, numbers: &[(usize, usize, usize)]) -> Result<Self, Invalid> {
        let number = |&(row, column, count)| Number { row, column, count };
        self.0.variants.numbers = numbers.iter().map(number).collect();
        Self::from_setup(self.0)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.rows.len()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.columns.len()
    }

    /// The rows' clues for [`Axis::Across`], and the columns' for [`Axis::Down`].
    pub fn clues(&self, axis: Axis) -> &[Option<usize>] {
        if axis == Axis::Across { &self.0.rows } else { &self.0.columns }
    }

    /// The ships' lengths, longest first.
    pub fn fleet(&self) -> &[usize] {
        &self.0.fleet
    }

    /// The hints in reading order, without repeats.
    pub fn hints(&self) -> &[Hint] {
        &self.0.hints
    }

    pub(crate) fn from_setup(mut setup: Setup) -> Result<Self, Invalid> {
        for (name, clues) in [("rows", &setup.rows), ("columns", &setup.columns)] {
            if !(1..=MAX_SIDE).contains(&clues.len()) {
                let detail = format!("a board has 1 to {MAX_SIDE} {name}, not {}", clues.len());
                return Err(Invalid::new("out-of-range", detail).at(format!("/{name}")));
            }
            if let Some(line) = clues.iter().position(|clue| *clue > Some(MAX_NUMBER)) {
                let detail = format!("a clue may be at most {MAX_NUMBER}");
                return Err(Invalid::new("out-of-range", detail).at(format!("/{name}/{line}")));
            }
        }
        setup.fleet = check_fleet(setup.fleet)?;
        let size = setup.size();
        setup.variants = setup.variants.checked(size)?;
        let hinted = setup.hints.iter().map(|hint| hint.cell());
        check_cells(hinted, size).map_err(|fault| fault.at("/hints"))?;
        setup.hints.sort_unstable();
        setup.hints.dedup();
        Ok(Self(setup))
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.0
    }

    pub(crate) fn size(&self) -> Size {
        self.0.size()
    }

    /// The lines that have a clue, each with its axis, its number and the clue.
    pub(crate) fn given_clues(&self) -> impl Iterator<Item = (Axis, usize, usize)> {
        Axis::BOTH.into_iter().flat_map(|axis| {
            let lines = self.clues(axis).iter().enumerate();
            lines.filter_map(move |(line, clue)| Some((axis, line, (*clue)?)))
        })
    }

    /// Those of the clues that are numbers of ship cells: all of them, unless cells have weights.
    pub(crate) fn counting_clues(&self) -> impl Iterator<Item = (Axis, usize, usize)> {
        self.given_clues().filter(|_| self.variants().weights.is_none())
    }

    pub(crate) fn variants(&self) -> &Variants {
        &self.0.variants
    }

    /// Refuses a variant, which the named rules of hints and grades do not cover.
    pub(crate) fn require_plain(&self) -> Result<(), Invalid> {
        let Some(field) = self.variants().first_in_use() else { return Ok(()) };
        let detail = format!(
            "hints and grades are for plain puzzles, and this variant has {field}; \
             solve, count, repair, verify and cnf take it"
        );
        Err(Invalid::new("unsupported-variant", detail).at(format!("/{field}")))
    }

    /// What some cells of a line add to its clue, if they are ship cells.
    pub(crate) fn weight_of(&self, axis: Axis, line: usize, cells: u32) -> usize {
        if self.variants().weights.is_none() {
            return cells.count_ones() as usize;
        }
        bits(cells).map(|place| self.variants().weight(axis.orient(line, place))).sum()
    }

    /// Each length with its number of ships, longest first.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.fleet().chunk_by(|a, b| a == b).map(|ships| (ships[0], ships.len()))
    }

    /// The same puzzle with other hints, which must be on the board.
    pub(crate) fn with_only(&self, hints: impl IntoIterator<Item = Hint>) -> Self {
        let mut hints: Vec<Hint> = hints.into_iter().collect();
        hints.sort_unstable();
        hints.dedup();
        Self(Setup { hints, ..self.0.clone() })
    }

    pub(crate) fn plus(&self, more: &[Hint]) -> Self {
        self.with_only(self.hints().iter().chain(more).copied())
    }

    pub(crate) fn without(&self, dropped: Hint) -> Self {
        self.with_only(self.hints().iter().copied().filter(|hint| *hint != dropped))
    }

    pub(crate) fn without_number(&self, dropped: Number) -> Self {
        let mut setup = self.0.clone();
        setup.variants.numbers.retain(|number| *number != dropped);
        Self(setup)
    }
}
