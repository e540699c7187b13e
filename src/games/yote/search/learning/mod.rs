//! Fitting the evaluation to the engine's own games.
//!
//! `self_play` turns games into examples. `texel_tuning` fits the weighted count to them, and
//! `network_training` the network, by `backpropagation`.

mod backpropagation;
mod network_training;
mod odds;
mod self_play;
mod texel_tuning;

pub(crate) use network_training::NetworkTrainer;
pub(crate) use texel_tuning::TexelTuner;
