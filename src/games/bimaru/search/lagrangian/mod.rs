//! Lagrangian relaxation, which guides a depth-first search and can refute a branch.

mod guide;
mod multipliers;

pub(super) use guide::Guide;
