//! Learning to hunt and to hide, from games that the engine plays against itself.
//!
//! `practice` plays them. `policy_gradient` trains the network that rates shots, with the help of a
//! `critic`, and `multiplicative_weights` finds the habit that is hardest to beat.

mod critic;
mod multiplicative_weights;
mod policy_gradient;
mod practice;

pub(crate) use multiplicative_weights::HiderTrainer;
pub(crate) use policy_gradient::HunterTrainer;
pub(crate) use practice::MeanShots;
