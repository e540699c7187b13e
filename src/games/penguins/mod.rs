//! Power Penguins: a simultaneous snowball fight, and a model checker for it.
//!
//! Each turn, two to four penguins move and throw at once. A [`Game`] plays their choices,
//! [`check`] proves or refutes a [`Property`] of every possible game, [`check_claim`] does so for a
//! [`Claim`] of your own, and [`explore`] counts the states that games can reach.
//!
//! ```
//! use std::time::Duration;
//!
//! use solvery::Budget;
//! use solvery::penguins::{self, Claim, Rules, Variant};
//!
//! let property = "cards_held_xor_used".parse()?;
//! let budget = Budget::new(Duration::from_secs(60));
//!
//! let original = penguins::check(&Rules::default(), property, &budget);
//! let counterexample = original.counterexample().expect("a slingshot can be left armed");
//! assert_eq!(counterexample.game().turns().len(), 2);
//!
//! let repaired = Rules::default().with_variant(Variant::Repaired);
//! assert!(penguins::check(&repaired, property, &budget).holds());
//!
//! let tie = Claim::reachable(&Rules::default().with_penguins(2)?, "status == tied")?;
//! let finding = penguins::check_claim(&tie, &budget);
//! assert_eq!(finding.witness().expect("a game can be tied").turns().len(), 7);
//! # Ok::<(), solvery::Invalid>(())
//! ```

mod operations;
mod rules;
mod search;
mod text;

pub use rules::{
    Card, Cards, Cell, Choice, Claim, Condition, Direction, Game, Penguin, Property, Rules, Status,
    Variant,
};
pub use search::{Census, Counterexample, Finding, check, check_claim, explore, explore_total};

use crate::operation::{Entry, Registration};

pub(crate) static GAME: Registration = Registration {
    name: "penguins",
    operations: &[
        Entry::of::<operations::Simulate>(),
        Entry::of::<operations::Check>(),
        Entry::of::<operations::Explore>(),
    ],
    text_field: None,
    text_example: None,
    shorthand: None,
    race: None,
    contest: None,
    tables: None,
};
