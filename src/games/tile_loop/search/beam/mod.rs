//! Beam search: a breadth-first search that keeps only the best boards of each layer.
//!
//! `layers` grows the beam, `potential` scores each board's children, and the `shortlist` keeps the
//! best of them.

mod layers;
mod potential;
mod shortlist;

pub(super) use layers::{Beam, Plan};
