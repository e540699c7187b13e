//! Making an ambiguous puzzle unique with the fewest hints, by the implicit hitting set method.
//!
//! A hint rules out a rival solution exactly when the two differ in its cell. So the hints must be
//! a `hitting_set` of the rivals' differences. Those may be too many to list, so the solver is
//! asked for `rivals` only when a set hits all that are known.

mod fewest;
mod hitting_set;
mod rivals;

pub use fewest::{Repaired, repair};
