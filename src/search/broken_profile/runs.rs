//! Merging sorted runs a batch at a time, so that the work stays in cache and can be stopped.

use std::ops::Range;

/// About the most that a batch takes from one run.
const BATCH: usize = 1024;

pub(super) struct Runs<K, V> {
    items: Vec<(K, V)>,
    /// What is left of each run.
    runs: Vec<Range<usize>>,
    /// The most items that it has held. Their memory is kept for the next filling.
    most: usize,
}

impl<K: Copy + Ord, V: Copy> Runs<K, V> {
    pub fn new() -> Self {
        Self { items: Vec::new(), runs: Vec::new(), most: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.most.max(self.items.len()) * size_of::<(K, V)>()
    }

    /// A key below the one before starts a new run.
    pub fn push(&mut self, key: K, value: V) {
        let end = self.items.len();
        match self.runs.last_mut() {
            Some(run) if self.items[end - 1].0 <= key => run.end += 1,
            _ => self.runs.push(end..end + 1),
        }
        self.items.push((key, value));
    }

    /// Fills `batch` with the items of the lowest keys left, in order, and with all of each key.
    /// Once it gives false, the runs are empty and can be filled again.
    pub fn take_lowest(&mut self, batch: &mut Vec<(K, V)>) -> bool {
        let reach = |run: &Range<usize>| self.items[run.start + BATCH].0;
        let long = self.runs.iter().filter(|run| run.len() > BATCH);
        let highest = long.map(reach).min();
        batch.clear();
        self.runs.retain_mut(|run| {
            let items = &self.items[run.clone()];
            let taken = items.partition_point(|&(key, _)| highest.is_none_or(|top| key <= top));
            batch.extend_from_slice(&items[..taken]);
            run.start += taken;
            taken < items.len()
        });
        batch.sort_by_key(|&(key, _)| key);
        if batch.is_empty() {
            self.most = self.most.max(self.items.len());
            self.items.clear();
        }
        !batch.is_empty()
    }
}
