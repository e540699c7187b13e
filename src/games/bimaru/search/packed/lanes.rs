//! Sixteen lines of sixteen cells: a whole board in one AVX2 register.

use std::arch::x86_64::__m256i;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use pulp::cast;
use pulp::x86::V3;

pub(super) const SIDE: usize = 16;

/// For each line, a mask of cells or a number. It carries the proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Lanes(__m256i, V3);

impl Lanes {
    #[inline(always)]
    pub fn new(simd: V3, lanes: [u16; SIDE]) -> Self {
        Self(cast(lanes), simd)
    }

    #[inline(always)]
    pub fn all(simd: V3, value: u16) -> Self {
        Self(simd.avx._mm256_set1_epi16(value as i16), simd)
    }

    /// `cells` in each of the `lines`.
    #[inline(always)]
    pub fn block(simd: V3, lines: u16, cells: u16) -> Self {
        let own_bit = Self::new(simd, BITS);
        (Self::all(simd, lines) & own_bit).equal(own_bit) & Self::all(simd, cells)
    }

    #[inline(always)]
    fn with(self, lanes: __m256i) -> Self {
        Self(lanes, self.1)
    }

    /// The line and place of the first cell.
    #[inline(always)]
    pub fn first(self) -> Option<(usize, usize)> {
        let empty = self.1.avx2._mm256_movemask_epi8(self.equal(Self::all(self.1, 0)).0);
        let line = empty.trailing_ones() as usize / 2;
        let lanes: [u16; SIDE] = cast(self.0);
        lanes.get(line).map(|cells| (line, cells.trailing_zeros() as usize))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.1.avx._mm256_testz_si256(self.0, self.0) == 1
    }

    /// The number of cells in each line, by looking up each half byte.
    #[inline(always)]
    pub fn counts(self) -> Self {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let avx2 = self.1.avx2;
        let table = cast([ONES; 2]);
        let low = Self::all(self.1, 0x0f0f);
        let low_ones = self.with(avx2._mm256_shuffle_epi8(table, (self & low).0));
        let high_ones = self.with(avx2._mm256_shuffle_epi8(table, (self.back::<4>() & low).0));
        self.with(avx2._mm256_maddubs_epi16((low_ones + high_ones).0, Self::all(self.1, 0x0101).0))
    }

    /// The sum of numbers that are each below 256.
    #[inline(always)]
    pub fn total(self) -> u64 {
        let [a, b, c, d]: [u64; 4] =
            cast(self.1.avx2._mm256_sad_epu8(self.0, Self::all(self.1, 0).0));
        a + b + c + d
    }

    /// Whole lines, where this number is less than the other.
    #[inline(always)]
    pub fn below(self, other: Self) -> Self {
        self.with(self.1.avx2._mm256_cmpgt_epi16(other.0, self.0))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        self.with(self.1.avx2._mm256_cmpeq_epi16(self.0, other.0))
    }

    /// Each cell moved along its line, towards the end.
    #[inline(always)]
    pub fn on<const PLACES: i32>(self) -> Self {
        self.with(self.1.avx2._mm256_slli_epi16::<PLACES>(self.0))
    }

    #[inline(always)]
    pub fn back<const PLACES: i32>(self) -> Self {
        self.with(self.1.avx2._mm256_srli_epi16::<PLACES>(self.0))
    }

    /// For each line, the cells of the lines on either side.
    #[inline(always)]
    pub fn flanks(self) -> Self {
        let avx2 = self.1.avx2;
        let low_half_up = avx2._mm256_permute2x128_si256::<0x08>(self.0, self.0);
        let high_half_down = avx2._mm256_permute2x128_si256::<0x81>(self.0, self.0);
        self.with(avx2._mm256_alignr_epi8::<14>(self.0, low_half_up))
            | self.with(avx2._mm256_alignr_epi8::<2>(high_half_down, self.0))
    }

    /// Rows for columns. Sorting the bytes makes each 8x8 quarter a 64-bit word, where three swaps
    /// of ever larger squares transpose it; the quarters then go to their mirrored places.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        const APART: [u8; 16] = [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15];
        const TOGETHER: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
        let avx2 = self.1.avx2;
        let quarters = self.with(avx2._mm256_shuffle_epi8(self.0, cast([APART; 2])));
        let quarters = quarters
            .swap::<7>(0x00aa_00aa_00aa_00aa)
            .swap::<14>(0x0000_cccc_0000_cccc)
            .swap::<28>(0xf0f0_f0f0);
        let mirrored = avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(quarters.0);
        self.with(avx2._mm256_shuffle_epi8(mirrored, cast([TOGETHER; 2])))
    }

    /// In each 64-bit word, swaps the bits of `mask` with those `GAP` above them.
    #[inline(always)]
    fn swap<const GAP: i32>(self, mask: u64) -> Self {
        let avx2 = self.1.avx2;
        let differing =
            (self ^ self.with(avx2._mm256_srli_epi64::<GAP>(self.0))) & self.with(cast([mask; 4]));
        self ^ differing ^ self.with(avx2._mm256_slli_epi64::<GAP>(differing.0))
    }
}

const BITS: [u16; SIDE] =
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

macro_rules! lane_by_lane {
    ($trait:ident, $method:ident, $instruction:ident) => {
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(self.1.avx2.$instruction(self.0, other.0))
            }
        }
    };
}
lane_by_lane!(BitAnd, bitand, _mm256_and_si256);
lane_by_lane!(BitOr, bitor, _mm256_or_si256);
lane_by_lane!(BitXor, bitxor, _mm256_xor_si256);
lane_by_lane!(Add, add, _mm256_add_epi16);
lane_by_lane!(Sub, sub, _mm256_sub_epi16);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(self.1, u16::MAX)
    }
}
