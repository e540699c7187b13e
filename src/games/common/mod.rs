//! What every game builds its operations from.

mod invalid;
mod operation;
mod preset;
pub(crate) mod text;

pub use invalid::Invalid;
pub(crate) use invalid::{Fault, within};
pub(crate) use operation::{Fields, Instance, JSON_ONLY, Kind, Operation, Report, Size, TimeLimit};
pub(crate) use preset::name_or_object;
