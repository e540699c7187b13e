//! What the sweep may place at each cell, and how that changes its state.

use std::ops::{AddAssign, BitAnd, Mul, Not, Range};

use super::packing::Packing;
use super::profile::{Fields, Profile, Stamp};

/// The most partial fleets that a state may hold counts for.
const MOST_FLEETS: usize = 2048;

/// An unsigned integer that is known to be wide enough.
pub(super) trait Count:
    Copy
    + Send
    + 'static
    + Default
    + Eq
    + From<u8>
    + Into<u128>
    + AddAssign
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
}

impl Count for u64 {}
impl Count for u128 {}

/// A piece, ready to be placed.
pub(super) struct Placement {
    /// Its index in the packing's pieces.
    pub piece: usize,
    kind: usize,
    /// The cell of its top left corner, in the order of the sweep.
    corner: usize,
    pub stamp: Stamp,
}

/// A partial fleet is a number with a digit for each kind of ship, the longest first.
pub(super) struct Plan<T> {
    pub rows: usize,
    pub columns: usize,
    /// The number of partial fleets.
    pub fleets: usize,
    pub fields: Fields,
    /// In the order of their corners.
    pub placements: Vec<Placement>,
    /// For each cell, its first placement.
    first_placements: Vec<usize>,
    /// For each cell, whether a ship must cover it.
    required: Vec<bool>,
    /// For each cell, the quotas that no piece from there on adds to.
    closed_quotas: Vec<u128>,
    /// For each kind of ship, and then for water.
    effects: Vec<Effect<T>>,
}

/// What a step does to the partial fleets.
struct Effect<T> {
    /// What it adds to a partial fleet's number.
    shift: usize,
    /// A mask for each partial fleet, all ones if it has room for the step.
    room: Vec<T>,
}

impl<T: Count> Plan<T> {
    /// `None` if the fleet has too many parts, or a state too many bits.
    pub fn new(packing: &Packing) -> Option<Self> {
        let Packing { rows, columns, .. } = *packing;
        let index_of = |(row, column): (usize, usize)| row * columns + column;
        let effects = Self::effects(&packing.fleet)?;
        let fields = Fields::new(packing)?;

        let mut placements = Vec::new();
        for (index, piece) in packing.pieces.iter().enumerate() {
            let Some(stamp) = fields.stamp(packing, piece) else { continue };
            let corner = index_of(piece.corner);
            placements.push(Placement { piece: index, kind: piece.kind, corner, stamp });
        }
        placements.sort_by_key(|placement| placement.corner);
        let first = |cell| placements.partition_point(|placement| placement.corner < cell);

        let mut required = vec![false; rows * columns];
        packing.required.iter().for_each(|&cell| required[index_of(cell)] = true);
        let mut closed_quotas = vec![0; rows * columns + 1];
        for (index, quota) in packing.quotas.iter().enumerate() {
            let adding = packing.pieces.iter().filter(|piece| quota.share_of(piece) > 0);
            let end = adding.map(|piece| index_of(piece.corner) + 1).max().unwrap_or(0);
            closed_quotas[end..].iter_mut().for_each(|closed| *closed |= fields.quota_mask(index));
        }
        Some(Self {
            rows,
            columns,
            fleets: effects[0].room.len(),
            fields,
            first_placements: (0..=rows * columns).map(first).collect(),
            placements,
            required,
            closed_quotas,
            effects,
        })
    }

    fn effects(fleet: &[usize]) -> Option<Vec<Effect<T>>> {
        let bases = || fleet.iter().map(|ships| ships + 1);
        let fleets =
            bases().try_fold(1, |all, base| Some(all * base).filter(|&n| n <= MOST_FLEETS))?;
        let none = T::default();
        let mut effects = Vec::new();
        let mut shift = fleets;
        for base in bases() {
            shift /= base;
            let placed = |fleet| fleet / shift % base;
            let room = |fleet| if placed(fleet) + 1 < base { !none } else { none };
            effects.push(Effect { shift, room: (0..fleets).map(room).collect() });
        }
        effects.push(Effect { shift: 0, room: vec![!none; fleets] });
        Some(effects)
    }

    /// The shift and the room masks of a placement, or of none.
    #[inline]
    pub fn effect(&self, placement: Option<&Placement>) -> (usize, &[T]) {
        let kind = placement.map_or(self.effects.len() - 1, |placement| placement.kind);
        let Effect { shift, room } = &self.effects[kind];
        (*shift, room)
    }

    pub fn placements_at(&self, row: usize, column: usize) -> Range<usize> {
        let cell = row * self.columns + column;
        self.first_placements[cell]..self.first_placements[cell + 1]
    }

    pub fn is_required(&self, row: usize, column: usize) -> bool {
        self.required[row * self.columns + column]
    }

    /// Whether a state at this cell has met the quotas that it can no longer add to.
    #[inline]
    pub fn admits(&self, profile: Profile, row: usize, column: usize) -> bool {
        profile.meets(self.closed_quotas[row * self.columns + column])
    }
}
