//! The habits in use. Each row of `berths` is open sea, end on, near an edge, along an edge, and in
//! a corner. `meetings` is end to end, side by side, elbow, tee, diagonal, and one apart.

use super::habit::{Habit, LONG};
use crate::games::battleship::rules::{Preset, Rules};

// `solvery battleship train hider --preset NAME` prints each of these three.
const SMALL: Habit = Habit {
    berths: [
        [1.00, 1.00, 1.00, 1.00, 1.00],
        [1.00, 1.14, 1.01, 1.21, 1.56],
        [1.00, 1.00, 1.00, 1.00, 1.00],
        [1.00, 1.00, 1.00, 1.00, 1.00],
        [1.00, 1.00, 1.00, 1.00, 1.00],
    ],
    meetings: [1.15, 1.13, 1.15, 1.00, 1.01, 1.00],
};

const CLASSIC: Habit = Habit {
    berths: [
        [1.00, 1.00, 1.00, 1.00, 1.00],
        [1.00, 1.06, 1.02, 1.40, 1.98],
        [1.00, 1.00, 1.34, 1.49, 2.27],
        [1.00, 1.00, 1.16, 1.20, 2.21],
        [1.00, 0.93, 1.32, 3.46, 4.51],
    ],
    meetings: [0.60, 1.45, 0.77, 0.94, 0.97, 1.07],
};

const RUSSIAN: Habit = Habit {
    berths: [
        [1.00, 0.95, 1.00, 1.00, 0.83],
        [1.00, 1.09, 0.99, 0.95, 1.75],
        [1.00, 1.21, 0.81, 1.20, 1.74],
        [1.00, 1.26, 0.70, 2.03, 2.27],
        [1.00, 1.00, 1.00, 1.00, 1.00],
    ],
    meetings: [1.00, 1.00, 1.00, 1.00, 1.00, 1.00],
};

/// The habit that is hardest to beat even when it is known. Rules that are no preset's take that
/// of a preset like them.
pub(crate) fn careful(rules: &Rules) -> Habit {
    match (rules.touching, rules.announce_sunk) {
        // These boards are so full that fitting finds nothing better than chance.
        _ if *rules == Preset::SeaBattle8.rules() => Habit::NONE,
        _ if *rules == Preset::SeaBattle9.rules() => Habit::NONE,
        (false, _) => RUSSIAN,
        (true, true) => CLASSIC,
        (true, false) => SMALL,
    }
}

const HUGS_THE_EDGES: Habit =
    Habit { berths: [[1.0, 1.0, 1.0, 100.0, 100.0]; LONG], ..Habit::NONE };
const FAVOURS_THE_RIM: Habit = Habit { berths: [[1.0, 4.0, 4.0, 6.0, 6.0]; LONG], ..Habit::NONE };
const SHUNS_THE_EDGES: Habit = Habit { berths: [[1.0, 0.1, 1.0, 0.05, 0.05]; LONG], ..Habit::NONE };
const KEEPS_SHIPS_APART: [f64; 6] = [0.02, 0.02, 0.02, 0.02, 0.2, 1.0];

/// What someone who hides ships may do, each with its chance before the first shot. The chances
/// are a judgement, not a survey; the shots soon outweigh them. No habit at all comes first.
pub(crate) fn suspected(rules: &Rules) -> [(Habit, f64); 6] {
    let careful = careful(rules);
    [
        (Habit::NONE, 0.15),
        (careful, 0.45),
        (Habit { meetings: KEEPS_SHIPS_APART, ..careful }, 0.2),
        (HUGS_THE_EDGES, 0.05),
        (FAVOURS_THE_RIM, 0.1),
        (SHUNS_THE_EDGES, 0.05),
    ]
}
