//! One level of a decision diagram: its nodes, the unique table that stores each of them once
//! (hash-consing), and the computed table that caches the results of operations.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::search::{Budget, Reservation, Stopped};

/// A set of lists of labels, one label for each level from some level down. On the last level it
/// is a mask of labels; above that, the address of a node.
pub(super) type Set = u64;
pub(super) const EMPTY: Set = 0;
pub(super) const LABELS: usize = 64;

/// A node is a word for notes, a mask of labels, and a non-empty child for each of those.
const HEADER: usize = 2;
/// As a note: the node is in use. Counts and addresses are smaller.
const MARKED: u64 = u64::MAX;
const FIRST_SLOTS: usize = 1 << 8;
const MAX_MEMO: usize = 1 << 22;
const WORK_BETWEEN_CHECKS: u64 = 1024;

pub(super) fn labels_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let label = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        label
    })
}

/// An operation and its operands.
pub(super) type Question = [u32; 3];

/// A node being put together, in rising order of labels.
pub(super) struct Draft {
    words: [u64; 1 + LABELS],
    len: usize,
}

impl Draft {
    pub fn new() -> Self {
        Self { words: [0; 1 + LABELS], len: 1 }
    }

    fn content(&self) -> &[u64] {
        &self.words[..self.len]
    }

    /// An empty child is left out, without a branch.
    pub fn push(&mut self, label: usize, child: Set) {
        self.words[self.len] = child;
        self.words[0] |= u64::from(child != EMPTY) << label;
        self.len += usize::from(child != EMPTY);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub labels: u64,
    /// Its children, and then whatever follows them in the level.
    rest: &'a [Set],
}

impl Node<'_> {
    pub fn edges(self) -> impl Iterator<Item = (usize, Set)> {
        labels_of(self.labels).zip(self.rest.iter().copied())
    }

    /// The child under `label`. Must be asked about each of its labels, in rising order.
    pub fn take(&mut self, label: usize) -> Set {
        let present = self.labels >> label & 1;
        let child = self.rest.first().map_or(EMPTY, |child| child * present);
        self.rest = &self.rest[present as usize..];
        child
    }
}

pub(super) struct Level {
    words: Vec<u64>,
    nodes: usize,
    /// The unique table, by linear probing. A slot has half of a node's hash above its address.
    slots: Vec<u64>,
    /// The computed table. It is direct-mapped, so it forgets, but it keeps whole questions, so it
    /// never errs.
    memo: Vec<(Question, u32)>,
    work: u64,
    budget: Budget,
    memory: Reservation,
}

