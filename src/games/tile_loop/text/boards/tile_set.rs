//! Which tiles some lines hold.

use super::tiles::{Alphabet, MOST_TILES};

/// A bit for each tile.
#[derive(Clone, Default)]
pub(super) struct TileSet {
    bits: Vec<u64>,
    len: usize,
    highest: usize,
}

impl TileSet {
    /// Whether the cell held a tile that was not here yet.
    pub fn insert(&mut self, cell: Option<u32>) -> bool {
        let Some(tile) = cell.map(|tile| tile as usize).filter(|&tile| tile <= MOST_TILES) else {
            return false;
        };
        let word = tile / 64;
        let bit = 1 << (tile % 64);
        self.bits.resize(self.bits.len().max(word + 1), 0);
        let is_new = self.bits[word] & bit == 0;
        self.bits[word] |= bit;
        self.len += usize::from(is_new);
        self.highest = self.highest.max(tile);
        is_new
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn highest(&self) -> usize {
        self.highest
    }

    /// Whether they are the first so many tiles, as a board's are.
    pub fn is_complete(&self, alphabet: Alphabet) -> bool {
        let has_zero = self.bits.first().is_some_and(|bits| bits & 1 == 1);
        let first = usize::from(alphabet == Alphabet::Numbers && !has_zero);
        self.highest + 1 == first + self.len
    }

    /// Whether most of the smaller set is in the other too. Two boards share their tiles like that,
    /// while the parts of one board share only what was mistyped.
    pub fn repeats(&self, other: &Self) -> bool {
        const FEWEST_SHARED: usize = 3;
        let pairs = self.bits.iter().zip(&other.bits);
        let shared: usize = pairs.map(|(ours, theirs)| (ours & theirs).count_ones() as usize).sum();
        shared >= FEWEST_SHARED && 2 * shared > self.len.min(other.len)
    }
}

impl Extend<Option<u32>> for TileSet {
    fn extend<I: IntoIterator<Item = Option<u32>>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}
