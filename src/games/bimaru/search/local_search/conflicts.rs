//! The rules that a layout breaks, and what each of them weighs.

use crate::games::bimaru::rules::{Axis, ByAxis, MAX_SIDE, Ship};
use crate::games::bimaru::search::propagation::{Board, NO_CLUE};

const CORNERS: usize = MAX_SIDE + 1;

/// What a line costs for each cell that it is off by, and for the square of that number.
const LINE_COST: f32 = 0.425;
const SQUARED_LINE_COST: f32 = 0.075;
/// Two ships that share a corner of a cell touch.
const SHARED_CORNER_COST: f32 = 0.28;
const BARE_HINT_COST: f32 = 1.3;
/// What a broken rule's weight grows by, and the part of all such growth that is then kept.
const LINE_GROWTH: f32 = 0.085;
const GROWTH: f32 = 0.12;
const MEMORY: f32 = 0.997;

/// A number for each cell or corner, both by rows and by columns, so that a line is contiguous.
struct Plane<T>(ByAxis<[[T; CORNERS]; CORNERS]>);

impl<T: Copy + Default> Plane<T> {
    fn new() -> Self {
        Self(ByAxis([[[T::default(); CORNERS]; CORNERS]; 2]))
    }

    fn get(&self, (row, column): (usize, usize)) -> T {
        self.0[Axis::Across][row][column]
    }

    fn set(&mut self, (row, column): (usize, usize), value: T) {
        self.0[Axis::Across][row][column] = value;
        self.0[Axis::Down][column][row] = value;
    }
}

/// The running cost along a line, up to a ship that starts at a place and up to one that ends there.
pub(super) struct LineCosts {
    starts: [f32; CORNERS],
    ends: [f32; CORNERS],
}

impl LineCosts {
    pub fn of(&self, start: usize, length: usize) -> f32 {
        self.ends[start + length] - self.starts[start]
    }
}

pub(super) struct Conflicts {
    board: Board,
    /// A line's ship cells less its clue.
    excess: ByAxis<[i32; MAX_SIDE]>,
    /// What a cell in the line has come to cost. It is negative where the line has long been short.
    prices: ByAxis<[f32; MAX_SIDE]>,
    /// The ships at each corner, and on each cell.
    sharing: Plane<f32>,
    covering: Plane<u8>,
    /// What has been added to the cost of a shared corner, or of a bare hint.
    corner_weights: Plane<f32>,
    hint_weights: Plane<f32>,
    /// What covering a cell would save.
    rewards: Plane<f32>,
    /// Cells that lines are off by, pairs of ships at a corner, and bare hints.
    broken: i32,
}

impl Conflicts {
    /// For a board with no ship on it.
    pub fn new(board: &Board) -> Self {
        let excess = |need: u8| if need == NO_CLUE { 0 } else { -i32::from(need) };
        let excess = ByAxis(board.need.0.map(|needs| needs.map(excess)));
        let lacking: i32 = excess.0.as_flattened().iter().map(|excess| -excess).sum();
        let mut conflicts = Self {
            board: *board,
            excess,
            prices: ByAxis::default(),
            sharing: Plane::new(),
            covering: Plane::new(),
            corner_weights: Plane::new(),
            hint_weights: Plane::new(),
            rewards: Plane::new(),
            broken: lacking + board.must.cells().count() as i32,
        };
        board.must.cells().for_each(|cell| conflicts.update_reward(cell));
        conflicts
    }

    pub fn are_none(&self) -> bool {
        self.broken == 0
    }

    /// Puts a ship down if `change` is 1, and lifts it if that is -1.
    pub fn count(&mut self, ship: Ship, change: i8) {
        for cell in ship.cells() {
            self.count_in_line(Axis::Across, cell.0, change);
            self.count_in_line(Axis::Down, cell.1, change);
            if self.board.must.contains(cell.0, cell.1) {
                let before = self.covering.get(cell);
                let after = before.wrapping_add_signed(change);
                self.broken += i32::from(after == 0) - i32::from(before == 0);
                self.covering.set(cell, after);
                self.update_reward(cell);
            }
        }
        let (line, start) = ship.position();
        for side in [line, line + 1] {
            for place in start..=start + ship.length {
                let corner = ship.direction.orient(side, place);
                let before = self.sharing.get(corner);
                let after = before + f32::from(change);
                self.broken += i32::from(change) * before.min(after) as i32;
                self.sharing.set(corner, after);
            }
        }
    }

    fn count_in_line(&mut self, axis: Axis, line: usize, change: i8) {
        if self.board.need[axis][line] != NO_CLUE {
            let excess = &mut self.excess[axis][line];
            self.broken -= excess.abs();
            *excess += i32::from(change);
            self.broken += excess.abs();
        }
    }

    fn update_reward(&mut self, cell: (usize, usize)) {
        let is_bare = self.covering.get(cell) == 0;
        let reward = if is_bare { BARE_HINT_COST + self.hint_weights.get(cell) } else { 0.0 };
        self.rewards.set(cell, reward);
    }

    /// What so many more cells would cost in a line.
    pub fn cost_in_line(&self, axis: Axis, line: usize, cells: usize) -> f32 {
        if self.board.need[axis][line] == NO_CLUE {
            return 0.0;
        }
        let cost = |excess: f32| LINE_COST * excess.abs() + SQUARED_LINE_COST * excess * excess;
        let excess = self.excess[axis][line] as f32;
        let cells = cells as f32;
        cost(excess + cells) - cost(excess) + cells * self.prices[axis][line]
    }

    /// All but the cost in the line itself. `crossing` has that of a cell in each crossing line.
    pub fn costs_along(&self, axis: Axis, line: usize, crossing: &[f32; CORNERS]) -> LineCosts {
        let mut corners = [0.0; CORNERS];
        for side in [line, line + 1] {
            let sharing = self.sharing.0[axis][side].iter().zip(&self.corner_weights.0[axis][side]);
            for (cost, (ships, weight)) in corners.iter_mut().zip(sharing) {
                *cost += ships * (SHARED_CORNER_COST + weight);
            }
        }
        let mut costs = LineCosts { starts: [0.0; CORNERS], ends: [0.0; CORNERS] };
        let mut total = 0.0;
        for place in 0..=axis.other().lines(self.board.size).min(MAX_SIDE) {
            costs.starts[place] = total;
            costs.ends[place] = total + corners[place];
            total += corners[place] + (crossing[place] - self.rewards.0[axis][line][place]);
        }
        costs
    }

    /// Makes the rules that are broken now weigh more, and lets older weights fade.
    pub fn reweigh(&mut self) {
        for axis in Axis::BOTH {
            for (price, &excess) in self.prices[axis].iter_mut().zip(&self.excess[axis]) {
                *price = faded(*price) + LINE_GROWTH * excess as f32;
            }
            let weights = self.corner_weights.0[axis].as_flattened_mut();
            for (weight, &ships) in weights.iter_mut().zip(self.sharing.0[axis].as_flattened()) {
                *weight = faded(*weight) + if ships > 1.0 { GROWTH } else { 0.0 };
            }
        }
        let must = self.board.must;
        for cell in must.cells() {
            let growth = if self.covering.get(cell) == 0 { GROWTH } else { 0.0 };
            self.hint_weights.set(cell, faded(self.hint_weights.get(cell)) + growth);
            self.update_reward(cell);
        }
    }
}

/// A weight that fades for long enough would become a subnormal number, which is very slow.
fn faded(weight: f32) -> f32 {
    if weight.abs() < 1e-6 { 0.0 } else { weight * MEMORY }
}
