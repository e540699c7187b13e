//! `solvery yote ugi`: the engine behind the Universal Game Interface, which match runners speak.

mod go;
mod options;
mod session;

pub(super) use session::{command, run};
