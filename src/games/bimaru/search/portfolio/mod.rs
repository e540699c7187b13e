//! An algorithm portfolio: searches that take turns, since each is quick where another is lost.
//!
//! The `schedule` gives each `member` its turns, on one thread or several. A `runner` counts one
//! thread's work, and pools what it finds with the others'.
//!
//! Turns are measured in work, not time, so on one thread a puzzle gets the same answer however
//! busy the machine. The unit of work is one node of the plain depth-first search.

mod member;
mod runner;
mod schedule;

pub(super) use schedule::{UNLIMITED, search, search_from};
