//! The habits in use. Each row of `berths` is open sea, end on, near an edge, along an edge, and in
//! a corner. `meetings` is end to end, side by side, elbow, tee, diagonal, and one apart.

use super::habit::{Habit, LONG};
use crate::games::battleship::rules::{Preset, Rules};

// `solvery battleship train hider --preset NAME` prints each of these five.
const SMALL: Habit = Habit::NONE;

const CLASSIC: Habit = Habit {
    berths: [
        [1.0; 5],
        [1.0, 1.0, 1.05, 1.6, 2.1],
        [1.0, 1.0, 1.35, 1.4, 2.3],
        [1.0, 1.0, 1.4, 1.4, 2.3],
        [1.0, 1.0, 1.5, 3.8, 4.8],
    ],
    meetings: [0.55, 1.35, 0.75, 0.9, 0.95, 1.15],
};

const RUSSIAN: Habit = Habit::NONE;

const SEA_BATTLE_8: Habit = Habit::NONE;

const SEA_BATTLE_9: Habit = Habit::NONE;

/// The habit that is hardest to beat even when it is known. Rules that are no preset's take that
/// of a preset like them.
pub(crate) fn careful(rules: &Rules) -> Habit {
    match (rules.touching, rules.announce_sunk) {
        _ if *rules == Preset::SeaBattle8.rules() => SEA_BATTLE_8,
        _ if *rules == Preset::SeaBattle9.rules() => SEA_BATTLE_9,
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
