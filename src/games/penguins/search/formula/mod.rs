//! Evaluating a claim by partial evaluation: it is told one fact about a state at a time, and what
//! is left of it is another formula. States that leave the same formula need the same further work,
//! which is what lets a claim be evaluated on a whole set of them.

mod fact;
mod grounding;
mod terms;
#[cfg(test)]
mod tests;

pub(super) use fact::Fact;
pub(super) use terms::{Term, Terms};
