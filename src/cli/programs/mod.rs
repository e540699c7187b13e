//! Running other people's programs on puzzles, for `judge` and `compete`.

mod flags;
mod process_tree;
mod run;
#[cfg(unix)]
mod strays;

pub(super) use flags::RunFlags;
pub(super) use run::{Ending, Program, Run};
