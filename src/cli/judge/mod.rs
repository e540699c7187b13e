//! `solvery GAME judge`: grading other people's programs, with no server.

mod command;
mod report;
mod verdict;

pub(super) use command::{NAME, command, run};
