//! A state of the sweep, packed into one integer.

use std::ops::Range;

use super::packing::{Packing, Piece};

/// The broken profile: for each column, how many more of its rows the placed ships take. Above
/// those is a counter for each quota.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Profile(u128);

/// What placing a piece does to a profile.
pub(super) struct Stamp {
    /// The bits of the columns that must be free.
    columns: u128,
    added: u128,
}

/// A quota's bits. They start at a number from which its total makes them all ones, so a ship too
/// many carries into the guard bit above them.
struct Counter {
    bits: Range<u32>,
}

impl Counter {
    fn mask(&self) -> u128 {
        (1 << self.bits.end) - (1 << self.bits.start)
    }
}

/// Which bits of a profile mean what.
pub(super) struct Fields {
    columns: usize,
    column_bits: usize,
    /// The lowest column's bits.
    column_mask: u128,
    counters: Vec<Counter>,
    guards: u128,
    pub start: Profile,
}

impl Fields {
    /// `None` if they take more than 128 bits.
    pub fn new(packing: &Packing) -> Option<Self> {
        let bits_for = |most: usize| usize::BITS - most.leading_zeros();
        let heights = packing.pieces.iter().map(|piece| packing.box_of(piece).0);
        let column_bits = bits_for(heights.max().unwrap_or(1));
        let mut used = column_bits * packing.columns as u32;
        let mut fields = Self {
            columns: packing.columns,
            column_bits: column_bits as usize,
            column_mask: (1 << column_bits) - 1,
            counters: Vec::new(),
            guards: 0,
            start: Profile(0),
        };
        for quota in &packing.quotas {
            let counter = Counter { bits: used..used + bits_for(quota.total) };
            used = counter.bits.end + 1;
            fields.guards |= 1u128.checked_shl(counter.bits.end)?;
            fields.start.0 |= counter.mask() - ((quota.total as u128) << counter.bits.start);
            fields.counters.push(counter);
        }
        (used <= u128::BITS).then_some(fields)
    }

    /// `None` if the piece alone is too much for a quota.
    pub fn stamp(&self, packing: &Packing, piece: &Piece) -> Option<Stamp> {
        let (height, width) = packing.box_of(piece);
        let (_, first) = piece.corner;
        let ones: u128 = (first..first + width).map(|at| 1 << (self.column_bits * at)).sum();
        let mut stamp = Stamp { columns: ones * self.column_mask, added: ones * height as u128 };
        for (quota, counter) in packing.quotas.iter().zip(&self.counters) {
            let share = Some(quota.share_of(piece)).filter(|share| *share <= quota.total)?;
            stamp.added |= (share as u128) << counter.bits.start;
        }
        Some(stamp)
    }

    /// The bits that are all ones once this quota is met.
    pub fn quota_mask(&self, quota: usize) -> u128 {
        self.counters[quota].mask()
    }

    #[inline]
    pub fn covers(&self, profile: Profile, column: usize) -> bool {
        profile.0 >> (self.column_bits * column) & self.column_mask != 0
    }

    /// `None` if the piece's place is taken, or it would overfill a quota.
    #[inline]
    pub fn place(&self, profile: Profile, stamp: &Stamp) -> Option<Profile> {
        let placed = profile.0.wrapping_add(stamp.added);
        (profile.0 & stamp.columns == 0 && placed & self.guards == 0).then_some(Profile(placed))
    }

    /// Moves past `column`, to the next free cell of the row or to its end.
    #[inline]
    pub fn pass(&self, mut profile: Profile, mut column: usize) -> (usize, Profile) {
        column += usize::from(!self.covers(profile, column));
        while column < self.columns && self.covers(profile, column) {
            profile.0 -= 1 << (self.column_bits * column);
            column += 1;
        }
        (column, profile)
    }
}

impl Profile {
    /// `quotas` is a union of [`Fields::quota_mask`].
    #[inline]
    pub fn meets(self, quotas: u128) -> bool {
        self.0 & quotas == quotas
    }
}
