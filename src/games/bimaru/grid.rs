//! Sets of cells as bitboards, and the ships and shapes that they show.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::input::Size;

pub(super) const MAX_SIDE: usize = 32;

/// The way a ship lies, and so a family of lines: rows run across and columns run down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruDirection)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn line_name(self) -> &'static str {
        ["row", "column"][self as usize]
    }

    /// How many lines run this way.
    pub fn lines(self, size: Size) -> usize {
        [size.height, size.width][self as usize]
    }

    /// Turns a line and a place in it into a row and a column, and back again.
    pub fn orient(self, line: usize, place: usize) -> (usize, usize) {
        if self == Self::Across { (line, place) } else { (place, line) }
    }
}

/// Something held once for the rows and once for the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ByAxis<T>(pub [T; 2]);

impl<T> Index<Axis> for ByAxis<T> {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        &self.0[axis as usize]
    }
}

impl<T> IndexMut<Axis> for ByAxis<T> {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self.0[axis as usize]
    }
}

/// A bit mask for each line of one axis.
pub(super) type Lines = [u32; MAX_SIDE];

/// `length` bits from `start`.
pub(super) fn span(start: usize, length: usize) -> u32 {
    (((1u64 << length) - 1) << start) as u32
}

/// The places next to those of `mask`.
pub(super) fn beside(mask: u32) -> u32 {
    mask << 1 | mask >> 1
}

/// The places of a mask's bits, lowest first.
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// The places where a run of `length` bits of `mask` starts.
#[inline(always)]
pub(super) fn run_starts(mask: u32, length: usize) -> u32 {
    (1..length).fold(mask, |starts, _| starts & starts >> 1)
}

/// The places that runs of `length` from `starts` cover.
#[inline(always)]
pub(super) fn run_cover(starts: u32, length: usize) -> u32 {
    (1..length).fold(starts, |cover, _| cover | cover << 1)
}

/// The lines on either side of `line`, merged.
#[inline(always)]
pub(super) fn flanks(lines: &Lines, line: usize) -> u32 {
    let at = |line: usize| lines.get(line).copied().unwrap_or(0);
    at(line.wrapping_sub(1)) | at(line + 1)
}

/// What a cell shows. `ship` is a ship cell of unknown shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruCell)]
pub(super) enum Shape {
    Water,
    Circle,
    Top,
    Bottom,
    Left,
    Right,
    Middle,
    Ship,
}

impl Shape {
    pub const ALL: [Self; 8] = {
        use Shape::*;
        [Water, Circle, Top, Bottom, Left, Right, Middle, Ship]
    };

    pub fn name(self) -> &'static str {
        ["water", "circle", "top", "bottom", "left", "right", "middle", "ship"][self as usize]
    }

    /// The name's initial, in lower case.
    pub fn letter(self) -> char {
        char::from(self.name().as_bytes()[0])
    }

    /// Whether a cell that shows `actual` meets this hint.
    pub fn admits(self, actual: Self) -> bool {
        self == actual || (self == Self::Ship && actual != Self::Water)
    }

    /// For the end of a ship: the axis that it lies along, and the step towards its other cells.
    pub fn heading(self) -> Option<(Axis, isize)> {
        match self {
            Self::Left => Some((Axis::Across, 1)),
            Self::Right => Some((Axis::Across, -1)),
            Self::Top => Some((Axis::Down, 1)),
            Self::Bottom => Some((Axis::Down, -1)),
            _ => None,
        }
    }
}

/// A ship, by its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruShip)]
pub(super) struct Ship {
    pub row: usize,
    pub column: usize,
    pub length: usize,
    pub direction: Axis,
}

impl Ship {
    pub fn along(direction: Axis, line: usize, start: usize, length: usize) -> Self {
        let (row, column) = direction.orient(line, start);
        Self { row, column, length, direction }
    }

    /// Its line, and its first place in that line.
    pub fn position(self) -> (usize, usize) {
        self.direction.orient(self.row, self.column)
    }