impl Level {
    pub fn new(budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self {
            words: vec![0; HEADER],
            nodes: 0,
            slots: vec![0; FIRST_SLOTS],
            memo: vec![Default::default(); FIRST_SLOTS],
            work: 0,
            budget: budget.clone(),
            memory: budget.reserve(0)?,
        })
    }

    pub fn node(&self, set: Set) -> Node<'_> {
        Node { labels: self.words[set as usize + 1], rest: &self.words[set as usize + HEADER..] }
    }

    pub fn note(&mut self, set: Set) -> &mut u64 {
        &mut self.words[set as usize]
    }

    /// The size of its nodes, without the tables.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.work += 1;
        if self.work.is_multiple_of(WORK_BETWEEN_CHECKS) { self.budget.check() } else { Ok(()) }
    }

    pub fn recall(&self, question: Question) -> Option<Set> {
        let (asked, answer) = self.memo[self.memo_index(question)];
        (asked == question).then_some(answer.into())
    }

    /// Stores `draft` as the answer to `question`. It often equals one of the `operands`, which
    /// are still in the processor's cache while the table is not.
    pub fn answer(
        &mut self,
        question: Question,
        draft: &Draft,
        operands: &[Set],
    ) -> Result<Set, Stopped> {
        self.tick()?;
        let same = operands.iter().find(|&&operand| self.holds(operand, draft.content()));
        let set = same.copied().map_or_else(|| self.intern(draft), Ok)?;
        let index = self.memo_index(question);
        self.memo[index] = (question, set as u32);
        Ok(set)
    }

    pub fn forget_answers(&mut self) -> Result<(), Stopped> {
        blank(&mut self.memo, self.slots.len().min(MAX_MEMO), &self.budget)
    }

    fn memo_index(&self, [operation, a, b]: Question) -> usize {
        FxBuildHasher.hash_one((u64::from(a) << 32 | u64::from(b), operation)) as usize
            & (self.memo.len() - 1)
    }

    pub fn intern(&mut self, draft: &Draft) -> Result<Set, Stopped> {
        let content = draft.content();
        if content[0] == 0 {
            return Ok(EMPTY);
        }
        let slot = match self.find(content) {
            Ok(set) => return Ok(set),
            Err(vacancy) => vacancy,
        };
        let set = self.append(content)?;
        self.slots[slot.index] = slot.tag | set;
        if self.nodes * 2 > self.slots.len() {
            self.index_anew(self.slots.len() * 2)?;
        }
        Ok(set)
    }

    fn holds(&self, set: Set, content: &[u64]) -> bool {
        let stored = &self.words[set as usize + 1..];
        stored[0] == content[0] && stored.starts_with(content)
    }

    fn find(&self, content: &[u64]) -> Result<Set, Vacancy> {
        let hash = hash(content);
        let tag = hash >> 32 << 32;
        let mut index = hash as usize;
        loop {
            index &= self.slots.len() - 1;
            let slot = self.slots[index];
            if slot == 0 {
                return Err(Vacancy { index, tag });
            }
            let set = slot ^ tag;
            if set >> 32 == 0 && self.holds(set, content) {
                return Ok(set);
            }
            index += 1;
        }
    }

    fn append(&mut self, content: &[u64]) -> Result<Set, Stopped> {
        let address = self.words.len();
        if address + 1 + content.len() > self.words.capacity() {
            let capacity = address + address / 8 + 16 * LABELS;
            u32::try_from(capacity).map_err(|_| Stopped::Memory)?;
            self.reserve(capacity, self.slots.len())?;
            self.words.reserve_exact(capacity - address);
        }
        self.words.push(0);
        self.words.extend_from_slice(content);
        self.nodes += 1;
        Ok(address as Set)
    }

    fn reserve(&mut self, words: usize, slots: usize) -> Result<(), Stopped> {
        let memo = slots.min(MAX_MEMO) * size_of::<(Question, u32)>();
        self.memory.resize((words + slots) * size_of::<u64>() + memo)
    }

    fn index_anew(&mut self, slots: usize) -> Result<(), Stopped> {
        self.reserve(self.words.capacity(), slots)?;
        blank(&mut self.slots, slots, &self.budget)?;
        self.forget_answers()?;
        self.sweep(|level, at, end| {
            if let Err(slot) = level.find(&level.words[at + 1..end]) {
                level.slots[slot.index] = slot.tag | at as Set;
            }
        })
    }

    /// Visits each node's span of words. The visitor may overwrite all before the span's end.
    fn sweep(&mut self, mut visit: impl FnMut(&mut Self, usize, usize)) -> Result<(), Stopped> {
        let mut at = HEADER;
        while at < self.words.len() {
            self.tick()?;
            let end = at + HEADER + self.words[at + 1].count_ones() as usize;
            visit(self, at, end);
            at = end;
        }
        Ok(())
    }

    /// Marks a node as in use, and says whether that is news.
    pub fn mark(&mut self, set: Set) -> bool {
        set != EMPTY && std::mem::replace(self.note(set), MARKED) != MARKED
    }

    /// Notes in each marked node the address that [`compact`](Self::compact) will move it to.
    pub fn plan_moves(&mut self) -> Result<(), Stopped> {
        let mut next = HEADER;
        self.sweep(|level, at, end| {
            let live = level.words[at] == MARKED;
            level.words[at] = if live { next as Set } else { EMPTY };
            next += if live { end - at } else { 0 };
        })
    }

    /// Drops the unmarked nodes. `moved` gives a child's new address.
    pub fn compact(&mut self, mut moved: impl FnMut(Set) -> Set) -> Result<(), Stopped> {
        let mut len = HEADER;
        self.nodes = 0;
        self.sweep(|level, at, end| {
            if std::mem::take(&mut level.words[at]) != EMPTY {
                level.words[at + HEADER..end].iter_mut().for_each(|child| *child = moved(*child));
                level.words.copy_within(at..end, len);
                len += end - at;
                level.nodes += 1;
            }
        })?;
        self.words.truncate(len);
        self.index_anew(self.slots.len())
    }
}

struct Vacancy {
    index: usize,
    tag: u64,
}

fn hash(words: &[u64]) -> u64 {
    FxBuildHasher.hash_one(words)
}

/// Makes `table` `len` blank entries, in pieces small enough to heed the budget.
fn blank<T: Clone + Default>(
    table: &mut Vec<T>,
    len: usize,
    budget: &Budget,
) -> Result<(), Stopped> {
    table.clear();
    table.reserve_exact(len);
    while table.len() < len {
        budget.check()?;
        table.resize(len.min(table.len() + (1 << 18)), T::default());
    }
    Ok(())
}
