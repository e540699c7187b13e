//! Beam search: a breadth-first search that keeps only the best boards of each layer.
//!
//! A board's score is the sum of its tiles' squared distances from home, which draws them all in
//! together. The plain distances are added, which favours bringing a near tile all the way home.

mod effects;
mod layers;

pub(super) use layers::Beam;
