//! The tiles that some lines hold.

use rustc_hash::FxHashSet;

use super::tiles::{self, Alphabet, MOST_TILES};
use crate::input::text::Line;

pub(super) struct TileSet {
    alphabet: Alphabet,
    tiles: FxHashSet<u32>,
    highest: u32,
}

impl TileSet {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, tiles: FxHashSet::default(), highest: 0 }
    }

    /// Of lines that may have slips in them.
    pub fn of<'a>(alphabet: Alphabet, lines: impl Iterator<Item = Line<'a>>) -> Self {
        let mut set = Self::new(alphabet);
        for tile in lines.flat_map(|line| tiles::of(&line, alphabet)).take(MOST_TILES) {
            set.insert(tile);
        }
        set
    }

    /// Whether the cell holds a tile that is new, and that some board has.
    pub fn insert(&mut self, cell: Option<u32>) -> bool {
        let Some(tile) = cell.filter(|tile| *tile as usize <= MOST_TILES) else { return false };
        self.highest = self.highest.max(tile);
        self.tiles.insert(tile)
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Whether they are the first so many tiles, as a board's are.
    pub fn is_complete(&self) -> bool {
        let first = usize::from(self.alphabet == Alphabet::Numbers && !self.tiles.contains(&0));
        self.highest as usize + 1 == first + self.len()
    }

    /// Whether most of the smaller set is in the other too. Two boards share their tiles like that,
    /// while the parts of one board share only what was mistyped.
    pub fn repeats(&self, other: &Self) -> bool {
        const FEWEST_SHARED: usize = 3;
        let shared = self.tiles.intersection(&other.tiles).count();
        shared >= FEWEST_SHARED && 2 * shared > self.len().min(other.len())
    }
}
