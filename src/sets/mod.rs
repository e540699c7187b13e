//! Puzzle sets: the same puzzles for every entrant, our clock, and a ranking.

mod answer;
mod attempts;
mod catalogue;
mod definition;
mod grading;
mod limits;
mod preparation;
mod ranking;
mod series;
mod starters;

pub(crate) use answer::read_answers;
pub(crate) use attempts::{find_attempt, start_attempt};
pub(crate) use catalogue::{create, delete, find, list, wait_until_prepared};
pub(crate) use definition::SetDefinition;
pub(crate) use grading::{Verdict, grade};
pub(crate) use limits::{MOST_ENTRANTS, MOST_PUZZLES, grading_bytes, most_bytes_of};
pub(crate) use preparation::start_preparing;
pub(crate) use ranking::{Entry, PageEnd, PageRequest, Ranking, ranking};
