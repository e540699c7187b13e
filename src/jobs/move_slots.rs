//! The slots for moves, which no client can take all of.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::pool::Slot;
use super::settings::Settings;
use super::tally::Tally;
use crate::search::Resources;
use crate::store::Sender;

pub(super) struct MoveSlots {
    usual: usize,
    spare: usize,
    held: Arc<Mutex<Tally>>,
    resources: Resources,
}

impl MoveSlots {
    /// A move cannot wait for memory, so each has `bytes` to itself and borrows nothing.
    pub fn new(settings: &Settings, bytes: usize) -> Self {
        Self {
            usual: settings.move_workers,
            spare: settings.spare_move_workers(),
            held: Arc::default(),
            resources: Resources::with_bytes(0)
                .with_tables(settings.tables.clone())
                .setting_aside(bytes),
        }
    }

    /// Anyone may take the usual slots. A spare one goes only to a sender who holds fewer than
    /// are free, so whoever filled the usual ones cannot have it.
    pub fn try_take(&self, sender: &Sender) -> Option<Slot> {
        let held = self.held.lock();
        let free = self.usual + self.spare - held.total();
        (held.total() < self.usual || held.of(sender) < free).then(|| self.slot(held, sender))
    }

    /// For a move's further threads, which never take a spare slot.
    pub fn try_take_usual(&self, sender: &Sender) -> Option<Slot> {
        let held = self.held.lock();
        (held.total() < self.usual).then(|| self.slot(held, sender))
    }

    fn slot(&self, mut held: MutexGuard<Tally>, sender: &Sender) -> Slot {
        held.add(sender, 1);
        let permit = Permit { held: Arc::clone(&self.held), sender: sender.clone() };
        Slot::new(permit, &self.resources)
    }

    pub fn busy(&self) -> usize {
        self.held.lock().total()
    }
}

struct Permit {
    held: Arc<Mutex<Tally>>,
    sender: Sender,
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.held.lock().remove(&self.sender, 1);
    }
}
