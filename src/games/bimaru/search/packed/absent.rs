//! Stands in for the packed search on processors that it is not written for.

use crate::games::bimaru::search::found::Progress;
use crate::games::bimaru::search::propagation::State;

pub(crate) enum PackedSearch {}

impl PackedSearch {
    pub fn new(_: &State) -> Option<Self> {
        None
    }

    pub fn advance(&mut self, _: &mut u64) -> Progress {
        match *self {}
    }
}
