//! What is known of a position while its table is being computed.

/// A tag in the two highest bits, and a distance below them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value(u16);

const DISTANCE: u16 = 0x3fff;
const DECIDED: u16 = 0x8000;
/// With [`DECIDED`] a win, and without it at least a draw.
const NO_LOSS: u16 = 0x4000;

impl Value {
    /// It is not lost, and is a draw unless a step turns out to win.
    pub const SAFE: Self = Self(NO_LOSS);

    pub fn win(distance: u16) -> Self {
        Self(DECIDED | NO_LOSS | distance)
    }

    pub fn loss(distance: u16) -> Self {
        Self(DECIDED | distance)
    }

    /// It is lost if its steps all lose, but no sooner than `distance`.
    pub fn in_danger(distance: u16) -> Self {
        Self(distance)
    }

    pub fn distance(self) -> u16 {
        self.0 & DISTANCE
    }

    pub fn is_decided(self) -> bool {
        self.0 & DECIDED != 0
    }

    pub fn is_decided_at(self, distance: u16) -> bool {
        self.0 & !NO_LOSS == DECIDED | distance
    }

    pub fn is_win(self) -> bool {
        self.0 & !DISTANCE == DECIDED | NO_LOSS
    }

    pub fn is_in_danger(self) -> bool {
        self.0 & !DISTANCE == 0
    }

    /// The value of having both choices: the quicker win, or else the slower loss.
    pub fn or(self, other: Self) -> Self {
        let merit = |value: Self| if value.is_win() { !value.distance() } else { value.0 };
        if merit(self) >= merit(other) { self } else { other }
    }
}