    /// Rows and columns.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        let (line, start) = self.position();
        (start..start + self.length).map(move |place| self.direction.orient(line, place))
    }

    /// Its cells, by rows.
    pub fn body(self) -> Lines {
        let mut rows = Lines::default();
        self.cells().for_each(|(row, column)| rows[row] |= 1 << column);
        rows
    }

    /// Its cells and all that touch them, by rows. Some may be off the board.
    pub fn berth(self) -> Lines {
        let body = self.body();
        std::array::from_fn(|row| {
            let near = body[row] | flanks(&body, row);
            near | beside(near)
        })
    }
}

/// A set of cells, kept by rows and by columns so that code for one axis serves the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Grid(ByAxis<Lines>);

impl Index<Axis> for Grid {
    type Output = Lines;

    fn index(&self, axis: Axis) -> &Lines {
        &self.0[axis]
    }
}

impl FromIterator<(usize, usize)> for Grid {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(cells: I) -> Self {
        let mut grid = Self::default();
        for (row, column) in cells {
            grid.insert(Axis::Across, row, 1 << column);
        }
        grid
    }
}

impl From<Lines> for Grid {
    fn from(rows: Lines) -> Self {
        let mut grid = Self::default();
        for (row, mask) in rows.into_iter().enumerate() {
            grid.insert(Axis::Across, row, mask);
        }
        grid
    }
}

impl Grid {
    pub fn full(size: Size) -> Self {
        let mut grid = Self::default();
        for axis in Axis::BOTH {
            grid.0[axis][..axis.lines(size)].fill(span(0, axis.other().lines(size)));
        }
        grid
    }

    /// Adds cells of one line, and gives those that are new.
    #[inline(always)]
    pub fn insert(&mut self, axis: Axis, line: usize, mask: u32) -> u32 {
        self.flip(axis, line, mask & !self[axis][line])
    }

    /// Takes out cells of one line, and gives those that were there.
    #[inline(always)]
    pub fn remove(&mut self, axis: Axis, line: usize, mask: u32) -> u32 {
        self.flip(axis, line, mask & self[axis][line])
    }

    #[inline(always)]
    fn flip(&mut self, axis: Axis, line: usize, mask: u32) -> u32 {
        self.0[axis][line] ^= mask;
        for place in bits(mask) {
            self.0[axis.other()][place] ^= 1 << line;
        }
        mask
    }

    /// Off the board is outside the set.
    pub fn contains(&self, row: usize, column: usize) -> bool {
        row < MAX_SIDE && column < MAX_SIDE && self[Axis::Across][row] >> column & 1 == 1
    }

    /// Rows and columns, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let rows = self[Axis::Across].into_iter().enumerate();
        rows.flat_map(|(row, mask)| bits(mask).map(move |column| (row, column)))
    }

    /// What a cell shows if the set is the ship cells.
    pub fn shape(&self, row: usize, column: usize) -> Shape {
        let up = self.contains(row.wrapping_sub(1), column);
        let left = self.contains(row, column.wrapping_sub(1));
        match (up, self.contains(row + 1, column), left, self.contains(row, column + 1)) {
            _ if !self.contains(row, column) => Shape::Water,
            (true, true, ..) | (.., true, true) => Shape::Middle,
            (true, ..) => Shape::Bottom,
            (_, true, ..) => Shape::Top,
            (.., true, _) => Shape::Right,
            (.., true) => Shape::Left,
            _ => Shape::Circle,
        }
    }

    /// The ships, longest first. They mean something only if no two cells meet at a corner.
    pub fn ships(&self) -> Vec<Ship> {
        let ship_from = |(row, column)| {
            let axis = match self.shape(row, column) {
                Shape::Top => Axis::Down,
                Shape::Left | Shape::Circle => Axis::Across,
                _ => return None,
            };
            let (line, start) = axis.orient(row, column);
            let length = (self[axis][line] >> start).trailing_ones() as usize;
            Some(Ship::along(axis, line, start, length))
        };
        let mut ships: Vec<Ship> = self.cells().filter_map(ship_from).collect();
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.length));
        ships
    }
}
