//! What the annealer weighs, and how that changes from its start to its end.

/// How changes are judged at one moment. All costs are in moves.
#[derive(Clone, Copy)]
pub(super) struct Climate {
    pub temperature: f32,
    /// What a miss by one cell costs.
    pub weight: f32,
    /// A miss counts as its distance to this power. Below 1, it favours a few long misses over many
    /// short ones.
    pub miss_power: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    start: Climate,
    end: Climate,
    /// The chance, at each move, of trying to drop it, and of trying a new one there.
    pub(super) edit_rate: f32,
    /// The chance, at each move, of trying a whole new commutator there.
    pub(super) commutator_rate: f32,
}

impl Schedule {
    /// For a scramble, starting from no moves. A miss costs so little that a move stays only if it
    /// helps much of its line, which the scramble's own moves do once they are in the right order.
    pub const UNSCRAMBLING: Self = Self {
        start: Climate { temperature: 0.27, weight: 0.22, miss_power: 0.85 },
        end: Climate { temperature: 0.27, weight: 0.6, miss_power: 0.85 },
        edit_rate: 0.5,
        commutator_rate: 0.0,
    };

    /// For a skeleton that leaves the tiles near home. The sequence is only just free to change.
    pub const SETTLING: Self = Self {
        start: Climate { temperature: 0.37, weight: 0.7, miss_power: 0.7 },
        end: Climate { temperature: 0.37, weight: 1.1, miss_power: 0.5 },
        edit_rate: 0.0,
        commutator_rate: 0.03,
    };

    /// After settling, to bring home each tile for which that costs less than an insertion would.
    pub const HARDENING: Self = Self {
        start: Self::SETTLING.end,
        end: Climate { temperature: 0.37, weight: 3.5, miss_power: 0.2 },
        ..Self::SETTLING
    };

    /// `progress` goes from 0 to 1.
    pub(super) fn climate(&self, progress: f32) -> Climate {
        let Self { start, end, .. } = self;
        let between = |start: f32, end: f32| start * (end / start).powf(progress);
        Climate {
            temperature: between(start.temperature, end.temperature),
            weight: between(start.weight, end.weight),
            miss_power: between(start.miss_power, end.miss_power),
        }
    }
}
