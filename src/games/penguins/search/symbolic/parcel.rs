//! Carrying sets from one thread's diagram to another's.

use rustc_hash::FxHashMap;

use super::diagram::Diagram;
use super::level::{LABELS, Set, labels_of};
use super::packing::Spots;
use crate::search::{Budget, HighWater, Meter, Stopped};

/// A word of a list that doubles as it grows.
const BYTES_PER_WORD: usize = 2 * size_of::<u64>();
/// A node's entry in a hash table that doubles too.
const BYTES_PER_NODE: usize = 48;

/// One set can be most of a diagram, so its memory is claimed while it is packed.
const NODES_BETWEEN_CLAIMS: usize = 1024;

/// One level's nodes, each a mask of labels and then its children. A child is the number of a node
/// on the level below or, under the last level, a mask.
#[derive(Default)]
struct Layer {
    words: Vec<u64>,
    /// By a node's address in the diagram that it came from.
    numbers: FxHashMap<Set, Set>,
}

pub(super) struct Parcel {
    layers: Vec<Layer>,
    sets: Vec<(Spots, Set)>,
    memory: HighWater,
}

impl Parcel {
    pub fn new(diagram: &Diagram, budget: &Budget) -> Self {
        let layers = (0..diagram.depth()).map(|_| Layer::default()).collect();
        Self { layers, sets: Vec::new(), memory: HighWater::new(budget) }
    }

    pub fn add(
        &mut self,
        spots: Spots,
        set: Set,
        from: &Diagram,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let number = self.pack(0, set, from, meter)?;
        self.sets.push((spots, number));
        self.claim_memory()
    }

    fn claim_memory(&mut self) -> Result<(), Stopped> {
        let bytes = |layer: &Layer| {
            layer.words.len() * BYTES_PER_WORD + layer.numbers.len() * BYTES_PER_NODE
        };
        let of_sets = 2 * size_of_val(&self.sets[..]);
        self.memory.cover(of_sets + self.layers.iter().map(bytes).sum::<usize>())
    }

    fn pack(
        &mut self,
        depth: usize,
        set: Set,
        from: &Diagram,
        meter: &mut Meter,
    ) -> Result<Set, Stopped> {
        let Some(layer) = self.layers.get(depth) else { return Ok(set) };
        if let Some(&number) = layer.numbers.get(&set) {
            return Ok(number);
        }
        meter.tick()?;
        let node = from.read(depth, set);
        // The calls below write only to deeper layers, so this node's words stay together.
        self.layers[depth].words.push(node.labels);
        for (_, child) in node.edges() {
            let child = self.pack(depth + 1, child, from, meter)?;
            self.layers[depth].words.push(child);
        }
        let numbers = &mut self.layers[depth].numbers;
        let number = numbers.len() as Set;
        numbers.insert(set, number);
        if numbers.len().is_multiple_of(NODES_BETWEEN_CLAIMS) {
            self.claim_memory()?;
        }
        Ok(number)
    }

    /// Gives the sets as `into` knows them.
    pub fn unpack(
        self,
        into: &mut Diagram,
        meter: &mut Meter,
    ) -> Result<Vec<(Spots, Set)>, Stopped> {
        let mut below: Option<Vec<Set>> = None;
        let mut edges = Vec::with_capacity(LABELS);
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let address = |child: Set| below.as_ref().map_or(child, |below| below[child as usize]);
            let mut addresses = Vec::with_capacity(layer.numbers.len());
            let mut words = layer.words.iter().copied();
            while let Some(labels) = words.next() {
                meter.tick()?;
                edges.clear();
                edges.extend(labels_of(labels).zip(words.by_ref().map(address)));
                addresses.push(into.node(depth, &edges)?);
            }
            below = Some(addresses);
        }
        let top = below.expect("a diagram has levels");
        Ok(self.sets.iter().map(|&(spots, number)| (spots, top[number as usize])).collect())
    }
}
