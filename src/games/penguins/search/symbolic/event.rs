//! Changes to the lists in a diagram, made of a relation on the labels of each level.

use std::array;

use rustc_hash::FxHashMap;

use super::level::{LABELS, labels_of};

/// For each label, a mask of the labels that it can become.
pub(super) type Table = [u64; LABELS];

pub(super) struct Relation {
    table: Table,
    /// The image of each value of each byte of a mask.
    by_byte: Box<[[u64; 256]; 8]>,
}

impl Relation {
    fn new(table: Table) -> Self {
        let image = |mask| labels_of(mask).fold(0, |image, label| image | table[label]);
        let by_byte =
            array::from_fn(|byte| array::from_fn(|bits| image((bits as u64) << (8 * byte))));
        Self { table, by_byte: Box::new(by_byte) }
    }

    fn transposed(&self) -> Table {
        let sources = |target: usize| {
            (0..LABELS).map(|label| (self.table[label] >> target & 1) << label).sum()
        };
        array::from_fn(sources)
    }

    pub fn targets(&self, label: usize) -> u64 {
        self.table[label]
    }

    pub fn image(&self, mask: u64) -> u64 {
        let bytes = mask.to_le_bytes().into_iter().zip(self.by_byte.iter());
        bytes.fold(0, |image, (bits, images)| image | images[usize::from(bits)])
    }
}

/// The name of a relation; `None` leaves every label as it is.
pub(super) type Change = Option<u16>;

/// The name of a list of changes, one for each level from some level down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Event(u32);

impl Event {
    pub const NOTHING: Self = Self(u32::MAX);

    pub fn number(self) -> u32 {
        self.0
    }
}

/// Gives equal names to equal changes and to equal tails of events, so that they share results.
#[derive(Default)]
pub(super) struct Events {
    relations: Vec<Relation>,
    links: Vec<(Change, Event)>,
    names: FxHashMap<(Change, Event), Event>,
}

impl Events {
    pub fn change(&mut self, table: Table) -> u16 {
        let known = self.relations.iter().position(|relation| relation.table == table);
        known.unwrap_or_else(|| {
            self.relations.push(Relation::new(table));
            self.relations.len() - 1
        }) as u16
    }

    /// `changes` has one for each level, from the top.
    pub fn event(&mut self, changes: &[Change]) -> Event {
        changes.iter().rfold(Event::NOTHING, |rest, &change| {
            if change.is_none() && rest == Event::NOTHING {
                return rest;
            }
            *self.names.entry((change, rest)).or_insert_with(|| {
                self.links.push((change, rest));
                Event(self.links.len() as u32 - 1)
            })
        })
    }

    /// The event that leads from what `event` makes of a list back to that list.
    pub fn inverse(&mut self, mut event: Event) -> Event {
        let mut changes = Vec::new();
        while event != Event::NOTHING {
            let (relation, rest) = self.split(event);
            let table = relation.map(Relation::transposed);
            changes.push(table.map(|table| self.change(table)));
            event = rest;
        }
        self.event(&changes)
    }

    /// What an event does to its top level, and the event for the levels below.
    pub fn split(&self, event: Event) -> (Option<&Relation>, Event) {
        let (change, rest) = self.links[event.0 as usize];
        (change.map(|name| &self.relations[usize::from(name)]), rest)
    }
}
