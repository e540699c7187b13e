//! Counting what each sender holds.

use std::collections::HashMap;

use crate::store::Sender;

#[derive(Default)]
pub(super) struct Tally {
    total: usize,
    /// Only those who hold something.
    by_sender: HashMap<Sender, usize>,
}

impl Tally {
    pub fn total(&self) -> usize {
        self.total
    }

    pub fn of(&self, sender: &Sender) -> usize {
        self.by_sender.get(sender).copied().unwrap_or(0)
    }

    pub fn add(&mut self, sender: &Sender, count: usize) {
        self.total += count;
        *self.by_sender.entry(sender.clone()).or_default() += count;
    }

    pub fn remove(&mut self, sender: &Sender, count: usize) {
        self.total -= count;
        let held = self.by_sender.get_mut(sender).expect("it was added");
        *held -= count;
        if *held == 0 {
            self.by_sender.remove(sender);
        }
    }
}
