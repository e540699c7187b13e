//! The slots for moves, which no client can take all of.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pool::Slot;
use super::settings::Settings;
use crate::search::Resources;
use crate::store::Sender;

pub(super) struct MoveSlots {
    usual: usize,
    spare: usize,
    held: Arc<Mutex<Held>>,
    resources: Resources,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_sender: HashMap<Sender, usize>,
}

impl MoveSlots {
    /// A move cannot wait for memory, so each has `bytes` to itself and borrows nothing.
    pub fn new(settings: &Settings, bytes: usize) -> Self {
        Self {
            usual: settings.move_workers,
            spare: settings.spare_move_workers(),
            held: Arc::default(),
            resources: Resources::with_bytes(0).setting_aside(bytes),
        }
    }

    /// Anyone may take the usual slots. A spare one goes only to a sender who holds fewer than
    /// are free, so whoever filled the usual ones cannot have it.
    pub fn try_take(&self, sender: &Sender) -> Option<Slot> {
        let mut held = lock(&self.held);
        let free = self.usual + self.spare - held.total;
        let own = held.by_sender.get(sender).copied().unwrap_or(0);
        if held.total >= self.usual && own >= free {
            return None;
        }
        held.total += 1;
        held.by_sender.insert(sender.clone(), own + 1);
        let permit = Permit { held: Arc::clone(&self.held), sender: sender.clone() };
        Some(Slot::new(permit, &self.resources))
    }

    pub fn busy(&self) -> usize {
        lock(&self.held).total
    }
}

struct Permit {
    held: Arc<Mutex<Held>>,
    sender: Sender,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = lock(&self.held);
        held.total -= 1;
        let own = held.by_sender.get_mut(&self.sender).expect("it stays while it holds a slot");
        *own -= 1;
        if *own == 0 {
            held.by_sender.remove(&self.sender);
        }
    }
}

fn lock(held: &Mutex<Held>) -> MutexGuard<'_, Held> {
    held.lock().unwrap_or_else(PoisonError::into_inner)
}
