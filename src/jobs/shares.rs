//! How a process's memory is divided, so that no kind of work can take another's.

use super::settings::Settings;
use crate::search::MEGABYTE;

/// Each whole gigabyte pays for one more unit of room for requests.
const BYTES_PER_EXTRA_UNIT: usize = 1024 * MEGABYTE;
/// All the buffers, slots and connections of one unit, at their worst.
const UNIT_BYTES: usize = 200 * MEGABYTE;
/// All moves together have a fifth.
const MOVES_DIVISOR: usize = 5;
const BRIEF_SEARCH_DIVISOR: usize = 64;
/// The three kinds of trial, and the setting of a challenge.
const BRIEF_SEARCHES: usize = 4;

/// In bytes, apart from the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shares {
    /// For all jobs together. Any one of them may use it all.
    pub jobs: usize,
    /// Set aside for each slot for moves.
    pub each_move: usize,
    /// Set aside for each trial, and for setting a challenge. They may borrow from the jobs' too.
    pub each_brief_search: usize,
    /// What the room for requests is multiplied by. The first unit is outside `--memory-mb`.
    pub request_units: usize,
}

impl Shares {
    pub fn of(settings: &Settings) -> Self {
        let all = settings.memory_mb.saturating_mul(MEGABYTE);
        let extra_units = if settings.serves_requests { all / BYTES_PER_EXTRA_UNIT } else { 0 };
        let move_slots = settings.move_workers + settings.spare_move_workers();
        let each_move = (all / MOVES_DIVISOR).checked_div(move_slots).unwrap_or(0);
        let each_brief_search = all / BRIEF_SEARCH_DIVISOR;
        let set_aside =
            extra_units * UNIT_BYTES + move_slots * each_move + BRIEF_SEARCHES * each_brief_search;
        Self { jobs: all - set_aside, each_move, each_brief_search, request_units: 1 + extra_units }
    }
}
