//! Stands in for the packed search on processors that it is not written for.

use super::Step;
use super::state::State;

pub(super) enum Packed {}

impl Packed {
    pub fn new(_: &State) -> Option<Self> {
        None
    }

    pub fn advance(&mut self, _: &mut u64) -> Step {
        match *self {}
    }
}
