//! Solvers and the generator.
//!
//! `portfolio` shares the time among the methods. `ida_star` and `sat` prove lengths. `commutators`
//! solves any board at once, and `shortening` does better by `beam`, `annealing` and `insertion`.

mod annealing;
mod answer;
mod beam;
mod breadth_first;
mod commutators;
mod generator;
mod ida_star;
mod insertion;
mod portfolio;
mod sat;
mod shortening;

pub use answer::{Answer, Method, Outcome};
pub(crate) use generator::shuffled;
pub use generator::{Generated, NoSuchPuzzle, Recipe, generate};
pub(crate) use ida_star::table_recipes;
pub use portfolio::{SolveOptions, Strategy, solve, solve_with};
pub(crate) use portfolio::{check_strategy, find_any, solve_watched};
pub(crate) use sat::Formula;
pub use sat::dimacs;
