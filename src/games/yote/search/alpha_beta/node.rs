//! What a parent tells a node of the search.

use crate::games::yote::search::score::Score;

/// The scores that matter: above `alpha`, which the mover already has, and below `beta`, which
/// the opponent would avoid.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// A null window, which asks only whether a score is above `alpha`.
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// The same window from the opponent's side, as negamax needs it.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The plies still to search.
    pub depth: i32,
    /// The plies from the root.
    pub ply: u8,
    pub window: Window,
    /// False straight after a null move, and while one is being verified.
    pub may_pass: bool,
}

impl Node {
    pub fn child(self, reduction: i32, window: Window) -> Self {
        let depth = self.depth - 1 - reduction;
        Self { depth, ply: self.ply + 1, window: window.flipped(), may_pass: true }
    }
}
