//! A part-solved puzzle in vector registers, and its propagation.

use std::array::from_fn;

use pulp::x86::V3;

use super::lanes::{Lanes, SIDE};
use crate::games::bimaru::rules::{Axis, ByAxis, Ship, span};
use crate::games::bimaru::search::propagation::{NO_CLUE, State};

const LONGEST: usize = 8;
/// Stands for a clue that is not given, and stays above [`SIDE`] as ships are placed.
const ANY_NUMBER: u16 = 1000;

/// The fields mean what they do in [`State`]. Ships are listed by length, from 1.
#[derive(Clone, Copy)]
pub(super) struct Node {
    free: ByAxis<Lanes>,
    must: ByAxis<Lanes>,
    need: ByAxis<Lanes>,
    starts: [ByAxis<Lanes>; LONGEST],
    left: [u16; LONGEST],
    longest: usize,
    simd: V3,
}

/// What the lines of one axis say.
struct Findings {
    free: Lanes,
    must: Lanes,
    /// The cells that a ship along these lines could cover.
    cover: Lanes,
    /// Lines that cannot meet their clues.
    broken: Lanes,
}

impl Node {
    pub fn new(State { board, classes, .. }: &State, simd: V3) -> Option<Self> {
        let longest = classes.first()?.length;
        if board.size.height.max(board.size.width) > SIDE || longest > LONGEST {
            return None;
        }
        let pack = |lines: [&[u32]; 2]| {
            ByAxis(lines.map(|lines| Lanes::new(simd, from_fn(|line| lines[line] as u16))))
        };
        let need = |need| if need == NO_CLUE { ANY_NUMBER } else { u16::from(need) };
        let mut node = Self {
            free: pack(Axis::BOTH.map(|axis| &board.free[axis][..])),
            must: pack(Axis::BOTH.map(|axis| &board.must[axis][..])),
            need: ByAxis(
                board.need.0.map(|needs| Lanes::new(simd, from_fn(|line| need(needs[line])))),
            ),
            starts: [ByAxis([Lanes::new(simd, [0; SIDE]); 2]); LONGEST],
            left: [0; LONGEST],
            longest,
            simd,
        };
        for class in classes {
            node.starts[class.length - 1] = pack(Axis::BOTH.map(|axis| &class.starts[axis][..]));
            node.left[class.length - 1] = class.left as u16;
        }
        Some(node)
    }

    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        self.longest == 0
    }

    /// Strikes out the longest ship's first place, and gives it. `None` once too few are left.
    #[inline(always)]
    pub fn take_option(&mut self) -> Option<Ship> {
        if !self.has_options(self.longest - 1) {
            return None;
        }
        let starts = &mut self.starts[self.longest - 1];
        let axis = Axis::BOTH[usize::from(starts[Axis::Across].is_empty())];
        let (line, start) = starts[axis].first()?;
        starts[axis] = starts[axis] & !Lanes::block(self.simd, 1 << line, 1 << start);
        Some(Ship::along(axis, line, start, self.longest))
    }

    #[inline(always)]
    pub fn place(&mut self, ship: Ship) {
        let (line, start) = ship.position();
        let line = 1 << line;
        let cells = span(start, ship.length) as u16;
        self.take_out(ship.direction, line, cells);
        self.take_out(ship.direction.other(), cells, line);
        self.left[ship.length - 1] -= 1;
        if self.left[ship.length - 1] == 0 {
            self.longest =
                self.left.iter().rposition(|left| *left > 0).map_or(0, |index| index + 1);
        }
    }

    /// Removes a ship that has `cells` in each of `lines`, and the water round it.
    #[inline(always)]
    fn take_out(&mut self, axis: Axis, lines: u16, cells: u16) {
        let widened = |mask: u16| mask | mask << 1 | mask >> 1;
        self.must[axis] = self.must[axis] & !Lanes::block(self.simd, lines, cells);
        self.free[axis] =
            self.free[axis] & !Lanes::block(self.simd, widened(lines), widened(cells));
        self.need[axis] =
            self.need[axis] - Lanes::block(self.simd, lines, cells.count_ones() as u16);
    }

    /// Gives whether a solution may be left.
    #[inline(always)]
    pub fn propagate(&mut self) -> bool {
        loop {
            let across = self.read_lines(Axis::Across);
            let down = self.read_lines(Axis::Down);
            let must = across.must | down.must.transposed();
            let cover = across.cover | down.cover.transposed();
            let corners = (must.on::<1>() | must.back::<1>()).flanks();
            let free = across.free & down.free.transposed() & cover & !corners;
            if !(across.broken | down.broken | must & !free).is_empty() {
                return false;
            }
            if (free ^ self.free[Axis::Across] | must ^ self.must[Axis::Across]).is_empty() {
                // A loop, since an iterator's closure would be compiled without AVX2.
                let mut enough = true;
                for index in 0..self.longest {
                    enough &= self.has_options(index);
                }
                return enough;
            }
            self.free = ByAxis([free, free.transposed()]);
            self.must = ByAxis([must, must.transposed()]);
        }
    }

    /// Whether a length has at least as many places as ships.
    #[inline(always)]
    fn has_options(&self, index: usize) -> bool {
        let ByAxis([across, down]) = self.starts[index];
        (across.counts() + down.counts()).total() >= u64::from(self.left[index])
    }

    #[inline(always)]
    fn read_lines(&mut self, axis: Axis) -> Findings {
        let free = self.free[axis];
        let must = self.must[axis];
        let need = self.need[axis];
        let room = free.counts();
        let known = must.counts();
        let has_clue = need.below(Lanes::all(self.simd, SIDE as u16 + 1));
        let usable = free & (must | known.below(need));
        self.narrow(axis, usable, need - known);
        let none = Lanes::all(self.simd, 0);
        let mut longer = none;
        let mut cover = none;
        let mut links = none;
        for starts in self.starts.iter().take(self.longest).rev() {
            links = links.on::<1>() | longer;
            longer = longer | starts[axis];
            cover = cover.on::<1>() | longer;
        }
        // Beside a ship cell, only a cell that some ship links to it can be another.
        let unlinked = (must & !links).on::<1>() | must.back::<1>() & !links;
        Findings {
            free: usable & !unlinked,
            must: must | free & has_clue & !need.below(room),
            cover,
            broken: need.below(known) | room.below(need) & has_clue,
        }
    }

    /// Drops the starts where a ship leaves the `usable` cells, touches another, or is longer than
    /// its line's `slack` and yet meets no known ship cell.
    #[inline(always)]
    fn narrow(&mut self, axis: Axis, usable: Lanes, slack: Lanes) {
        let must = self.must[axis];
        let need = self.need[axis];
        let simd = self.simd;
        // Each round lengthens the ship by one cell. `clear` and `ahead` show, at a start, whether
        // the cell to be added is usable and whether it is a known ship cell.
        let mut clear = usable & !must.flanks();
        let mut ahead = must;
        let mut fits = !must.on::<1>();
        let mut meets = Lanes::all(simd, 0);
        for (index, (starts, left)) in
            self.starts.iter_mut().zip(self.left).take(self.longest).enumerate()
        {
            let one_less = Lanes::all(simd, index as u16);
            fits = fits & clear & one_less.below(need);
            meets = meets | ahead;
            clear = clear.back::<1>();
            ahead = ahead.back::<1>();
            let wanted = Lanes::all(simd, if left > 0 { u16::MAX } else { 0 });
            starts[axis] = starts[axis] & wanted & fits & !ahead & (meets | one_less.below(slack));
        }
    }
}
