//! Formulas without quantifiers, simplified as they are made and each stored once (hash-consing).
//!
//! A truth is 0 or 1, so "not" is a sum, and "or" follows from "and". Sums are kept in a normal
//! form, so that `1 + p2.points + 2` and `3 + p2.points` are one term. Interval arithmetic settles
//! a comparison as soon as it can, such as `count(…) == 1` once two have been counted.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::fact::{Fact, Topics, topic_of};
use crate::games::penguins::rules::{Field, Lead, Rules, State};
use crate::search::{Budget, HighWater, Stopped};

/// A node in the list and in the table of names, both of which double as they grow.
const BYTES_PER_NODE: usize = 256;
/// An operand of a node, in the same two places.
const BYTES_PER_OPERAND: usize = 32;
/// An entry of a memo, while that is being moved to a larger table.
const BYTES_PER_RESULT: usize = 128;
const WORK_BETWEEN_CHECKS: u64 = 256;

/// The name of a formula among some [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

impl Term {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn number(self) -> u32 {
        self.0
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    Field(usize, Field),
    /// The lead among the points that are known, and the topics of those that are not.
    Status(Lead, Topics),
    /// A constant, plus multiples of other terms that are not sums, in the order of their names.
    Sum(i64, Vec<(Term, i64)>),
    IsZero(Term),
    IsNegative(Term),
    And(Vec<Term>),
}

impl Node {
    fn operands(&self) -> Vec<Term> {
        match self {
            Self::Field(..) | Self::Status(..) => Vec::new(),
            Self::Sum(_, parts) => parts.iter().map(|&(part, _)| part).collect(),
            Self::IsZero(number) | Self::IsNegative(number) => vec![*number],
            Self::And(parts) => parts.clone(),
        }
    }
}

struct Entry {
    node: Node,
    /// The facts that it depends on.
    topics: Topics,
    /// It is neither lower than the first nor higher than the second.
    bounds: (i64, i64),
}

pub(crate) struct Terms {
    rules: Rules,
    entries: Vec<Entry>,
    names: FxHashMap<Node, Term>,
    cofactors: FxHashMap<(Term, Fact), Term>,
    budget: Budget,
    work: u64,
    bytes: usize,
    memory: HighWater,
}

impl Terms {
    pub fn new(rules: &Rules, budget: &Budget) -> Self {
        let truth =
            |value| Entry { node: Node::Sum(value, Vec::new()), topics: 0, bounds: (value, value) };
        Self {
            rules: *rules,
            entries: vec![truth(0), truth(1)],
            names: FxHashMap::from_iter([
                (truth(0).node, Term::FALSE),
                (truth(1).node, Term::TRUE),
            ]),
            cofactors: FxHashMap::default(),
            budget: budget.clone(),
            work: 0,
            bytes: 0,
            memory: HighWater::new(budget),
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of terms and results that it has stored.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// What is left of `term` once `fact` is known: its Shannon cofactor.
    pub fn given(&mut self, term: Term, fact: Fact) -> Result<Term, Stopped> {
        let Entry { node, topics, .. } = self.entry(term);
        if topics & fact.topic() == 0 {
            return Ok(term);
        }
        if let Some(&known) = self.cofactors.get(&(term, fact)) {
            return Ok(known);
        }
        let cofactor = self.rebuild(node.clone(), fact)?;
        self.cofactors.insert((term, fact), cofactor);
        self.claim_memory_for_result()?;
        Ok(cofactor)
    }

    /// It works out every term up to `truth`, since each was named after its operands.
    pub fn is_true_of(&self, truth: Term, state: &State) -> bool {
        let mut values: Vec<i64> = Vec::with_capacity(truth.index() + 1);
        for entry in &self.entries[..=truth.index()] {
            let value_of = |term: &Term| values[term.index()];
            values.push(match &entry.node {
                Node::Field(seat, field) => Fact::about(state, *seat, *field).value_of(*field),
                Node::Status(..) => state.status(&self.rules) as i64,
                Node::Sum(constant, parts) => parts
                    .iter()
                    .fold(*constant, |sum, (part, factor)| sum + factor * value_of(part)),
                Node::IsZero(number) => (value_of(number) == 0).into(),
                Node::IsNegative(number) => (value_of(number) < 0).into(),
                Node::And(parts) => parts.iter().all(|part| value_of(part) == 1).into(),
            });
        }
        values[truth.index()] == 1
    }

    fn rebuild(&mut self, node: Node, fact: Fact) -> Result<Term, Stopped> {
        match node {
            Node::Field(_, field) => self.constant(fact.value_of(field)),
            Node::Status(lead, unknown) => {
                let lead = lead.with(fact.value_of(Field::Points) as u8);
                match unknown & !fact.topic() {
                    0 => self.constant(lead.status(&self.rules) as i64),
                    unknown => self.name(Node::Status(lead, unknown)),
                }
            }
            Node::Sum(constant, mut parts) => {
                for (part, _) in &mut parts {
                    *part = self.given(*part, fact)?;
                }
                self.sum(constant, parts)
            }
            Node::IsZero(number) => {
                let number = self.given(number, fact)?;
                self.is_zero(number)
            }
            Node::IsNegative(number) => {
                let number = self.given(number, fact)?;
                self.is_negative(number)
            }
            Node::And(mut parts) => {
                for part in &mut parts {
                    *part = self.given(*part, fact)?;
                    if *part == Term::FALSE {
                        return Ok(Term::FALSE);
                    }
                }
                self.and(parts)
            }
        }
    }

    pub(super) fn constant(&mut self, value: i64) -> Result<Term, Stopped> {
        self.name(Node::Sum(value, Vec::new()))
    }

    pub(super) fn field(&mut self, seat: usize, field: Field) -> Result<Term, Stopped> {
        self.name(Node::Field(seat, field))
    }

    pub(super) fn status(&mut self) -> Result<Term, Stopped> {
        let unknown = self.rules.seats().map(|seat| topic_of(seat, Field::Points)).sum();
        self.name(Node::Status(Lead::NOBODY, unknown))
    }

    /// `constant`, plus each part times its factor.
    pub(super) fn sum(
        &mut self,
        mut constant: i64,
        parts: impl IntoIterator<Item = (Term, i64)>,
    ) -> Result<Term, Stopped> {
        let mut factors: BTreeMap<Term, i64> = BTreeMap::new();
        for (part, factor) in parts {
            if let Node::Sum(inner_constant, inner_parts) = &self.entry(part).node {
                constant += factor * inner_constant;
                for &(inner, inner_factor) in inner_parts {
                    *factors.entry(inner).or_default() += factor * inner_factor;
                }
            } else {
                *factors.entry(part).or_default() += factor;
            }
        }
        let parts: Vec<_> = factors.into_iter().filter(|&(_, factor)| factor != 0).collect();
        match (constant, &parts[..]) {
            (0, &[(only, 1)]) => Ok(only),
            _ => self.name(Node::Sum(constant, parts)),
        }
    }

    pub(super) fn not(&mut self, truth: Term) -> Result<Term, Stopped> {
        self.sum(1, [(truth, -1)])
    }

    pub(super) fn is_zero(&mut self, number: Term) -> Result<Term, Stopped> {
        match self.entry(number).bounds {
            (0, 0) => Ok(Term::TRUE),
            (1.., _) | (_, ..0) => Ok(Term::FALSE),
            _ => self.name(Node::IsZero(number)),
        }
    }

    pub(super) fn is_negative(&mut self, number: Term) -> Result<Term, Stopped> {
        match self.entry(number).bounds {
            (_, ..0) => Ok(Term::TRUE),
            (0.., _) => Ok(Term::FALSE),
            _ => self.name(Node::IsNegative(number)),
        }
    }

    pub(super) fn and(&mut self, mut truths: Vec<Term>) -> Result<Term, Stopped> {
        truths.retain(|&truth| truth != Term::TRUE);
        truths.sort_unstable();
        truths.dedup();
        match truths[..] {
            [] => Ok(Term::TRUE),
            [only] | [only @ Term::FALSE, ..] => Ok(only),
            _ => self.name(Node::And(truths)),
        }
    }

    /// For whoever remembers a term that it has worked out.
    pub fn claim_memory_for_result(&mut self) -> Result<(), Stopped> {
        self.spend(BYTES_PER_RESULT)
    }

    fn entry(&self, term: Term) -> &Entry {
        &self.entries[term.index()]
    }

    fn name(&mut self, node: Node) -> Result<Term, Stopped> {
        if let Some(&known) = self.names.get(&node) {
            return Ok(known);
        }
        let operands = node.operands();
        self.spend(BYTES_PER_NODE + operands.len() * BYTES_PER_OPERAND)?;
        let topics = match node {
            Node::Field(seat, field) => topic_of(seat, field),
            Node::Status(_, unknown) => unknown,
            _ => operands.into_iter().fold(0, |topics, term| topics | self.entry(term).topics),
        };
        let term = Term(self.entries.len().try_into().map_err(|_| Stopped::Memory)?);
        self.entries.push(Entry { node: node.clone(), topics, bounds: self.bounds_of(&node) });
        self.names.insert(node, term);
        Ok(term)
    }

    /// They follow from the types alone. Any more would assume what a claim may be about.
    fn bounds_of(&self, node: &Node) -> (i64, i64) {
        match node {
            Node::Field(_, Field::Row | Field::Column) => (-1, u8::MAX.into()),
            Node::Field(_, Field::Health | Field::Points | Field::Card(_)) | Node::Status(..) => {
                (0, u8::MAX.into())
            }
            Node::Field(_, Field::Stunned | Field::OnBoard)
            | Node::IsZero(_)
            | Node::IsNegative(_)
            | Node::And(_) => (0, 1),
            Node::Sum(constant, parts) => {
                parts.iter().fold((*constant, *constant), |(low, high), &(part, factor)| {
                    let (least, most) = self.entry(part).bounds;
                    let ends = [least * factor, most * factor];
                    (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]))
                })
            }
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.work += 1;
        if self.work.is_multiple_of(WORK_BETWEEN_CHECKS) {
            self.budget.check()?;
        }
        self.bytes += bytes;
        self.memory.cover_unless_small(self.bytes)
    }
}
