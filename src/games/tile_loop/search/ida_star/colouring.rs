//! The pattern that the 4x4 tables see: each tile is known only by its home row, its colour.

pub(super) const LOW_BITS: u32 = 0x5555_5555;

/// Two bits a cell and a byte a row, in reading order from the low end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Colouring(pub u32);

impl Colouring {
    pub const SOLVED: Self = Self(0xffaa_5500);
    /// Mirrors and turns that keep the top two rows on top, and every distance as it is.
    pub const SYMMETRIES: usize = 16;

    pub fn from_fn(colour_at: impl Fn(usize) -> usize) -> Self {
        Self((0..16).map(|cell| (colour_at(cell) as u32) << (2 * cell)).sum())
    }

    pub fn rows(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// The top two rows and the bottom two.
    pub fn halves(self) -> [u16; 2] {
        [self.0 as u16, (self.0 >> 16) as u16]
    }

    /// Shifts a row `steps` cells right.
    #[inline]
    pub fn turn_row(self, row: usize, steps: u32) -> Self {
        let old = (self.0 >> (8 * row)) as u8;
        Self(self.0 ^ u32::from(old ^ old.rotate_left(2 * steps)) << (8 * row))
    }

    /// Shifts a column `steps` cells down.
    #[inline]
    pub fn turn_column(self, column: usize, steps: u32) -> Self {
        let mask = 0x0303_0303 << (2 * column);
        Self(self.0 & !mask | (self.0 & mask).rotate_left(8 * steps))
    }

    /// The low bit of each cell of one colour.
    #[inline]
    pub fn cells_of(self, colour: usize) -> u32 {
        let differences = self.0 ^ (colour as u32 * LOW_BITS);
        !(differences | differences >> 1) & LOW_BITS
    }

    /// Gives `cells` the next colour, or the one before.
    #[inline]
    pub fn recolour(self, cells: u32, forward: bool) -> Self {
        let carries = cells & if forward { self.0 } else { !self.0 };
        Self(self.0 ^ cells ^ carries << 1)
    }

    /// Swaps rows with columns, by two delta swaps.
    #[inline]
    pub fn transposed(self) -> Self {
        let swap = |bits: u32, mask: u32, by: u32| {
            let differences = (bits ^ bits >> by) & mask;
            bits ^ differences ^ differences << by
        };
        Self(swap(swap(self.0, 0x00cc_00cc, 6), 0x0000_f0f0, 12))
    }

    /// The colourings one move away.
    pub fn neighbours(self) -> [Self; 16] {
        let mut neighbours = [self; 16];
        for index in 0..8 {
            let line = index / 2;
            let steps = [1, 3][index % 2];
            neighbours[index] = self.turn_row(line, steps);
            neighbours[index + 8] = self.turn_column(line, steps);
        }
        neighbours
    }

    /// The image under a symmetry: its low two bits turn every row, the next mirrors left and
    /// right, and the last swaps rows 0 and 1, and 2 and 3, along with their colours.
    pub fn image(self, symmetry: usize) -> Self {
        let swap = |bits: u32, mask: u32, by: u32| (bits & mask) << by | bits >> by & mask;
        let mut bits =
            u32::from_le_bytes(self.rows().map(|row| row.rotate_left(2 * symmetry as u32)));
        if symmetry & 4 != 0 {
            bits = swap(swap(bits, 0x3333_3333, 2), 0x0f0f_0f0f, 4);
        }
        if symmetry & 8 != 0 {
            bits = swap(bits, 0x00ff_00ff, 8) ^ LOW_BITS;
        }
        Self(bits)
    }
}

/// How many of the first `cells` cells in `bits` have each colour.
pub(super) fn colour_counts(bits: u16, cells: usize) -> [usize; 4] {
    let mut counts = [0; 4];
    for cell in 0..cells {
        counts[usize::from(bits >> (2 * cell) & 3)] += 1;
    }
    counts
}
