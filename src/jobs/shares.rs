//! How a process's memory is divided, so that no kind of work can take another's.

use super::settings::Settings;
use crate::search::MEGABYTE;

/// Requests have a fifth of what the cap has beyond this.
const CAP_WITH_NOTHING_FOR_REQUESTS: usize = 128 * MEGABYTE;
const REQUESTS_DIVISOR: usize = 5;
/// All the buffers, slots and connections of one unit of room for requests.
const UNIT_BYTES: usize = 192 * MEGABYTE;
const JOB_SLOTS_DIVISOR: usize = 32;
/// All moves together have a fifth.
const MOVES_DIVISOR: usize = 5;
const HOUSE_DIVISOR: usize = 64;
const BRIEF_SEARCH_DIVISOR: usize = 64;
/// The three kinds of trial, and one slot for setting a challenge or trying a set's puzzle.
const BRIEF_SEARCHES: usize = 4;

/// In bytes, apart from the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shares {
    /// For all jobs together. Any one of them may use it all.
    pub jobs: usize,
    /// Set aside for each slot for jobs, so that a small job never gives way to a large one.
    pub each_job: usize,
    /// Set aside for each slot for moves.
    pub each_move: usize,
    /// Set aside for each slot on which the arena's house thinks.
    pub each_house_move: usize,
    /// Set aside for each trial, and for setting a challenge. They may borrow from the jobs' too.
    pub each_brief_search: usize,
    /// What the room for requests is multiplied by. The first unit is outside `--memory-mb`.
    pub request_units: usize,
}

impl Shares {
    pub fn of(settings: &Settings) -> Self {
        let all = settings.memory_mb.saturating_mul(MEGABYTE);
        let for_requests = match settings.serves_requests {
            true => all.saturating_sub(CAP_WITH_NOTHING_FOR_REQUESTS) / REQUESTS_DIVISOR,
            false => 0,
        };
        let move_slots = settings.move_workers + settings.spare_move_workers();
        let each_move = (all / MOVES_DIVISOR).checked_div(move_slots).unwrap_or(0);
        let each_job = (all / JOB_SLOTS_DIVISOR).checked_div(settings.workers).unwrap_or(0);
        let each_house_move = all / HOUSE_DIVISOR / settings.house_workers;
        let each_brief_search = all / BRIEF_SEARCH_DIVISOR;

        let set_aside = for_requests
            + move_slots * each_move
            + settings.workers * each_job
            + settings.house_workers * each_house_move
            + BRIEF_SEARCHES * each_brief_search;
        Self {
            jobs: all - set_aside,
            each_job,
            each_move,
            each_house_move,
            each_brief_search,
            request_units: 1 + for_requests / UNIT_BYTES,
        }
    }
}
