//! The arena.

mod bots;
mod clocks;
mod games;
mod ratings;
mod seating;
mod tournaments;
