//! Sets of lists of small numbers, as multi-valued decision diagrams that share their nodes.
//!
//! They are quasi-reduced: no level is ever skipped, so the functions take the levels from a
//! set's own down. The last level needs no nodes: where the slice is empty, a set is a plain mask.

use super::event::{Event, Events};
use super::level::{Draft, EMPTY, LABELS, Level, Node, Set, labels_of};
use super::sieve::Sieve;
use crate::games::penguins::search::formula::Term;
use crate::search::{Budget, Stopped};

const UNION: u32 = 1;
const MINUS: u32 = 2;
const IMAGE: u32 = 3;
const SELECT: u32 = 4;

/// After an operation has been [`Stopped`], this is fit only to be dropped.
pub(super) struct Diagram {
    levels: Vec<Level>,
}

impl Diagram {
    /// For lists of `length` labels.
    pub fn new(length: usize, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self { levels: (1..length).map(|_| Level::new(budget)).collect::<Result<_, _>>()? })
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(Level::bytes).sum()
    }

    /// The number of levels that have nodes.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    pub fn read(&self, depth: usize, set: Set) -> Node<'_> {
        self.levels[depth].node(set)
    }

    /// The number of nodes visited so far.
    pub fn work(&self) -> u64 {
        self.levels.iter().map(Level::work).sum()
    }

    /// The set at `depth` with these children, in rising order of labels.
    pub fn node(&mut self, depth: usize, edges: &[(usize, Set)]) -> Result<Set, Stopped> {
        let mut draft = Draft::new();
        edges.iter().for_each(|&(label, child)| draft.push(label, child));
        self.levels[depth].intern(&draft)
    }

    /// Every list that has, on each level, one of the labels in that level's mask.
    pub fn product(&mut self, masks: &[u64]) -> Result<Set, Stopped> {
        let mut set = masks[self.depth()];
        for (level, &mask) in self.levels.iter_mut().zip(masks).rev() {
            let mut draft = Draft::new();
            labels_of(mask).for_each(|label| draft.push(label, set));
            level.tick()?;
            set = level.intern(&draft)?;
        }
        Ok(set)
    }

    /// The list with the lowest labels in a set that is not empty.
    pub fn first(&self, mut set: Set) -> Vec<usize> {
        let mut labels = Vec::new();
        for level in &self.levels {
            let (label, child) = level.node(set).edges().next().expect("no node is empty");
            labels.push(label);
            set = child;
        }
        labels.push(set.trailing_zeros() as usize);
        labels
    }

    pub fn union(&mut self, a: Set, b: Set) -> Result<Set, Stopped> {
        union(&mut self.levels, a, b)
    }

    pub fn minus(&mut self, a: Set, b: Set) -> Result<Set, Stopped> {
        minus(&mut self.levels, a, b)
    }

    /// All that `event` can make of the members of `set`.
    pub fn image(&mut self, set: Set, event: Event, events: &Events) -> Result<Set, Stopped> {
        image(&mut self.levels, set, event, events)
    }

    /// The members of `set` that `truth` is true of.
    pub fn select(&mut self, set: Set, truth: Term, sieve: &mut Sieve) -> Result<Set, Stopped> {
        select(&mut self.levels, 0, set, truth, sieve)
    }

    pub fn count(&mut self, set: Set) -> Result<u64, Stopped> {
        count(&mut self.levels, set)
    }

    pub fn forget_answers(&mut self) -> Result<(), Stopped> {
        self.levels.iter_mut().try_for_each(Level::forget_answers)
    }

    /// Mark-compact: frees every node that `roots` do not lead to, slides the rest together, and
    /// updates the roots.
    pub fn collect_garbage(&mut self, roots: &mut impl Roots) -> Result<(), Stopped> {
        for root in roots.sets() {
            mark(&mut self.levels, *root)?;
        }
        self.levels.iter_mut().try_for_each(Level::plan_moves)?;
        for root in roots.sets() {
            self.levels[0].tick()?;
            *root = *self.levels[0].note(*root);
        }
        let mut levels = &mut self.levels[..];
        while let Some((level, below)) = levels.split_first_mut() {
            level.compact(|child| below.first_mut().map_or(child, |next| *next.note(child)))?;
            levels = below;
        }
        Ok(())
    }
}

/// Whatever holds the sets that are still wanted.
pub(super) trait Roots {
    fn sets(&mut self) -> impl Iterator<Item = &mut Set>;
}

