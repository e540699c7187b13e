//! The walking distance: the fewest column moves that sort the colours, if row moves are free.
//!
//! It counts column moves alone, so it adds to the same count for the transposed board.

use super::colouring::{Colouring, colour_counts};

const UNREACHED: u8 = u8::MAX;
/// The ways to colour a row, if order does not matter.
const MIXES: usize = 35;

pub(super) struct WalkingDistance {
    /// For each row of colours, the number of its mix.
    mixes: [u8; 256],
    /// By the mixes of three rows, which fix the fourth.
    distances: Vec<u8>,
}

impl WalkingDistance {
    /// A table with only the solved colouring filled in.
    pub fn blank() -> Self {
        let mut seen = Vec::new();
        let mixes = std::array::from_fn(|row| {
            let counts = colour_counts(row as u16, 4);
            let number = seen.iter().position(|mix| *mix == counts).unwrap_or_else(|| {
                seen.push(counts);
                seen.len() - 1
            });
            number as u8
        });
        let mut table = Self { mixes, distances: vec![UNREACHED; MIXES.pow(3)] };
        let solved = table.index(Colouring::SOLVED);
        table.distances[solved] = 0;
        table
    }

    pub fn entries(&self) -> usize {
        self.distances.len()
    }

    #[cfg(test)]
    pub fn reached(&self) -> usize {
        self.distances.iter().filter(|&&distance| distance != UNREACHED).count()
    }

    #[inline]
    pub fn distance(&self, colouring: Colouring) -> u8 {
        self.distances[self.index(colouring)]
    }

    #[inline]
    fn index(&self, colouring: Colouring) -> usize {
        let mix = |row: usize| usize::from(self.mixes[usize::from(colouring.rows()[row])]);
        (mix(0) * MIXES + mix(1)) * MIXES + mix(2)
    }

    /// Fills in and queues the neighbours of `from` that are new.
    pub fn expand(&mut self, from: Colouring, queue: &mut Vec<Colouring>) {
        let further = self.distance(from) + 1;
        // Free row moves can bring any one cell of each row into the first column.
        for turns in 0..256 {
            let lined_up =
                (0..4).fold(from, |rows, row| rows.turn_row(row, turns >> (2 * row) & 3));
            for to in [1, 3].map(|steps| lined_up.turn_column(0, steps)) {
                let index = self.index(to);
                if self.distances[index] == UNREACHED {
                    self.distances[index] = further;
                    queue.push(to);
                }
            }
        }
    }
}
