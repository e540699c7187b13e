//! A user's claim about the states at the end of a turn, once it has been read and typed.

use strum::{Display, EnumString};

use super::penguin::Card;
use super::settings::Rules;

/// A statement about every game under certain rules, for [`check_claim`].
///
/// It is written in a small language, such as `all(p: p.health == 4 -> p.earmuffs == used)`, and
/// made by [`always`](Self::always) or [`reachable`](Self::reachable).
///
/// [`check_claim`]: crate::penguins::check_claim
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) rules: Rules,
    pub(crate) mode: Mode,
    pub(crate) text: String,
    /// A truth, in which every name is bound.
    pub(crate) statement: Expression,
}

/// Whether a statement is claimed of every state that ends a turn, or of at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Mode {
    Always,
    Reachable,
}

impl Claim {
    /// What is true of a state that settles the claim: a counterexample's last, or a witness's.
    pub(crate) fn goal(&self) -> Expression {
        match self.mode {
            Mode::Always => self.statement.clone().negated(),
            Mode::Reachable => self.statement.clone(),
        }
    }

    /// The statement that is true in every state if no game reaches the goal.
    pub(crate) fn invariant_text(&self) -> String {
        match self.mode {
            Mode::Always => self.text.clone(),
            Mode::Reachable => format!("!({})", self.text),
        }
    }
}

/// Every value is a whole number: a truth is 0 or 1, and a status, a card's condition and a penguin
/// are their places in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Constant(i64),
    Status,
    Penguin(Who),
    Field(Who, Field),
    Not(Box<Self>),
    Minus(Box<Self>),
    Sum(Vec<Self>),
    Compare(Box<Self>, Comparison, Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    Quantified(Box<Quantified>),
}

impl Expression {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Whether `test` passes for this expression or any within it.
    fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        let within = match self {
            Self::Constant(_) | Self::Status | Self::Penguin(_) | Self::Field(..) => false,
            Self::Not(inner) | Self::Minus(inner) => inner.contains(test),
            Self::Compare(left, _, right) => left.contains(test) || right.contains(test),
            Self::Sum(parts) | Self::And(parts) | Self::Or(parts) => {
                parts.iter().any(|part| part.contains(test))
            }
            Self::Quantified(quantified) => quantified.body.contains(test),
        };
        within || test(self)
    }

    pub fn mentions(&self, who: Who) -> bool {
        self.contains(&|part| matches!(*part, Self::Penguin(it) | Self::Field(it, _) if it == who))
    }

    pub fn reads_the_score(&self) -> bool {
        self.contains(&|part| matches!(part, Self::Status | Self::Field(_, Field::Points)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Seat(usize),
    /// By its place among the names that are bound here, from the outermost: a de Bruijn level.
    Bound(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Health,
    Points,
    Row,
    Column,
    Stunned,
    OnBoard,
    Card(Card),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quantified {
    pub quantifier: Quantifier,
    /// 1, or 2 for ordered pairs of different penguins.
    pub names: usize,
    /// The levels of the names from further out that the body reads.
    pub outer_names: Vec<usize>,
    pub body: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Quantifier {
    All,
    Any,
    Count,
}