#[inline(always)]
fn union(levels: &mut [Level], a: Set, b: Set) -> Result<Set, Stopped> {
    match levels.split_first_mut() {
        Some((level, below)) if a != b && a != EMPTY && b != EMPTY => {
            // A union is the same either way round, so both ways share one cached result.
            let low = a.min(b);
            let high = a.max(b);
            match level.recall([UNION, low as u32, high as u32]) {
                Some(known) => Ok(known),
                None => union_of_nodes(level, below, low, high),
            }
        }
        _ => Ok(a | b),
    }
}

fn union_of_nodes(level: &mut Level, below: &mut [Level], a: Set, b: Set) -> Result<Set, Stopped> {
    let mut left = level.node(a);
    let mut right = level.node(b);
    let mut draft = Draft::new();
    for label in labels_of(left.labels | right.labels) {
        draft.push(label, union(below, left.take(label), right.take(label))?);
    }
    level.answer([UNION, a as u32, b as u32], &draft, &[a, b])
}

fn minus(levels: &mut [Level], a: Set, b: Set) -> Result<Set, Stopped> {
    let (level, below) = match levels.split_first_mut() {
        Some(split) if a != b && a != EMPTY && b != EMPTY => split,
        _ => return Ok(a & !b),
    };
    let question = [MINUS, a as u32, b as u32];
    if let Some(known) = level.recall(question) {
        return Ok(known);
    }
    let mut left = level.node(a);
    let mut right = level.node(b);
    let mut draft = Draft::new();
    for label in labels_of(left.labels | right.labels) {
        draft.push(label, minus(below, left.take(label), right.take(label))?);
    }
    level.answer(question, &draft, &[a])
}

#[inline(always)]
fn image(levels: &mut [Level], set: Set, event: Event, events: &Events) -> Result<Set, Stopped> {
    if event == Event::NOTHING {
        return Ok(set);
    }
    let Some((level, below)) = levels.split_first_mut() else {
        return Ok(events.split(event).0.map_or(set, |relation| relation.image(set)));
    };
    match level.recall([IMAGE, set as u32, event.number()]) {
        Some(known) => Ok(known),
        None => image_of_node(level, below, set, event, events),
    }
}

fn image_of_node(
    level: &mut Level,
    below: &mut [Level],
    set: Set,
    event: Event,
    events: &Events,
) -> Result<Set, Stopped> {
    let (relation, rest) = events.split(event);
    let mut draft = Draft::new();
    if let Some(relation) = relation {
        let node = level.node(set);
        let mut children = [EMPTY; LABELS];
        for (label, child) in node.edges().filter(|&(label, _)| relation.targets(label) != 0) {
            let child = image(below, child, rest, events)?;
            for target in labels_of(relation.targets(label)) {
                children[target] = union(below, children[target], child)?;
            }
        }
        labels_of(relation.image(node.labels)).for_each(|label| draft.push(label, children[label]));
    } else {
        for (label, child) in level.node(set).edges() {
            draft.push(label, image(below, child, rest, events)?);
        }
    }
    level.answer([IMAGE, set as u32, event.number()], &draft, &[set])
}

/// A node is visited once for each thing that is left of the truth by the paths to it.
fn select(
    levels: &mut [Level],
    depth: usize,
    set: Set,
    truth: Term,
    sieve: &mut Sieve,
) -> Result<Set, Stopped> {
    let (level, below) = match levels.split_first_mut() {
        _ if truth == Term::FALSE => return Ok(EMPTY),
        _ if truth == Term::TRUE => return Ok(set),
        None => return Ok(set & sieve.last_labels(truth)?),
        Some(split) => split,
    };
    let question = [SELECT, set as u32, truth.number()];
    if let Some(known) = level.recall(question) {
        return Ok(known);
    }
    let mut draft = Draft::new();
    for (label, child) in level.node(set).edges() {
        let rest = sieve.under(truth, depth, label)?;
        draft.push(label, select(below, depth + 1, child, rest, sieve)?);
    }
    level.answer(question, &draft, &[set])
}

/// A node keeps its count as its note. Eight levels make at most 2^48 lists.
fn count(levels: &mut [Level], set: Set) -> Result<u64, Stopped> {
    let Some((level, below)) = levels.split_first_mut() else {
        return Ok(set.count_ones().into());
    };
    level.tick()?;
    if *level.note(set) == 0 {
        let counts = level.node(set).edges().map(|(_, child)| count(below, child));
        *level.note(set) = counts.sum::<Result<u64, Stopped>>()?;
    }
    Ok(*level.note(set))
}

fn mark(levels: &mut [Level], set: Set) -> Result<(), Stopped> {
    let Some((level, below)) = levels.split_first_mut() else { return Ok(()) };
    level.tick()?;
    if level.mark(set) && !below.is_empty() {
        level.node(set).edges().try_for_each(|(_, child)| mark(below, child))?;
    }
    Ok(())
}
