//! Rating shots under the classic rules with a small neural network.
//!
//! `features` describes each promising cell, with the help of `coverage` and `parity`, and `rating`
//! has a `perceptron` turn that into a chance of choosing it. `learning` found the weights.

mod coverage;
mod features;
mod parity;
mod perceptron;
mod rating;

pub(super) use features::{CELL_FEATURES, LENGTHS, STATE_FEATURES, Survey};
pub(super) use perceptron::Perceptron;
pub(super) use rating::{Policy, Rated, TRAINED, best_of, drawn_from};
