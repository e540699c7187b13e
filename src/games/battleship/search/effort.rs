//! Limits on a method's work, past which another method takes over.

use crate::search::MEGABYTE;

/// Limits on work, not time, so that a result does not depend on the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// That an enumeration may visit.
    pub positions: f64,
    pub sweep_bytes: usize,
    pub samples: u64,
}

impl Effort {
    /// A larger sweep could not be freed promptly when it is stopped.
    pub const FULL: Self = Self { positions: 1e9, sweep_bytes: 768 * MEGABYTE, samples: 1 << 20 };
    /// For a move, where a close estimate is as good as the truth.
    pub const QUICK: Self = Self { positions: 1e6, sweep_bytes: 16 * MEGABYTE, samples: 1 << 16 };
}
