//! Passing states from one shard to another.

use std::collections::BTreeMap;

use super::store::{Register, Shard};
use crate::games::penguins::search::symbolic::parcel::Parcel;
use crate::search::Stopped;

impl Shard {
    /// Gives up the states that belong to other shards, in a parcel for each of those.
    pub fn send(&mut self, register: Register) -> Result<BTreeMap<usize, Parcel>, Stopped> {
        let mut parcels = BTreeMap::new();
        if self.shards == 1 {
            return Ok(parcels);
        }
        let mut meter = self.budget.meter();
        let mut kept = BTreeMap::new();
        for (spots, set) in std::mem::take(&mut self.registers.0[register]) {
            let owner = self.owner(spots);
            if owner == self.number {
                kept.insert(spots, set);
            } else {
                let new_parcel = || Parcel::new(&self.diagram, &self.budget);
                let parcel = parcels.entry(owner).or_insert_with(new_parcel);
                parcel.add(spots, set, &self.diagram, &mut meter)?;
            }
            meter.tick()?;
        }
        self.registers.0[register] = kept;
        Ok(parcels)
    }

    pub fn receive(&mut self, parcel: Parcel, into: Register) -> Result<(), Stopped> {
        for (spots, set) in parcel.unpack(&mut self.diagram, &mut self.budget.meter())? {
            self.add(into, spots, set)?;
        }
        self.keep_within_limits()
    }
}
