//! What the network sees of a position on the standard board.

use super::terms::{TERMS, Terms};
use crate::games::yote::rules::{Position, Rules};

const HEIGHT: usize = Rules::STANDARD.height as usize;
const WIDTH: usize = Rules::STANDARD.width as usize;
const STONES: u8 = Rules::STANDARD.stones;

/// Three cells in a line hold a jump, so they are the smallest pattern that says much.
const LINE_COUNT: usize = HEIGHT * (WIDTH - 2) + (HEIGHT - 2) * WIDTH;
/// Each of the cells is vacant, the mover's or the waiter's.
const LINE_PATTERNS: usize = 3 * 3 * 3;
/// The first cell of each line, then the second of each, then the third. Each list is padded
/// to whole vector registers.
const LINES: [[u32; SHOWN]; 3] = lines();

/// The two reserves are a pair of numbers, and so are the two sides' stones.
const PAIR_COUNT: usize = 2;
const PAIR_PATTERNS: usize = (STONES as usize + 1).pow(2);

/// How many patterns a position shows.
const SHOWN: usize = LINE_COUNT + PAIR_COUNT;
pub(crate) const PATTERNS: usize = LINE_COUNT * LINE_PATTERNS + PAIR_COUNT * PAIR_PATTERNS;
pub(crate) const COUNTS: usize = 2 * TERMS.len();

pub(crate) struct Features {
    /// The pattern that each line shows, and each pair. All are below [`PATTERNS`].
    pub patterns: [u32; SHOWN],
    /// The mover's terms, then the waiter's.
    pub counts: [[i16; TERMS.len()]; 2],
}

impl Features {
    #[inline(always)]
    pub fn of(position: &Position<u32>, sides: &[Terms; 2]) -> Self {
        let Position { mover, waiter, .. } = position;
        let digit = |cell: u32| (mover.board >> cell & 1) + 2 * (waiter.board >> cell & 1);
        let mut patterns = [0; SHOWN];
        for (line, pattern) in patterns.iter_mut().enumerate() {
            let first = (line * LINE_PATTERNS) as u32;
            *pattern = first
                + 9 * digit(LINES[0][line])
                + 3 * digit(LINES[1][line])
                + digit(LINES[2][line]);
        }

        let pairs = [(mover.reserve, waiter.reserve), (mover.stones, waiter.stones)];
        for (pair, (own, enemy)) in pairs.into_iter().enumerate() {
            let first = (LINE_COUNT * LINE_PATTERNS + pair * PAIR_PATTERNS) as u32;
            let both = own.min(STONES) * (STONES + 1) + enemy.min(STONES);
            patterns[LINE_COUNT + pair] = first + u32::from(both);
        }

        Self { patterns, counts: [sides[0].counts, sides[1].counts] }
    }
}

const fn lines() -> [[u32; SHOWN]; 3] {
    let mut lines = [[0; SHOWN]; 3];
    let mut found = 0;
    let mut index = 0;
    while index < 2 * HEIGHT * WIDTH {
        let cell = index % (HEIGHT * WIDTH);
        let is_row = index < HEIGHT * WIDTH;
        let fits = if is_row { cell % WIDTH + 2 < WIDTH } else { cell / WIDTH + 2 < HEIGHT };
        let step = if is_row { 1 } else { WIDTH };
        if fits {
            lines[0][found] = cell as u32;
            lines[1][found] = (cell + step) as u32;
            lines[2][found] = (cell + 2 * step) as u32;
            found += 1;
        }
        index += 1;
    }
    lines
}
